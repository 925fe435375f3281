"""What the commands that read saved results share."""

from contextlib import suppress
from pathlib import Path

import click

from metaphrase.errors import InputError

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)

results_argument = click.argument("results", type=FILE)
encoding_option = click.option("--encoding", metavar="NAME", help="The encoding of a CSV file, if it is misread.")
domain_file_option = click.option("--domain-file", type=FILE, help="Apply your own domains and topics to the results.")


def check_output(output: Path, *inputs: Path | None) -> None:
    """Refuse, before any work, an output that cannot be written or that would replace an input or a person's coding."""
    if not output.parent.is_dir():
        raise click.BadParameter(f"there is no folder {output.parent}", param_hint="-o")
    if output.exists() and any(path and output.samefile(path) for path in inputs):
        raise InputError(f"{output} is an input, and would be overwritten; give -o another name")
    if output.is_file() and _is_coded(output):
        raise InputError(f"{output} holds verdicts, which would be lost; give -o another name")


def _is_coded(path: Path) -> bool:
    from metaphrase.corpus.filled_row import SHEETS, filled_rows
    from metaphrase.corpus.sources import file_source

    with suppress(InputError):
        source = file_source(path)
        rows = filled_rows(source) if source.kind in SHEETS else ()
        return any(row.optional(name) for row in rows for name in ("verdict", "mapping_verdict", "figures"))
    return False
