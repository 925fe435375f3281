"""Model-labelled replacements of the same word: how those in similar contexts turned out."""

from typing import NamedTuple

import numpy as np

SHARPNESS = 7.0
TYPICAL_SIMILARITY = 0.7


class Precedents(NamedTuple):
    """One row for each labelled replacement, sorted by word."""

    words: np.ndarray
    substitutes: np.ndarray
    right: np.ndarray
    vectors: np.ndarray
    """The word's unit vector in its context, times 127."""

    def features(
        self, word: int, substitute: int, vector: np.ndarray | None, without: int | None = None
    ) -> list[float]:
        """How far the evidence leans to right or wrong. A fit leaves the row that it is learning from out."""
        start, stop = np.searchsorted(self.words, np.array([word, word + 1], self.words.dtype)).tolist()
        if start == stop or vector is None:
            return [0.0] * 4
        counted = np.arange(start, stop) != without
        near = counted * np.exp(SHARPNESS * (self.vectors[start:stop] @ vector / 127 - TYPICAL_SIMILARITY))
        same = self.substitutes[start:stop] == substitute
        weights = np.array([near * same, counted * same, near])
        totals = weights.sum(1)
        leanings = weights @ (2.0 * self.right[start:stop] - 1) / (totals + 1)
        return [*leanings.tolist(), float(np.log1p(totals[0]))]
