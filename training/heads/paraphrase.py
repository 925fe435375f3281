"""Fit the ranker on people's substitutes, and its confidence on model-labelled replacements."""

from collections.abc import Iterable, Iterator

import numpy as np
import torch
from torch import Tensor, nn

from metaphrase.model.folder import Model
from metaphrase.model.perceptron import Perceptron
from metaphrase.model.reader import Reader
from metaphrase.model.scoring import softmax
from metaphrase.paraphrase import look_up
from metaphrase.paraphrase.grammar import surface
from metaphrase.paraphrase.lexicon import Lexicon, answer_shares
from metaphrase.paraphrase.ranker import WEIGHTS, candidate_features, safety_features
from metaphrase.precedents import BEST, RIGHT, WRONG
from metaphrase.senses import VECTORS, Senses, read_senses
from training import answers
from training.answers import Answer
from training.heads.labelled import Logits, Use, labelled_places, tabulate, train
from training.heads.senses import words_at

MOST_VERDICTS = 4
CROWD_WEIGHT = 0.15
LOWEST_CROWD_SCORE = 0.1

Listing = tuple[np.ndarray, np.ndarray, float]
"""The candidates' features, which of them are right, and the row's weight."""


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


def fit_ranker(listings: list[Listing]) -> Perceptron:
    features, right = (np.concatenate([listing[part] for listing in listings]) for part in (0, 1))
    masks = (1, torch.from_numpy(right))
    owners = torch.arange(len(listings)).repeat_interleave(torch.tensor([len(listing[1]) for listing in listings]))
    weights = torch.tensor([listing[2] for listing in listings], dtype=torch.float32)

    def loss_of(logits: Logits) -> Tensor:
        """People's lists are incomplete, so any one of their words on top will do."""
        odds = logits(slice(None)).exp()
        every, wanted = (torch.zeros(len(listings)).index_add(0, owners, odds * mask) for mask in masks)
        return (every.log() - wanted.log()) @ weights / weights.sum()

    return train(features, 16, 250, loss_of, 1e-3)


def labelled(reader: Reader, lexicon: Lexicon, senses: Senses, ranker: Perceptron) -> list[tuple[Use, np.ndarray]]:
    """The uses, each with the features of the candidates that have a verdict."""
    found = []
    for row, sentence, index in labelled_places(reader, "replacements.tsv"):
        choice = senses.closest(sentence, index)
        candidates, tag = look_up(lexicon, sentence, index, choice)
        if candidates is None:
            continue
        right, wrong = row["right"].split(","), row["wrong"].split(",")
        verdicts = dict.fromkeys(wrong, WRONG) | dict.fromkeys(right, RIGHT) | {right[0]: BEST}
        forms = [(surface(sentence, index, phrase, tag) or "").lower() for phrase in candidates.phrases]
        if rows := [at for at, form in enumerate(forms[:256]) if form and form in verdicts][:MOST_VERDICTS]:
            features = candidate_features(sentence, index, candidates, choice)
            features = safety_features(sentence, index, choice, features, softmax(ranker(features)))
            vector, given = choice.vector if choice else None, [verdicts[forms[at]] for at in rows]
            found.append((Use(candidates.word, len(forms), vector, rows, given), features[rows]))
    return found


def table_examples(model: Model, lexicon: Lexicon) -> Iterator[tuple[Use, None]]:
    """Each replaceable sense's example is a precedent too. It has no features, which would give its verdicts away."""
    for sense, vector in zip(read_senses(), model.fitted(VECTORS)["vectors"], strict=True):
        if sense.replace == "yes" and (candidates := lexicon.candidates(sense.lemma, sense.pos)):
            listed = [phrase for phrase in sense.substitutes.split(",") if phrase in candidates.phrases[:256]]
            if rows := [candidates.phrases.index(phrase) for phrase in listed[:2]]:
                yield (
                    Use(candidates.word, len(candidates.phrases), vector / 127, rows, [BEST, RIGHT][: len(rows)]),
                    None,
                )


def fit_safety(uses: Iterable[tuple[Use, np.ndarray | None]]) -> dict[str, np.ndarray]:
    found = sorted(uses, key=lambda pair: pair[0].word)
    table, precedents = tabulate([use for use, _ in found])
    features = [
        np.hstack([own, others[use.rows]])
        for (use, own), others in zip(found, precedents, strict=True)
        if own is not None
    ]
    right = torch.tensor([float(verdict >= RIGHT) for use, own in found if own is not None for verdict in use.verdicts])

    def loss_of(logits: Logits) -> Tensor:
        chosen = torch.randint(len(right), (1_024,))
        return nn.functional.binary_cross_entropy_with_logits(logits(chosen), right[chosen])

    return table | train(np.concatenate(features), 48, 5_000, loss_of, 5e-5).arrays("safety")


def fit(reader: Reader) -> None:
    lexicon, senses = Lexicon(reader.shipped), Senses(reader.shipped)
    # Of the general sets, only words that are ever figurative are worth a pass through the network.
    rows = [row for row in answers.training_answers() if row.is_munch or senses.knows(answers.lemmas_of(row.word))]
    ranker = fit_ranker(list(_listings(reader, lexicon, senses, rows)))
    uses = [*labelled(reader, lexicon, senses, ranker), *table_examples(reader.shipped, lexicon)]
    reader.shipped.save_fitted(WEIGHTS, **ranker.arrays("fit"), **fit_safety(uses))
