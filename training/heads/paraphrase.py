"""Fit the ranker on people's substitutes, and its confidence on model-labelled replacements."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from metaphrase.paraphrase import look_up
from metaphrase.paraphrase.grammar import surface
from metaphrase.paraphrase.lexicon import Lexicon, answer_shares
from metaphrase.paraphrase.precedents import BEST, LABELS, RIGHT, WIDTH, WRONG, shortened
from metaphrase.paraphrase.ranker import WEIGHTS, Layers, candidate_features, precedents_of, safety_features, softmax
from metaphrase.reader import Reader
from metaphrase.senses import Senses
from metaphrase.tsv import read_tsv
from training import answers, corpus
from training.answers import Answer
from training.heads.senses import words_at

LABELLED = Path(__file__).parent.parent / "labels" / "replacements.tsv"
"""Model-labelled: which of a few substitutes keep the grammar and the meaning at a place in the corpus."""
CROWD_WEIGHT = 0.15
LOWEST_CROWD_SCORE = 0.1

Listing = tuple[np.ndarray, np.ndarray, float]
"""The candidates' features, which of them are right, and the row's weight."""


class Use(NamedTuple):
    """A labelled place in the corpus. The last three fields have an item for each labelled candidate."""

    word: int
    candidates: int
    vector: np.ndarray | None
    rows: list[int]
    verdicts: list[int]
    features: np.ndarray


def _listings(reader: Reader, lexicon: Lexicon, senses: Senses, rows: list[Answer]) -> Iterator[Listing]:
    """The lexicon's counts include these very answers, so each row's own are taken out."""
    places = words_at(reader, ((row.sentence, row.start) for row in rows))
    for row, (sentence, index) in zip(rows, places, strict=True):
        choice = senses.closest(sentence, index)
        candidates, _ = look_up(lexicon, sentence, index, choice)
        if candidates is None or (not row.is_munch and sentence.scores[index] < LOWEST_CROWD_SCORE):
            continue
        given = answers.given(row, lexicon.keys[candidates.word].rpartition("/")[2])
        features = candidate_features(sentence, index, candidates, choice)
        own = np.array([row.is_munch, not row.is_munch])
        counted = np.outer([phrase in given for phrase in candidates.phrases], 1 * own)
        others = np.maximum(candidates.evidence[:, 6:] - counted, 0)
        features[:, -2:] = answer_shares(others, np.maximum(lexicon.traits[candidates.word, 3:] - own, 0))
        kept = others.any(1) | candidates.evidence[:, [0, 1, 2, 4, 5]].any(1)
        right = np.array([phrase.rpartition(" ")[2] in given for phrase in candidates.phrases])
        if right[kept].any():
            yield features[kept], right[kept], 1 if row.is_munch else CROWD_WEIGHT


def _train(
    inputs: Tensor, hidden: int, steps: int, loss_of: Callable[[Callable[[Any], Tensor]], Tensor], decay: float
) -> Layers:
    """`loss_of` gets a function from an index into the inputs to their logits."""
    torch.manual_seed(0)
    mean, spread = inputs.mean(0), inputs.std(0).clamp(min=0.2)
    inputs = (inputs - mean) / spread
    first, second = nn.Linear(inputs.shape[1], hidden), nn.Linear(hidden, 1)
    optimizer = torch.optim.Adam([*first.parameters(), *second.parameters()], 0.02)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    for _ in range(steps):
        optimizer.zero_grad()
        penalty = first.weight.square().sum() + second.weight.square().sum()
        (loss_of(lambda rows: second(first(inputs[rows]).relu())[:, 0]) + decay * penalty).backward()
        optimizer.step()
        schedule.step()
    weights = first.weight / spread
    parts = (weights.T, first.bias - weights @ mean, second.weight[0], second.bias[0])
    return Layers(*(part.detach().numpy() for part in parts))


def fit_ranker(listings: list[Listing]) -> Layers:
    features, right = (torch.from_numpy(np.concatenate([listing[part] for listing in listings])) for part in (0, 1))
    owners = torch.arange(len(listings)).repeat_interleave(torch.tensor([len(listing[1]) for listing in listings]))
    weights = torch.tensor([listing[2] for listing in listings], dtype=torch.float32)

    def loss_of(logits: Callable[[Any], Tensor]) -> Tensor:
        """People's lists are incomplete, so any one of their words on top will do."""
        odds = logits(slice(None)).exp()
        every, wanted = (torch.zeros(len(listings)).index_add(0, owners, odds * mask) for mask in (1, right))
        return (every.log() - wanted.log()) @ weights / weights.sum()

    return _train(features, 16, 250, loss_of, 1e-3)


