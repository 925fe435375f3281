"""What a study asks of its results. The command's options have the same names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from metaphrase.errors import InputError

PERIODS = ("day", "week", "month", "quarter", "year", "decade", "century")


@dataclass(frozen=True)
class Design:
    by: str | None = None
    """The column whose values are the groups to compare."""
    time: str | None = None
    """The column of dates or years."""
    period: str | None = None
    date_format: str | None = None
    """The dates' layout in `strptime` codes, for dates that cannot be read without it."""
    target: str | Sequence[str] = ()
    """Count only metaphors about these target domains."""
    keyword: str | Sequence[str] = ()
    """Count only sentences with one of these words or phrases. `*` stands for the rest of a word."""

    def __post_init__(self) -> None:
        if self.period not in (None, *PERIODS):
            raise InputError(f"period must be one of {', '.join(PERIODS)}, not {self.period!r}")
        if self.time is None and (self.period or self.date_format):
            raise InputError("a period or a date format needs --time, the column of dates")
        for keyword in self.keywords:
            if not re.fullmatch(r"\*?[^*]+\*?", keyword):
                raise InputError(f"a keyword is a word or phrase, with * only at its start or end, not {keyword!r}")

    @cached_property
    def targets(self) -> tuple[str, ...]:
        return tuple(name.upper() for name in _several(self.target))

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        return _several(self.keyword)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """The keywords as whole words, in any letter case, across line breaks and with either apostrophe."""
        choices = (r"\s+".join(map(re.escape, keyword.split())).replace(r"\*", r"\w*") for keyword in self.keywords)
        either = re.sub("['’]", "['’]", "|".join(choices))
        return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)


def _several(given: str | Sequence[str]) -> tuple[str, ...]:
    values = [given] if isinstance(given, str) else given
    return tuple(dict.fromkeys(part.strip() for value in values for part in value.split(",")))
