"""What the heads that learn from model-labelled places in the corpus share."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from metaphrase.files.shipped import read_tsv
from metaphrase.model.perceptron import Perceptron
from metaphrase.model.reader import Reader
from metaphrase.model.sentence import Sentence
from metaphrase.precedents import WIDTH, Precedents, shortened
from training import corpus
from training.heads.senses import words_at
from training.paths import LABELS

Logits = Callable[[Any], Tensor]
"""From an index into a perceptron's inputs to their logits."""


class Use(NamedTuple):
    word: int
    candidates: int
    vector: np.ndarray | None
    rows: list[int]
    """The candidates that have a verdict."""
    verdicts: list[int]


@cache
def paragraphs(name: str) -> list[str]:
    if name == "written":
        return (LABELS / "sentences.txt").read_text(encoding="utf-8").replace("*", "").splitlines()
    return corpus.paragraphs(name)


def labelled_places(reader: Reader, name: str) -> Iterator[tuple[dict[str, str], Sentence, int]]:
    """Each row of a label file, with the sentence and the index of the word that it points at."""
    rows = list(read_tsv(LABELS / name))
    places = ((paragraphs(row["file"])[int(row["paragraph"])], int(row["offset"])) for row in rows)
    return ((row, *place) for row, place in zip(rows, words_at(reader, places), strict=True))


def tabulate(uses: Sequence[Use]) -> tuple[dict[str, np.ndarray], Iterator[np.ndarray]]:
    """The arrays of `Precedents`, and what the others say of each use. The uses must be sorted by word."""
    most = max(len(use.rows) for use in uses)
    vectors = [np.zeros(WIDTH) if use.vector is None else np.round(127 * shortened(use.vector)) for use in uses]
    arrays: dict[str, np.ndarray] = {
        "words": np.array([use.word for use in uses], np.uint32),
        "vectors": np.array(vectors, np.int8),
        "rows": np.array([use.rows + [0] * (most - len(use.rows)) for use in uses], np.uint8),
        "verdicts": np.array([use.verdicts + [0] * (most - len(use.rows)) for use in uses], np.uint8),
    }
    precedents = Precedents(arrays)
    return arrays, (
        precedents.features(word, use.candidates, use.vector, without=at)
        for word, group in groupby(uses, key=lambda use: use.word)
        for at, use in enumerate(group)
    )


def train(
    features: np.ndarray,
    hidden: int,
    steps: int,
    loss_of: Callable[[Logits], Tensor],
    decay: float,
    others: Sequence[dict[str, Any]] = (),
) -> Perceptron:
    """`others` holds parameter groups of the loss's own, which are trained too."""
    torch.manual_seed(0)
    inputs = torch.from_numpy(features)
    mean, spread = inputs.flatten(0, -2).mean(0), inputs.flatten(0, -2).std(0).clamp(min=0.2)
    inputs = (inputs - mean) / spread
    first, second = nn.Linear(inputs.shape[-1], hidden), nn.Linear(hidden, 1)
    optimizer = torch.optim.Adam([{"params": [*first.parameters(), *second.parameters()]}, *others], 0.02)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    for _ in range(steps):
        optimizer.zero_grad()
        penalty = first.weight.square().sum() + second.weight.square().sum()
        (loss_of(lambda rows: second(first(inputs[rows]).relu())[..., 0]) + decay * penalty).backward()
        optimizer.step()
        schedule.step()
    weights = first.weight / spread
    parts = (weights.T, first.bias - weights @ mean, second.weight[0], second.bias[0])
    return Perceptron(*(part.detach().numpy() for part in parts))
