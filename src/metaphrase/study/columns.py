"""The user's own columns: finding one in each record's metadata, and turning its values into groups."""

import re
import unicodedata
from typing import Any

from metaphrase.corpus.corrections import Corrected
from metaphrase.errors import InputError
from metaphrase.files.cells import is_missing, key
from metaphrase.records import Analysis

MOST_GROUPS = 1_000


class Column:
    """One column of the metadata, whatever its letter case."""

    def __init__(self, name: str) -> None:
        self.name, self._key = name, key(name)
        self._found = False
        self._others: dict[str, None] = {}

    def value(self, analysis: Analysis) -> str:
        """The cell as text; empty if it is missing."""
        meta = analysis.meta
        name = self.name if self.name in meta else next((name for name in meta if key(name) == self._key), None)
        if name is None:
            if len(self._others) < 30:
                self._others |= dict.fromkeys(meta)
            return ""
        if isinstance(analysis, Corrected) and name in analysis.disputed:
            raise InputError(
                f"{name!r} of document {analysis.id} is {analysis.disputed[name]}: give all its rows the same value"
            )
        self._found = True
        return cell_text(meta[name])

    def check(self) -> None:
        if not self._found:
            known = f"the columns are {', '.join(map(repr, self._others))}" if self._others else "they have no columns"
            raise InputError(f"the results have no column {self.name!r}: {known}")


def cell_text(value: Any) -> str:
    """One spelling for what reads the same: the two ways to write an accent, 7 and 7.0, any white space."""
    if is_missing(value):
        return ""
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    return " ".join(unicodedata.normalize("NFC", text).split())


def natural_order(name: str) -> tuple:
    """A sort key that puts -1 before 2, 2 before 10, and "wave 2" before "wave 10"."""
    parts = re.split(r"((?:^-)?\d+(?:\.\d+)?)", name.casefold())
    return tuple(float(part) if index % 2 else part for index, part in enumerate(parts))


class Groups:
    """Numbers the groups as they are met. Values that differ only in letter case are one group."""

    def __init__(self, column: str) -> None:
        self.names: list[str] = []
        self._column = column
        self._codes: dict[str, int] = {"": -1}

    def code(self, value: str) -> int:
        """The number of the group, or -1 for an empty cell."""
        folded = value.casefold()
        if folded not in self._codes:
            if len(self.names) == MOST_GROUPS:
                raise InputError(f"{self._column!r} has over {MOST_GROUPS:,} values: too many groups to compare")
            self._codes[folded] = len(self.names)
            self.names.append(value.encode(errors="replace").decode())
        return self._codes[folded]
