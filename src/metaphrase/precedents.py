"""Model-labelled uses of the same word: which candidates were right there, above all in similar contexts."""

from functools import lru_cache

import numpy as np

WIDTH = 48
"""A sense vector's leading components, which are its last ones."""
WRONG, RIGHT, BEST = 1, 2, 3
FEATURES = 15
_SHARPNESS = np.array([[12], [5], [0]], np.float32)
_PRIOR = np.array([[0.15], [0.4], [1]], np.float32)
"""For each sharpness, the weight of evidence that leaves a leaning half way."""
_TYPICAL_SIMILARITY = 0.75


def shortened(vector: np.ndarray) -> np.ndarray:
    return vector[-WIDTH:] / np.sqrt(vector[-WIDTH:] @ vector[-WIDTH:])


class Precedents:
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        """The arrays have one row for each use, sorted by word.

        `vectors` holds the word's shortened vector there, times 127; zeros for a word that the sense table lacks.
        `rows` says which candidate each of `verdicts` is on. A verdict of 0 fills an unused place.
        """
        self._words, self._vectors = arrays["words"], arrays["vectors"]
        self._rows, self._verdicts = arrays["rows"], arrays["verdicts"]
        self._of_word = lru_cache(maxsize=1_024)(self._look_up)

    def _look_up(self, word: int, candidates: int) -> tuple[np.ndarray, np.ndarray]:
        """The word's vectors; and by use and candidate, whether it was labelled, right or best, and any was right."""
        span = slice(*np.searchsorted(self._words, np.array([word, word + 1], self._words.dtype)))
        rows, verdicts = self._rows[span], self._verdicts[span]
        table = np.zeros((len(rows), candidates), np.uint8)
        uses, places = verdicts.nonzero()
        table[uses, rows[uses, places]] = verdicts[uses, places]
        any_right = np.broadcast_to((table >= RIGHT).any(1, keepdims=True), table.shape)
        return self._vectors[span], np.stack([table > 0, table >= RIGHT, table == BEST, any_right])

    def features(self, word: int, candidates: int, vector: np.ndarray | None, without: int | None = None) -> np.ndarray:
        """One row for each candidate. A fit leaves out the word's use that it is learning from."""
        vectors, tallies = self._of_word(word, candidates)
        if not len(vectors):
            return np.zeros((candidates, FEATURES), np.float32)
        similarities = np.zeros(len(vectors)) if vector is None else vectors @ shortened(vector) / 127
        weights = np.exp(_SHARPNESS * (similarities - _TYPICAL_SIMILARITY), dtype=np.float32)
        if without is not None:
            weights[:, without] = 0
        labelled, right, best, any_right = weights @ tallies
        total = weights.sum(1, keepdims=True)
        leanings = (2 * right - labelled) / (labelled + _PRIOR), np.log1p(labelled / _PRIOR) / 3
        return np.concatenate([*leanings, *(np.array([best, right, 2 * any_right - total]) / (total + _PRIOR))]).T
