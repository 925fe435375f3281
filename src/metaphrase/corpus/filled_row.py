"""A row of a sheet that metaphrase wrote and a person has filled in, as a spreadsheet saves it."""

import math
from collections.abc import Iterator
from typing import Any

from metaphrase.corpus.formats import delimited, workbook
from metaphrase.corpus.items import as_text
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.files.cells import key

SHEETS = ("csv", "tsv", "xlsx")
ACCEPTED = frozenset("yes y ok okay true 1 accept accepted correct corrected right keep metaphor idiom ✓".split())  # noqa: SIM905
REJECTED = frozenset(
    [*"no n false 0 reject rejected wrong incorrect literal drop delete remove exclude ✗".split(), "not a metaphor"]  # noqa: SIM905
)


class FilledRow:
    def __init__(self, place: str, cells: dict[str, Any]) -> None:
        self.place = place
        self.cells = cells
        self._texts = {name.lower(): as_text(cell) for name, cell in self.cells.items()}

    def __contains__(self, name: str) -> bool:
        return name in self._texts

    def __getitem__(self, name: str) -> str:
        return self._texts.get(name, "")

    def optional(self, name: str) -> str | None:
        return self[name].strip() or None

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")

    def number(self, name: str, low: float, high: float) -> float:
        """A spreadsheet may have saved it with a decimal comma, or a whole number with separators."""
        cell = self[name].strip().replace("−", "-")
        if high > 1 and cell[-4:-3] in (",", ".", " ", "\xa0", "\u202f"):
            cell = cell.replace(cell[-4], "")
        try:
            value = float(cell.replace(",", "."))
        except ValueError:
            value = math.nan
        if not (low <= value <= high and math.isfinite(value)):
            raise self.error(f"{name} must be a number from {low:,} to {high:,}, not {self[name]!r:.40}")
        return value

    def answer(self, name: str) -> bool | None:
        """Yes, no, or None for an empty cell."""
        answer = key(self[name]).rstrip(".!")
        if answer and answer not in ACCEPTED | REJECTED:
            what = f"the {name} {self[name]!r:.40}" if name == "verdict" else f"{self[name]!r:.40} under {name}"
            raise self.error(f"{what} is unclear; write yes or no, or leave it empty")
        return answer in ACCEPTED if answer else None


def filled_rows(source: Source) -> Iterator[FilledRow]:
    """The rows of a file of one of the kinds in `SHEETS`."""
    if source.kind == "xlsx":
        for sheet, number, cells in workbook.rows(source, "kind"):
            yield FilledRow(f"sheet {sheet!r}, row {number}", _undefused(cells))
        return
    for item in delimited.rows(source, "kind"):
        if item.problem:
            raise InputError(f"line {item.line}: {item.problem}")
        if item.cells is not None:
            yield FilledRow(f"line {item.line}", _undefused(item.cells))


def _undefused(cells: dict[str, Any]) -> dict[str, Any]:
    return {name: delimited.undefused(cell) if isinstance(cell, str) else cell for name, cell in cells.items()}
