"""The small tables that users keep their own lexicons in, as an editor or a spreadsheet saves them."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from metaphrase.errors import InputError

LARGEST_FILE = 10_000_000
SEPARATORS = "\t,;|"


def read_user_table(path: Path, *required: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's place, for messages, and its cells by the header's lower-case names. Lines above it are skipped."""
    lines = io.StringIO(_text(path), newline="").readlines()
    start, separator, header = _header(path, lines, required)
    rows = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            where = f"{path}, line {start + rows.line_num}"
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells[len(header) :]):
                raise InputError(f"{where}: more cells than the header has; quote a cell that holds {separator!r}")
            if any(cells) and not cells[0].startswith("#") and _names(cells) != header:
                yield where, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise InputError(f"{path}, line {start + rows.line_num}: {error}") from error


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            if len(content := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
                raise InputError(f"{path} is larger than the limit of {LARGEST_FILE:,} bytes")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as CSV UTF-8") from error


def _header(path: Path, lines: list[str], required: tuple[str, ...]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines, 1):
        for separator in SEPARATORS:
            if set(required) <= set(names := _names(line.split(separator))):
                return number, separator, names
    raise InputError(f"{path} needs a header line with the columns {', '.join(required)}, in UTF-8")


def _names(cells: list[str]) -> list[str]:
    return ["_".join(cell.strip().strip('"').lower().split()) for cell in cells]
