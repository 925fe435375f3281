"""What a study asks of its results. The command's options have the same names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from os import PathLike
from pathlib import Path

from metaphrase.errors import InputError

PERIODS = ("day", "week", "month", "quarter", "year", "decade", "century")

_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}(?!\d))")
"""A comma between values, and not one inside a number such as 1,000."""


@dataclass(frozen=True)
class Design:
    by: str | Sequence[str] | None = None
    """The column whose values are the groups to compare. With several, each combination of values is a group."""
    time: str | None = None
    """The column of dates or years."""
    period: str | None = None
    date_format: str | None = None
    """The dates' layout in `strptime` codes, for dates that cannot be read without it."""
    target: str | Sequence[str] = ()
    """Count only metaphors about these target domains."""
    keyword: str | Sequence[str] = ()
    """Count only sentences with one of these words or phrases. `*` stands for the rest of a word."""
    source: str | Sequence[str] = ()
    """Count only metaphors from these source domains or frames."""
    topic: str | Sequence[str] = ()
    exclude: str | Sequence[str] = ()
    """Leave out these words and idioms, given as they are written or in their dictionary form."""
    min_novelty: float = -1.0
    """Leave out words that are less novel. Idioms have no novelty, and stay."""
    worn: bool = False
    """Count every metaphorical word, worn or not, as MIPVU does."""
    unit: str | None = None
    """The column whose values are independent of each other, such as the speaker. By default each document is."""
    domain_file: str | Path | None = None
    """The user's own scheme of domains and topics, to apply to the results."""
    checked: str | Path | Sequence[str | Path] = ()
    """One or two coders' copies of a sheet from `metaphrase sample`."""
    cite: str | Sequence[str] = ()
    """More columns to show under each quotation."""

    def __post_init__(self) -> None:
        if self.period not in (None, *PERIODS):
            raise InputError(f"period must be one of {', '.join(PERIODS)}, not {self.period!r}")
        if self.time is None and (self.period or self.date_format):
            raise InputError("a period or a date format needs --time, the column of dates")
        if not (isinstance(self.min_novelty, Real) and -1 <= self.min_novelty <= 1):
            raise InputError(f"min_novelty must be a number from -1 to 1, not {self.min_novelty!r}")
        if not all(isinstance(column, str | None) for column in (self.time, self.unit)):
            raise InputError("time and unit each name one column")
        if len(self.sheets) > 2:
            raise InputError("--checked takes the sheets of one coder or of two")
        for keyword in self.keywords:
            if not re.fullmatch(r"\*?[^*]+\*?", keyword):
                raise InputError(f"a keyword is a word or phrase, with * only at its start or end, not {keyword!r}")

    @cached_property
    def group_columns(self) -> tuple[str, ...]:
        return _listed(self.by or ())

    @cached_property
    def grouping(self) -> str:
        """What the groups go by, as the report names it; empty if there are none."""
        return " and ".join(self.group_columns)

    @cached_property
    def cited_columns(self) -> tuple[str, ...]:
        return _listed(self.cite)

    @cached_property
    def filters(self) -> dict[str, tuple[str, ...]]:
        """The names that are asked for on each side of a mapping."""
        asked = {"target": self.target, "source": self.source, "topic": self.topic}
        return {side: tuple(dict.fromkeys(map(str.upper, _several(names)))) for side, names in asked.items() if names}

    @cached_property
    def excluded(self) -> tuple[str, ...]:
        return _several(self.exclude)

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        return _several(self.keyword)

    @cached_property
    def sheets(self) -> list[Path]:
        return [Path(self.checked)] if isinstance(self.checked, str | PathLike) else list(map(Path, self.checked))


def keyword_pattern(keyword: str) -> re.Pattern[str]:
    """A keyword as whole words or a whole number, in any letter case, across line breaks and with either apostrophe."""
    words = r"\s+".join(map(re.escape, keyword.split())).replace(r"\*", r"\w*")
    either = re.sub("['’]", "['’]", words)
    return re.compile(rf"(?<!\w)(?!(?<=\d[.,])\d){either}(?!\w|(?<=\d)[.,]\d)", re.IGNORECASE)


def _listed(given: str | Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([given] if isinstance(given, str) else given))


def _several(given: str | Sequence[str]) -> tuple[str, ...]:
    return _listed([" ".join(part.split()) for value in _listed(given) for part in _COMMA.split(value)])
