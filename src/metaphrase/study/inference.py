"""Rates, intervals and tests with the document, or the speaker, as the unit.

Metaphors come in clumps, so a count is worth less than as many independent events. Each count is divided by its
dispersion between units before it goes into an exact Poisson or binomial formula, and each tail is widened from
the normal to Student's t, because that dispersion is itself estimated. docs/study.md gives the formulas.
"""

from dataclasses import dataclass, fields

import numpy as np
from scipy import sparse, stats

LEVEL = 0.05
"""The share of intervals that may miss, and the false discovery rate of a table of tests."""
PER = 1_000


@dataclass(frozen=True)
class Sums:
    """Sums over units: a row for each set of units, a column for each thing counted."""

    units: np.ndarray
    words: np.ndarray
    words_squared: np.ndarray
    count: np.ndarray
    count_squared: np.ndarray
    count_by_words: np.ndarray
    used_in: np.ndarray

    @classmethod
    def of(cls, counts: sparse.csr_array, words: np.ndarray, sets: np.ndarray, size: int) -> "Sums":
        """Sum the rows of `counts` into `size` sets. A unit of set -1 is left out."""
        [kept] = np.nonzero(sets >= 0)
        member = sparse.csr_array((np.ones(len(kept)), (sets[kept], kept)), shape=(size, len(sets)))
        column = words[:, None].astype(float)
        plain = [member @ column**power for power in range(3)]
        parts = (counts, counts.power(2), counts.multiply(column), counts.sign())
        return cls(*plain, *((member @ part).toarray() for part in parts))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))

    def __sub__(self, other: "Sums") -> "Sums":
        return Sums(*(getattr(self, field.name) - getattr(other, field.name) for field in fields(self)))

    def rest(self) -> "Sums":
        """For each set, all the other sets together, if no unit is in two of them."""
        return Sums(*(part.sum(axis=0) - part for part in (getattr(self, field.name) for field in fields(self))))

    @property
    def rate(self) -> np.ndarray:
        return PER * self.count / self.words

    @property
    def effective_units(self) -> np.ndarray:
        """Kish's effective size, which is smaller when a few units hold most words. One unit has none."""
        return np.where(self.units > 1, self.words**2 / self.words_squared, np.nan)

    @property
    def freedom(self) -> np.ndarray:
        return np.maximum(self.effective_units - 1, 1)

    @property
    def dispersion(self) -> np.ndarray:
        """The variance of the count, as estimated from its units, over a Poisson count's; at least 1."""
        rate = self.count / self.words
        residuals = self.count_squared - 2 * rate * self.count_by_words + rate**2 * self.words_squared
        return np.maximum(residuals / (1 - 1 / self.effective_units) / np.maximum(self.count, 1), 1)


@np.errstate(all="ignore")
def rates(sums: Sums) -> dict[str, np.ndarray]:
    """Each rate per 1,000 words, with its interval."""
    dispersion, tail = sums.dispersion, _tail(sums.freedom)
    events, scale = sums.count / dispersion, PER * dispersion / sums.words
    low = np.where(events == 0, 0, stats.gamma.ppf(tail, events))
    return {"rate": sums.rate, "low": low * scale, "high": stats.gamma.isf(tail, events + 1) * scale}


@np.errstate(all="ignore")
def contrasts(sums: Sums, rest: Sums | None = None) -> dict[str, np.ndarray]:
    """Each set's rate against that of the other sets: their ratio, its interval and a two-sided p-value."""
    rest = rest or sums.rest()
    share = sums.words / (sums.words + rest.words)
    dispersion = (1 - share) * _cautious(sums, rest) + share * _cautious(rest, sums)
    own, other = sums.count / dispersion, rest.count / dispersion
    freedom = 1 / ((1 - share) ** 2 / sums.freedom + share**2 / rest.freedom)  # Satterthwaite's
    above = np.where(own == 0, 1, stats.beta.cdf(share, own, other + 1))
    below = np.where(other == 0, 1, stats.beta.sf(share, own + 1, other))
    # A tail that underflowed to 0 would stay 0 under Student's t, however few the units.
    deviate = stats.norm.isf(np.clip(np.minimum(above, below), 1e-300, 0.5))
    tail, exposure = _tail(freedom), rest.words / sums.words
    return {
        "rate": sums.rate,
        "rate_elsewhere": rest.rate,
        "difference": sums.rate - rest.rate,
        "ratio": sums.rate / rest.rate,
        "ratio_low": _lowest_odds(own, other, tail) * exposure,
        "ratio_high": exposure / _lowest_odds(other, own, tail),
        "p": 2 * stats.t.sf(deviate, freedom),
    }


def corrected(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's adjusted p-values. A test that could not be made stays NaN."""
    q, made = np.full(len(p), np.nan), ~np.isnan(p)
    q[made] = stats.false_discovery_control(p[made])
    return q


def _cautious(own: Sums, other: Sums) -> np.ndarray:
    """A set's dispersion, or the other set's if that is larger.

    A small set often misses the rare clump that would show its own. Longer units can hold larger clumps, so what
    is borrowed from shorter ones is scaled up.
    """
    longer = np.maximum((own.words_squared / own.words) / (other.words_squared / other.words), 1)
    return np.maximum(own.dispersion, 1 + (other.dispersion - 1) * longer)


def _tail(freedom: np.ndarray) -> np.ndarray:
    """The normal tail beyond the t quantile."""
    return stats.norm.sf(stats.t.isf(LEVEL / 2, freedom))


def _lowest_odds(own: np.ndarray, other: np.ndarray, tail: np.ndarray) -> np.ndarray:
    """Clopper and Pearson's lower limit, as odds."""
    share = np.where(own == 0, 0, stats.beta.ppf(tail, own, other + 1))
    return share / (1 - share)
