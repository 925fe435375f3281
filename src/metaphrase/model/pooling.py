"""The network's outputs for many groups of words at once."""

from collections.abc import Sequence

import numpy as np

from metaphrase.model.sentence import Sentence


class Pooled:
    """Groups of words, in sentences that were read together. Each method gives a row for each group."""

    def __init__(self, groups: Sequence[tuple[Sentence, Sequence[int]]]) -> None:
        self._outputs = groups[0][0].outputs
        self._rows = np.array([sentence.row + index for sentence, words in groups for index in words])
        self._sizes = np.array([len(words) for _, words in groups])
        self._starts = self._sizes.cumsum() - self._sizes

    def mean(self, name: str) -> np.ndarray:
        return self.reduced(np.add, name) / self._sizes[:, None].astype(np.float32)

    def reduced(self, operation: np.ufunc, name: str) -> np.ndarray:
        values = self._outputs[name][self._rows].reshape(len(self._rows), -1)
        # reduceat is slow on wide rows, and most groups are one word, so each further word is folded in by itself.
        result = values[self._starts]
        for step in range(1, self._sizes.max()):
            longer = np.flatnonzero(self._sizes > step)
            result[longer] = operation(result[longer], values[self._starts[longer] + step])
        return result


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The numbers of several ranges, one after another."""
    return np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)
