"""Each document's place in time."""

from typing import NamedTuple

import numpy as np

from metaphrase.study.dates import Periods, period_starts
from metaphrase.study.tally import Tally


class Timeline(NamedTuple):
    period: str
    labels: list[str]
    starts: np.ndarray
    days: np.ndarray
    periods: np.ndarray
    """Each document's period, or -1 if it has no date."""
    sides: np.ndarray
    """0 for each document before `turn`, 1 from then on, and -1 without a date."""
    turn: str
    earlier: int
    later: int

    @classmethod
    def of(cls, tally: Tally) -> "Timeline":
        distinct, precision = tally.dates.resolve()
        periods = Periods.of(distinct, precision, tally.design.period)
        codes = np.asarray(tally.date_codes)
        # A document dated only by its year could be on either side of a cut within that year.
        days, coarse = (
            np.append(each, np.datetime64("NaT", "D"))[codes] for each in (distinct, period_starts(distinct, precision))
        )
        dates, documents = np.unique(coarse[codes >= 0], return_counts=True)
        before, total = np.cumsum(documents) - documents, int(documents.sum())
        cut = min(len(dates) - 1, max(1, int(np.abs(2 * before - total).argmin())))
        return cls(
            period=periods.name,
            labels=periods.labels(),
            starts=periods.starts,
            days=days,
            periods=np.append(periods.of_day, -1)[codes],
            sides=np.where(codes < 0, -1, coarse >= dates[cut]),
            turn=Periods.of(dates[[cut]], precision, precision).labels()[0],
            earlier=int(before[cut]),
            later=total - int(before[cut]),
        )