def labelled_uses(reader: Reader, lexicon: Lexicon, senses: Senses, ranker: Layers) -> list[Use]:
    """Sorted by word."""
    rows, paragraphs = list(read_tsv(LABELLED)), cache(corpus.paragraphs)
    places = ((paragraphs(row["file"])[int(row["paragraph"])], int(row["offset"])) for row in rows)
    uses = []
    for row, (sentence, index) in zip(rows, words_at(reader, places), strict=True):
        choice = senses.closest(sentence, index)
        candidates, tag = look_up(lexicon, sentence, index, choice)
        if candidates is None:
            continue
        right, wrong = row["right"].split(","), row["wrong"].split(",")
        verdicts = dict.fromkeys(wrong, WRONG) | dict.fromkeys(right, RIGHT) | {right[0]: BEST}
        forms = [(surface(sentence, index, phrase, tag) or "").lower() for phrase in candidates.phrases]
        if found := [at for at, form in enumerate(forms[:256]) if form and form in verdicts][:LABELS]:
            features = candidate_features(sentence, index, candidates, choice)
            features = safety_features(sentence, index, choice, features, softmax(ranker(features)))
            vector, given = choice.vector if choice else None, [verdicts[forms[at]] for at in found]
            uses.append(Use(candidates.word, len(forms), vector, found, given, features[found]))
    return sorted(uses, key=lambda use: use.word)


def tabulate(uses: list[Use]) -> dict[str, np.ndarray]:
    def padded(values: list[int]) -> list[int]:
        return values + [0] * (LABELS - len(values))

    vectors = [np.zeros(WIDTH) if use.vector is None else np.round(127 * shortened(use.vector)) for use in uses]
    return {
        "words": np.array([use.word for use in uses], np.int32),
        "vectors": np.array(vectors, np.int8),
        "rows": np.array([padded(use.rows) for use in uses], np.uint8),
        "verdicts": np.array([padded(use.verdicts) for use in uses], np.uint8),
    }


def fit_safety(uses: list[Use], table: dict[str, np.ndarray]) -> Layers:
    rows = []
    for word, group in groupby(uses, key=lambda use: use.word):
        same = list(group)
        precedents = precedents_of(table, word, same[0].candidates)
        rows += [
            np.hstack([use.features, precedents.features(use.vector, at)[use.rows]]) for at, use in enumerate(same)
        ]
    right = torch.tensor([float(verdict >= RIGHT) for use in uses for verdict in use.verdicts])

    def loss_of(logits: Callable[[Any], Tensor]) -> Tensor:
        chosen = torch.randint(len(right), (1_024,))
        return nn.functional.binary_cross_entropy_with_logits(logits(chosen), right[chosen])

    return _train(torch.from_numpy(np.concatenate(rows)), 48, 3_000, loss_of, 5e-5)


def fit(reader: Reader) -> None:
    lexicon, senses = Lexicon(reader.shipped), Senses(reader.shipped)
    # Of the general sets, only words that are ever figurative are worth a pass through the network.
    rows = [row for row in answers.training_answers() if row.is_munch or senses.knows(answers.lemmas_of(row.word))]
    ranker = fit_ranker(list(_listings(reader, lexicon, senses, rows)))
    uses = labelled_uses(reader, lexicon, senses, ranker)
    table = tabulate(uses)
    parts = {"fit": ranker, "safety": fit_safety(uses, table)}
    arrays = {f"{name}_{part}": value for name, found in parts.items() for part, value in found._asdict().items()}
    reader.shipped.save_fitted(WEIGHTS, **arrays, **table)
