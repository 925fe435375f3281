"""Probabilities, and the precision, recall and F1 of the decisions made from them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float

    def __str__(self) -> str:
        return f"precision {100 * self.precision:.1f}, recall {100 * self.recall:.1f}, F1 {100 * self.f1:.1f}"


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * logits)


def score(gold: ArrayLike, flagged: ArrayLike) -> Scores:
    truth, guess = np.asarray(gold, bool), np.asarray(flagged, bool)
    right, guessed, wanted = int((truth & guess).sum()), int(guess.sum()), int(truth.sum())
    return Scores(right / max(guessed, 1), right / max(wanted, 1), 2 * right / max(guessed + wanted, 1))


def best_threshold(gold: ArrayLike, probabilities: np.ndarray) -> float:
    """The threshold with the highest F1, averaged over its neighbours because the curve is jagged."""
    thresholds = np.arange(5, 96) / 100
    f1 = [score(gold, probabilities >= threshold).f1 for threshold in thresholds]
    return float(thresholds[np.convolve(f1, np.ones(11), "same").argmax()])


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max())
    return weights / weights.sum()


def log_softmax(logits: np.ndarray) -> np.ndarray:
    """Of each row."""
    shifted = logits - logits.max(1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(1, keepdims=True))


def softmax_within(logits: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Of each run of neighbouring logits. No run is empty."""
    starts = sizes.cumsum() - sizes
    weights = np.exp(logits - np.repeat(np.maximum.reduceat(logits, starts), sizes))
    return weights / np.repeat(np.add.reduceat(weights, starts), sizes)
