"""Each document's place in time."""

from typing import NamedTuple

import numpy as np

from metaphrase.study.dates import Periods
from metaphrase.study.tally import Tally


class Timeline(NamedTuple):
    period: str
    labels: list[str]
    starts: np.ndarray
    days: np.ndarray
    periods: np.ndarray
    """Each document's period, or -1 if it has no date."""
    halves: np.ndarray
    """0 for each document before `turn`, 1 from then on, and -1 without a date."""
    turn: str

    @classmethod
    def of(cls, tally: Tally) -> "Timeline":
        distinct, precision = tally.dates.resolve()
        periods = Periods.of(distinct, precision, tally.design.period)
        codes = np.asarray(tally.date_codes)
        days = np.append(distinct, np.datetime64("NaT", "D"))[codes]
        dates, documents = np.unique(days[codes >= 0], return_counts=True)
        earlier = np.cumsum(documents) - documents
        later = slice(1, None) if len(dates) > 1 else slice(None)
        turn = dates[later][np.abs(2 * earlier[later] - documents.sum()).argmin()]
        halves = np.where(codes < 0, -1, days >= turn)
        written = np.datetime_as_string(
            turn, "D" if precision == "day" else "M" if precision in ("month", "quarter") else "Y"
        )
        return cls(
            periods.name,
            periods.labels(),
            periods.starts,
            days,
            np.append(periods.of_day, -1)[codes],
            halves,
            str(written),
        )
