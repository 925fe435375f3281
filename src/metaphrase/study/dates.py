"""The dates of the time column, however they are spelled, and the periods that they fall in."""

import re
from datetime import date, datetime, timedelta
from typing import NamedTuple

import numpy as np
from dateutil import parser

from metaphrase.errors import InputError
from metaphrase.study.design import PERIODS

MOST_PERIODS = 2_000
CHOSEN_PERIODS = 40
"""Unless the user names a period, it is the shortest of which this many cover all the dates."""

_LENGTHS = {"day": ("D", 1), "week": ("D", 7), "month": ("M", 1), "quarter": ("M", 3), "year": ("Y", 1)}
_LENGTHS |= {"decade": ("Y", 10), "century": ("Y", 100)}
# NumPy counts from Thursday 1 January 1970; weeks start on a Monday, and decades in a year that ends in 0.
_OFFSETS = {"week": 3, "decade": 1970, "century": 1970}
_UNDATED = frozenset({"-", "?", "n.d.", "n/a", "na", "nan", "nat", "nd", "none", "null", "undated", "unknown"})
_CLOCK = re.compile(
    r"(?:t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?"
    r"(?: ?(?:z|utc|(?!oct|sept)[a-z]{2,3}t)\b)?(?: ?[+-]\d\d(?::?\d\d)?)?"
)
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4})")
_STAMP = re.compile(r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-2]\d|3[01])t?(?:[01]\d|2[0-3])(?:[0-5]\d){0,2}z?")
"""Year, month, day and time with nothing between them. As Unix time, such digits would be after 2030 or in 1976."""
_SERIAL_ZERO = date(1899, 12, 30)
"""The day from which spreadsheets count."""
_ADVICE = "give its layout with --date-format, such as %d/%m/%Y or %m/%d/%y"


class _Reading(NamedTuple):
    month_first: date | None
    day_first: date | None
    precision: str = "day"
    separator: str = ""


class Dates:
    """Numbers the distinct dates of a column. Whether 01/02/2024 is in January is settled by the whole column."""

    def __init__(self, column: str, layout: str | None) -> None:
        self._column, self._layout = column, layout
        self._codes: dict[str, int] = {}
        self._readings: list[_Reading] = []
        self._today = date.today()

    def code(self, value: str, document: str) -> int:
        """The number of this date, or -1 if there is none."""
        if not value or value.lower() in _UNDATED:
            return -1
        try:
            key = self._day(value)
            if key not in self._codes:
                reading = _read(key)
                if (reading.day_first or reading.month_first or date.min).year < 1000:  # a database's "no date"
                    raise ValueError(key)
                self._readings.append(reading)
                self._codes[key] = len(self._codes)
        except (ValueError, OverflowError, re.error) as error:
            advice = f"it does not fit --date-format {self._layout}" if self._layout else _ADVICE
            raise InputError(
                f"{self._column!r} of document {document} is {value!r:.60}, not a date with a clear year: {advice}"
            ) from error
        return self._codes[key]

    def _day(self, value: str) -> str:
        """The value without its time of day, so that a million time stamps are a few thousand dates."""
        if self._layout:
            written = value if re.search("%[HIXc]", self._layout) else _CLOCK.sub("", value.lower())
            day = datetime.strptime(written, self._layout).date()
            if "%y" in self._layout and day > self._today:
                day = day.replace(year=day.year - 100)
            return day.isoformat()
        if found := _STAMP.fullmatch(value.lower()):
            return "-".join(found.groups())
        if found := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", value):
            return (_SERIAL_ZERO + timedelta(days=int(found[1]))).isoformat()
        if found := re.fullmatch(r"(-?\d{9,10}|-?\d{11,13})(?:\.\d+)?", value):  # Unix time, as social media give it
            seconds = int(found[1]) // (1 if len(found[1].lstrip("-")) <= 10 else 1000)
            return (date(1970, 1, 1) + timedelta(seconds=seconds)).isoformat()
        return _CLOCK.sub("", value.lower())

    def resolve(self) -> tuple[np.ndarray, str]:
        """The day of each number, and the shortest period that every date is precise enough for."""
        day_first = {mark: self._is_day_first(mark) for mark in sorted({found.separator for found in self._readings})}
        days = [found.day_first if day_first[found.separator] else found.month_first for found in self._readings]
        precision = max((found.precision for found in self._readings), key=PERIODS.index, default="day")
        return np.array(days, dtype="datetime64[D]"), precision

    def notes(self) -> list[str]:
        notes = []
        if "%y" in (self._layout or ""):
            days = self.resolve()[0]
            first, last = (day.item().year for day in (days.min(), days.max()))
            notes.append(f"The two-digit years of “{self._column}” were read as {first} to {last}.")
        elif self._readings and (latest := self.resolve()[0].max().item()) > self._today + timedelta(days=1):
            notes.append(
                f"Some dates of “{self._column}” lie in the future, up to {latest}; check how they are written."
            )
        return notes

    def _is_day_first(self, separator: str) -> bool:
        pairs = zip(self._codes, self._readings, strict=True)
        unclear = {key: one for key, one in pairs if one.separator == separator and one.day_first != one.month_first}
        day_first = next((key for key, one in unclear.items() if one.month_first is None), None)
        month_first = next((key for key, one in unclear.items() if one.day_first is None), None)
        if day_first and month_first:
            raise InputError(f"{self._column!r} mixes day-first and month-first dates: {day_first} and {month_first}")
        if unclear and not day_first and not month_first:
            layouts = " or ".join(
                f"--date-format {order.replace('/', separator)}" for order in ("%d/%m/%Y", "%m/%d/%Y")
            )
            raise InputError(f"in {self._column!r}, {next(iter(unclear))} may be day or month first: give {layouts}")
        return bool(day_first)


