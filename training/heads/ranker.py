"""Fit the ranker of alternatives on the substitutes that people gave."""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from metaphrase.lexicon.choice import Finder
from metaphrase.model.reader import whole
from metaphrase.resources import FITTED, Resources
from metaphrase.wording.alternatives import ask, features_of
from training.data import answers
from training.data.answers import Answer
from training.heads.perceptron import Logits, train

CROWD_WEIGHT = 0.15
LOWEST_CROWD_SCORE = 0.1


def _listings(resources: Resources, rows: list[Answer]) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """The candidates' features, which of them are right, and the row's weight.

    The table's counts include these very answers, so each row's own are taken out.
    """
    table, sentences = resources.substitutes, resources.reader.read([whole(row.sentence) for row in rows])
    words = [[max(bisect_right(each.starts, row.start) - 1, 0)] for row, each in zip(rows, sentences, strict=True)]
    found = Finder(resources.lexicon, resources.choice).find(sentences, words)
    for row, sentence, [index], figures in zip(rows, sentences, words, found, strict=True):
        sense = next((each.sense for each in figures if each.words == (index,)), None)
        asked = ask(table, sentence, index, sense)
        if asked is None or (not row.is_munch and sentence.scores[index] < LOWEST_CROWD_SCORE):
            continue
        given = answers.given(row, table.keys[asked.number].rpartition("/")[2])
        features, numbers, _ = features_of(table, [asked])
        phrases = [table.phrases[number] for number in numbers]
        evidence = table.evidence[table.offsets[asked.number] : table.offsets[asked.number + 1]]
        own = np.array([row.is_munch, not row.is_munch])
        others = np.maximum(evidence[:, 6:] - np.outer([phrase in given for phrase in phrases], 1 * own), 0)
        features[:, -2:] = np.sqrt(others / (np.maximum(table.traits[asked.number, 3:] - own, 0) + 1))
        kept = others.any(1) | evidence[:, [0, 1, 2, 4, 5]].any(1)
        right = np.array([phrase.rpartition(" ")[2] in given for phrase in phrases])
        if right[kept].any():
            yield features[kept], right[kept], 1 if row.is_munch else CROWD_WEIGHT


def fit(resources: Resources) -> None:
    # Of the general sets, only words that are ever figurative are worth a pass through the network.
    rows = [
        row for row in answers.training_answers() if row.is_munch or resources.lexicon.word_entries(row.word.lower())
    ]
    listings = [
        each for start in range(0, len(rows), 1_000) for each in _listings(resources, rows[start : start + 1_000])
    ]
    features, right = (np.concatenate([listing[part] for listing in listings]) for part in (0, 1))
    masks = (1, torch.from_numpy(right))
    owners = torch.arange(len(listings)).repeat_interleave(torch.tensor([len(listing[1]) for listing in listings]))
    weights = torch.tensor([listing[2] for listing in listings], dtype=torch.float32)

    def loss_of(logits: Logits) -> Tensor:
        """People's lists are incomplete, so any one of their words on top will do."""
        odds = logits(slice(None))[:, 0].exp()
        every, wanted = (torch.zeros(len(listings)).index_add(0, owners, odds * mask) for mask in masks)
        return (every.log() - wanted.log()) @ weights / weights.sum()

    resources.reader.shipped.save_fitted(FITTED / "ranker.npz", **train(features, 16, 1, 350, loss_of, 1e-3)._asdict())
