"""Model-labelled uses of the same word: which substitutes were right there, above all in similar contexts."""

from typing import NamedTuple

import numpy as np

WIDTH = 64
"""A sense vector's leading components, which are its last ones."""
LABELS = 4
"""The most substitutes that one use has labels for."""
WRONG, RIGHT, BEST = 1, 2, 3
_SHARPNESS = np.array([[12], [5], [0]], np.float32)
_PRIOR = np.array([[0.15], [0.4], [1]], np.float32)
"""For each sharpness, the weight of evidence that leaves a leaning half way."""
_TYPICAL_SIMILARITY = 0.75
FEATURES = 15


def shortened(vector: np.ndarray) -> np.ndarray:
    return vector[-WIDTH:] / np.sqrt(vector[-WIDTH:] @ vector[-WIDTH:])


class Precedents(NamedTuple):
    """The uses of one word."""

    vectors: np.ndarray
    """The word's shortened vector in each use; zeros for a word that the sense table lacks."""
    tallies: np.ndarray
    """By use and candidate: whether it was labelled, was right, was the best, and whether any was right."""

    @classmethod
    def of(cls, vectors: np.ndarray, rows: np.ndarray, verdicts: np.ndarray, candidates: int) -> "Precedents":
        """`rows` says which candidate each verdict is on. A verdict of 0 fills an unused place."""
        table = np.zeros((len(rows), candidates), np.uint8)
        uses, places = verdicts.nonzero()
        table[uses, rows[uses, places]] = verdicts[uses, places]
        any_right = np.broadcast_to((table >= RIGHT).any(1, keepdims=True), table.shape)
        return cls(vectors, np.stack([table > 0, table >= RIGHT, table == BEST, any_right]))

    def features(self, vector: np.ndarray | None, without: int | None = None) -> np.ndarray:
        """One row for each candidate. A fit leaves the use that it is learning from out."""
        if not len(self.vectors):
            return np.zeros((self.tallies.shape[2], FEATURES), np.float32)
        similarities = np.zeros(len(self.vectors)) if vector is None else self.vectors @ shortened(vector) / 127
        weights = np.exp(_SHARPNESS * (similarities - _TYPICAL_SIMILARITY), dtype=np.float32)
        if without is not None:
            weights[:, without] = 0
        labelled, right, best, any_right = weights @ self.tallies
        total = weights.sum(1, keepdims=True)
        leanings = (2 * right - labelled) / (labelled + _PRIOR), np.log1p(labelled / _PRIOR) / 3
        return np.concatenate([*leanings, *(np.array([best, right, 2 * any_right - total]) / (total + _PRIOR))]).T
