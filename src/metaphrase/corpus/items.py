"""What a reader finds in a file."""

import json
import math
from collections.abc import Callable, Container
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any, NamedTuple

from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.files import limits
from metaphrase.files.cells import is_missing
from metaphrase.records import Document


class Mask(NamedTuple):
    """What is analyzed in place of a text, where it takes the file's format to tell what is prose."""

    shown: str
    """As long as the text, so that offsets hold."""
    skipped: int
    """The words of code that it has spaces over."""


@dataclass(slots=True)
class Item:
    """A document, a document that cannot be read, or a line that holds none, such as a header."""

    source: Source
    line: int = 0
    """Its line or row in the file; 0 for a whole file."""
    cells: dict[str, Any] | None = None
    """Its fields, with the file's own types."""
    column: str = "text"
    """The field that holds the text."""
    verbatim: str = ""
    """What a rewrite in the file's own format puts here if there is no literal text."""
    splice: Callable[[str], str] = str
    """What it puts here, given the literal text."""
    mask: Mask | None = None
    sheet: str = ""
    """The workbook's sheet that it stands in."""
    problem: str | None = None
    document: Document | None = None

    @property
    def place(self) -> str:
        unit = "row" if self.source.kind in ("xlsx", "parquet") else "line"
        return f"{self.source.name}, {unit} {self.line}" if self.line else self.source.name


def plain(value: Any, depth: int = 0) -> Any:
    """A field's value as JSON can hold it."""
    if isinstance(value, str | int):
        return value
    if is_missing(value):
        return None
    if depth > limits.NESTING:
        raise InputError(f"a field is nested deeper than the limit of {limits.NESTING} levels")
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, date | datetime | time):
        return value.isoformat()
    return value.decode("utf-8", "backslashreplace") if isinstance(value, bytes) else str(value)


def as_text(value: Any) -> str:
    """A field's value as a cell of a text table shows it."""
    value = plain(value)
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def unused(name: str, taken: Container[str]) -> str:
    """The name, numbered if a column has it already."""
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name}_{number}"
    return free