def _read(text: str) -> _Reading:
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4])
        day_first = date(year, second, first) if second <= 12 else None
        month_first = date(year, first, second) if first <= 12 or not day_first else None
        return _Reading(month_first, day_first, separator=found[2])
    day, precision = _read_plain(text)
    return _Reading(day, day, precision)


def _read_plain(text: str) -> tuple[date, str]:
    if found := re.fullmatch(r"(\d{4})(?:\.0+)?", text):
        return date(int(found[1]), 1, 1), "year"
    if found := re.fullmatch(r"(\d{3}0)['’]?s", text):
        return date(int(found[1]), 1, 1), "decade"
    if found := re.fullmatch(r"(\d{4})[- ]?q([1-4])|q([1-4])[- /]?(\d{4})", text):
        return date(int(found[1] or found[4]), 3 * int(found[2] or found[3]) - 2, 1), "quarter"
    if found := re.fullmatch(r"(\d{4})[-/](\d\d?)|(\d\d?)[-/.](\d{4})", text):
        return date(int(found[1] or found[4]), int(found[2] or found[3]), 1), "month"
    if found := re.fullmatch(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)", text) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text):
        return date(*map(int, found.groups())), "day"
    if not (re.search(r"[a-z]{3}", text) and re.search(r"(?<!\d)\d{4}(?!\d)", text)) or len(text) > 60:
        raise ValueError(text)
    # dateutil fills what is missing from a default, so two defaults show what was missing.
    one, other = (parser.parse(text, default=datetime(2000 + n, n, 7 * n - 6), ignoretz=True).date() for n in (1, 2))
    if one.year != other.year or one.month != other.month:
        raise ValueError(text)
    return one, "day" if one == other else "month"


class Periods(NamedTuple):
    name: str
    starts: np.ndarray
    """The first day of each period that holds a document."""
    of_day: np.ndarray
    """For each day, the index of its period."""

    @classmethod
    def of(cls, days: np.ndarray, precision: str, wanted: str | None) -> "Periods":
        possible = PERIODS[PERIODS.index(precision) :]
        if wanted and wanted not in possible:
            raise InputError(f"some dates give only the {precision}, so they cannot be counted by {wanted}")
        name = wanted or next((one for one in possible if np.ptp(_numbers(days, one)) < CHOSEN_PERIODS), possible[-1])
        starts, of_day = np.unique(period_starts(days, name), return_inverse=True)
        if len(starts) > MOST_PERIODS:
            raise InputError(f"by {name} there are {len(starts):,} periods; the limit is {MOST_PERIODS:,}")
        return cls(name, starts, of_day)

    def labels(self) -> list[str]:
        layout = {"day": "{0}", "week": "{0}", "month": "{0.year}-{0.month:02}", "quarter": "{0.year} Q{1}"}
        chosen = layout.get(self.name, "{0.year}" if self.name == "year" else "{0.year}s")
        return [chosen.format(start, (start.month + 2) // 3) for start in self.starts.tolist()]


def period_starts(days: np.ndarray, period: str) -> np.ndarray:
    """The first day of the period that each day is in."""
    unit, length = _LENGTHS[period]
    starts = (_numbers(days, period) * length - _OFFSETS.get(period, 0)).astype(f"datetime64[{unit}]")
    return starts.astype("datetime64[D]")


def _numbers(days: np.ndarray, period: str) -> np.ndarray:
    unit, length = _LENGTHS[period]
    return (days.astype(f"datetime64[{unit}]").astype(int) + _OFFSETS.get(period, 0)) // length
