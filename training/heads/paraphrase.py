"""Fit the ranker on people's substitutes, and its confidence on model-labelled replacements."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from metaphrase.paraphrase import look_up
from metaphrase.paraphrase.grammar import surface
from metaphrase.paraphrase.lexicon import Lexicon, answer_shares
from metaphrase.paraphrase.precedents import Precedents
from metaphrase.paraphrase.ranker import WEIGHTS, Layers, candidate_features, context_features, softmax
from metaphrase.reader import Reader
from metaphrase.senses import Senses
from metaphrase.tsv import read_tsv
from training import answers, corpus
from training.answers import Answer
from training.heads.senses import WIDTH, words_at

JUDGED = Path(__file__).parent.parent / "labels" / "replacements.tsv"
"""Model-labelled: whether a substitute keeps the grammar and the meaning at a place in the corpus."""
CROWD_WEIGHT = 0.15
LOWEST_CROWD_SCORE = 0.1

Listing = tuple[np.ndarray, np.ndarray, float]
"""The candidates' features, which of them are right, and the row's weight."""


def _listings(reader: Reader, lexicon: Lexicon, senses: Senses, rows: list[Answer], counted: bool) -> Iterator[Listing]:
    """`counted` says that the lexicon's counts include these very answers, which must then be taken out."""
    places = words_at(reader, ((row.sentence, row.start) for row in rows))
    for row, (sentence, index) in zip(rows, places, strict=True):
        choice = senses.closest(sentence, index)
        candidates, _ = look_up(lexicon, sentence, index, choice)
        if candidates is None or (not row.is_munch and sentence.scores[index] < LOWEST_CROWD_SCORE):
            continue
        given = answers.given(row, lexicon.keys[candidates.word].rpartition("/")[2])
        features = candidate_features(sentence, index, candidates, choice)
        kept = np.ones(len(features), bool)
        if counted:
            own = np.array([row.is_munch, not row.is_munch])
            others = np.maximum(
                candidates.evidence[:, 6:] - np.outer([p in given for p in candidates.phrases], 1 * own), 0
            )
            features[:, -2:] = answer_shares(others, np.maximum(lexicon.traits[candidates.word, 3:] - own, 0))
            kept = others.any(1) | candidates.evidence[:, [0, 1, 2, 4, 5]].any(1)
        right = np.array([phrase.rpartition(" ")[2] in given for phrase in candidates.phrases])
        if right[kept].any():
            yield features[kept], right[kept], 1 if row.is_munch else CROWD_WEIGHT


def _train(inputs: Tensor, hidden: int, loss_of: Callable[[Tensor], Tensor], decay: float) -> Layers:
    torch.manual_seed(0)
    mean, spread = inputs.mean(0), inputs.std(0).clamp(min=0.2)
    inputs = (inputs - mean) / spread
    first, second = nn.Linear(inputs.shape[1], hidden), nn.Linear(hidden, 1)
    optimizer = torch.optim.Adam([*first.parameters(), *second.parameters()], 0.03)
    for _ in range(150):
        optimizer.zero_grad()
        penalty = first.weight.square().sum() + second.weight.square().sum()
        (loss_of(second(first(inputs).tanh())[:, 0]) + decay * penalty).backward()
        optimizer.step()
    weights = first.weight / spread
    parts = (weights.T, first.bias - weights @ mean, second.weight[0], second.bias[0])
    return Layers(*(part.detach().numpy() for part in parts))


def fit_ranker(listings: list[Listing]) -> Layers:
    features, right = (torch.from_numpy(np.concatenate([listing[part] for listing in listings])) for part in (0, 1))
    owners = torch.arange(len(listings)).repeat_interleave(torch.tensor([len(listing[1]) for listing in listings]))
    weights = torch.tensor([listing[2] for listing in listings], dtype=torch.float32)

    def loss_of(logits: Tensor) -> Tensor:
        """People's lists are incomplete, so any one of their words on top will do."""
        every, wanted = (torch.zeros(len(listings)).index_add(0, owners, logits.exp() * mask) for mask in (1, right))
        return (every.log() - wanted.log()) @ weights / weights.sum()

    return _train(features, 16, loss_of, 1e-3)


def judged_features(reader: Reader, lexicon: Lexicon, senses: Senses, ranker: Layers) -> tuple[np.ndarray, Precedents]:
    """The labelled replacements, and for each the features that the confidence is computed from."""
    rows, paragraphs = list(read_tsv(JUDGED)), cache(corpus.paragraphs)
    places = ((paragraphs(row["file"])[int(row["paragraph"])], int(row["offset"])) for row in rows)
    found = []
    for row, (sentence, index) in zip(rows, words_at(reader, places), strict=True):
        choice = senses.closest(sentence, index)
        candidates, tag = look_up(lexicon, sentence, index, choice)
        if candidates is None:
            continue
        forms = [(surface(sentence, index, phrase, tag) or "").lower() for phrase in candidates.phrases]
        if row["substitute"] in forms:
            at, every = forms.index(row["substitute"]), candidate_features(sentence, index, candidates, choice)
            features = [*every[at], *context_features(sentence, index, choice, softmax(ranker(every))[at])]
            vector = np.round(127 * choice.vector) if choice else np.zeros(WIDTH)
            found.append((candidates.word, candidates.numbers[at], int(row["right"]), vector.astype(np.int8), features))
    *columns, inputs = map(np.array, zip(*sorted(found, key=lambda row: row[0]), strict=True))
    precedents = Precedents(*columns)
    others = [
        precedents.features(word, substitute, vector / 127 if vector.any() else None, without=at)
        for at, (word, substitute, _, vector) in enumerate(zip(*precedents, strict=True))
    ]
    return np.hstack([inputs, others]).astype(np.float32), precedents


def fit_safety(features: np.ndarray, labels: np.ndarray) -> Layers:
    target = torch.from_numpy(labels).float()
    return _train(torch.from_numpy(features), 8, lambda logits: nn.BCEWithLogitsLoss()(logits, target), 4e-3)


def fit(reader: Reader) -> None:
    lexicon, senses = Lexicon(reader.shipped), Senses(reader.shipped)
    # Of the general sets, only words that are ever figurative are worth a pass through the network.
    rows = [row for row in answers.training_answers() if row.is_munch or senses.knows(answers.lemmas_of(row.word))]
    ranker = fit_ranker(list(_listings(reader, lexicon, senses, rows, counted=True)))
    dev = answers.munch("dev")
    hits = sum(
        right[ranker(features).argmax()] for features, right, _ in _listings(reader, lexicon, senses, dev, False)
    )
    print(f"paraphrase: the top lemma is a person's in {100 * hits / len(dev):.1f}% of MUNCH dev")
    features, precedents = judged_features(reader, lexicon, senses, ranker)
    parts: dict[str, Layers | Precedents] = {
        "fit": ranker,
        "safety": fit_safety(features, precedents.right),
        "precedents": precedents,
    }
    arrays = {f"{name}_{part}": value for name, found in parts.items() for part, value in found._asdict().items()}
    reader.shipped.save_fitted(WEIGHTS, **arrays)
