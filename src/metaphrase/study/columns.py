"""The user's own columns: finding one in each record's metadata, and turning its values into groups."""

from typing import Any

from metaphrase.errors import InputError

MOST_GROUPS = 1_000


class Column:
    """One column of the metadata, whatever its letter case."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._found = False
        self._others: dict[str, None] = {}

    def value(self, meta: dict[str, Any]) -> str:
        """The cell as text; empty if it is missing."""
        key = self.name if self.name in meta else next((key for key in meta if _same(key, self.name)), None)
        if key is None:
            if len(self._others) < 30:
                self._others |= dict.fromkeys(meta)
            return ""
        self._found = True
        value = meta[key]
        if value is None or value != value:  # a data frame's missing value is NaN
            return ""
        return " ".join(str(int(value) if isinstance(value, float) and value.is_integer() else value).split())

    def check(self) -> None:
        if not self._found:
            known = f"the columns are {', '.join(map(repr, self._others))}" if self._others else "they have no columns"
            raise InputError(f"the results have no column {self.name!r}: {known}")


def _same(key: str, name: str) -> bool:
    return key.strip().casefold() == name.strip().casefold()


class Groups:
    """Numbers the groups as they are met. Values that differ only in letter case are one group."""

    def __init__(self, column: str) -> None:
        self.names: list[str] = []
        self._column = column
        self._codes: dict[str, int] = {"": -1}

    def code(self, value: str) -> int:
        """The number of the group, or -1 for an empty cell."""
        key = value.casefold()
        if key not in self._codes:
            if len(self.names) == MOST_GROUPS:
                raise InputError(f"{self._column!r} has over {MOST_GROUPS:,} values: too many groups to compare")
            self._codes[key] = len(self.names)
            self.names.append(value.encode(errors="replace").decode())
        return self._codes[key]
