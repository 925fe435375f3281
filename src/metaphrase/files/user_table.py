"""The small tables that users keep their own lexicons in, as an editor or a spreadsheet saves them."""

import io
from collections.abc import Iterator
from pathlib import Path

from metaphrase.errors import InputError
from metaphrase.files.cells import key
from metaphrase.files.decoding import read_text
from metaphrase.files.table import Table


def read_user_table(path: Path, *required: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's place, for messages, and its cells by the header's lower-case names. "#" starts a comment line."""
    lines = ("\n" if line.lstrip(' "').startswith("#") else line for line in io.StringIO(read_text(path), newline=""))
    table = Table(str(path), lines, required)
    if not table.header.named:
        raise InputError(f"{path} needs a header line with the columns {', '.join(required)}")
    for row in table:
        where = f"{path}, line {row.line}"
        if row.problem:
            raise InputError(f"{where}: {row.problem}")
        if row.named is not None:
            yield where, {key(name).replace(" ", "_"): " ".join(cell.split()) for name, cell in row.named.items()}
