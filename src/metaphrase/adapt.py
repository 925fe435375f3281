"""Adapt a model to a user's labelled sentences, by refitting its metaphor head on the frozen network's features."""

import hashlib
import os
import shutil
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from metaphrase.errors import InputError
from metaphrase.files.annotated import Labelled, read_labelled
from metaphrase.model.folder import NETWORK, TOKENIZER, Model, seal
from metaphrase.model.network import Network, figurative_outputs, figurative_scores
from metaphrase.model.reader import Reader, split
from metaphrase.model.scoring import Scores, best_threshold, score, sigmoid
from metaphrase.text.tags import CONTENT_POS

HELD_OUT_EVERY = 5
FOLDS = 4
FEWEST_METAPHORS = 10
"""In the training part. As many literal words are needed."""
METAPHORS_FOR_THRESHOLD = 100
"""With fewer, the best threshold is mostly chance, and the old one stays."""
PULLS = (50.0, 15.0, 5.0, 1.5)
"""How strongly the weights are held to the old ones; cross-validation picks one. A weaker pull gained little on VUA,
and let a narrow sample undo what the head knew of other text."""


@dataclass(frozen=True)
class Adaptation:
    """The new model, and the scores on the held-out words, which it was not fitted on."""

    model: Model
    training_words: int
    held_out_words: int
    held_out_metaphors: int
    before: Scores
    after: Scores


class _Words(NamedTuple):
    features: np.ndarray
    gold: np.ndarray
    sentence: np.ndarray
    """Numbers the distinct sentences in a shuffled order, so that copies of one never lie on both sides of a cut."""

    def where(self, chosen: np.ndarray) -> "_Words":
        return _Words(*(column[chosen] for column in self))


def adapt(
    labelled: str | Path,
    folder: str | Path,
    *,
    held_out: str | Path | None = None,
    model: str | Path | None = None,
    all_words: bool = False,
) -> Adaptation:
    """Write a new model folder from a file of labelled sentences. Without a `held_out` file, a fifth is held out."""
    folder = Path(folder)
    if os.path.lexists(folder):
        raise InputError(f"{folder} exists already; name a new folder")
    base = Model.open() if model is None else Model.open(Path(model))
    given, checks = read_labelled(labelled), [] if held_out is None else read_labelled(held_out)
    numbers = {key: number for number, key in enumerate(sorted({_key(item) for item in given + checks}))}
    reader, network = Reader(), Network(base)
    train = _words(given, numbers, reader, network, all_words)
    if held_out is None:
        test = train.where(train.sentence % HELD_OUT_EVERY == 0)
    else:
        test = _words(checks, numbers, reader, network, all_words)
    train = train.where(~np.isin(train.sentence, test.sentence))
    _check_size(train, test, "words" if all_words else "content words")

    old, head = base.head(), base.head()
    head[0], threshold = _refit(train, old[0], base.threshold)
    chances = (figurative_scores(figurative_outputs(test.features, weights))[0] for weights in (old, head))
    before, after = (
        score(test.gold, found.astype(float).round(3) >= lowest)
        for found, lowest in zip(chances, (base.threshold, threshold), strict=True)
    )
    adapted = _write(folder, base, head, threshold)
    return Adaptation(adapted, len(train.gold), len(test.gold), int(test.gold.sum()), before, after)


def _key(item: Labelled) -> bytes:
    return hashlib.sha256("".join(item.text.lower().split()).encode(errors="replace")).digest()


def _words(
    items: Sequence[Labelled], numbers: dict[bytes, int], reader: Reader, network: Network, all_words: bool
) -> _Words:
    """The judged words that an analyzer could report."""
    features, gold, groups = [], [], []
    for item in items:
        unread, number = split(item.text)[1], numbers[_key(item)]
        ends = [end for _, end, _ in item.spans]
        own = network.run([each.segment for each in unread])["features"]
        for sentence in reader.read(unread):
            for index, (word, start) in enumerate(zip(sentence.words, sentence.starts, strict=True)):
                spans = item.spans[bisect_right(ends, start) : bisect_right(ends, start + len(word) - 1) + 1]
                labels = [label for _, _, label in spans if label is not None]
                reportable = (all_words or sentence.pos[index] in CONTENT_POS) and not sentence.protected[index]
                if labels and reportable and any(map(str.isalnum, word)):
                    features.append(own[sentence.row + index].copy())
                    gold.append(any(labels))
                    groups.append(number)
    return _Words(np.array(features), np.array(gold, bool), np.array(groups, int))


def _check_size(train: _Words, test: _Words, kind: str) -> None:
    metaphors, literal = int(train.gold.sum()), int((~train.gold).sum())
    if min(metaphors, literal) < FEWEST_METAPHORS or len(set(train.sentence.tolist())) < FOLDS:
        raise InputError(
            f"too few labels: the training part has {metaphors} metaphorical and {literal} literal {kind}; "
            f"it needs {FEWEST_METAPHORS} of each, in {FOLDS} different sentences or more"
        )
    if not test.gold.any():
        raise InputError(f"none of the held-out {kind} is metaphorical, so there is nothing to score; label more")


def _refit(train: _Words, old: np.ndarray, threshold: float) -> tuple[np.ndarray, float]:
    """The metaphor row of the head, and its threshold."""
    logits = train.features.astype(float) @ old[:-1] + old[-1]
    # Centred and scaled, so that a pull means the same for any network.
    mean, scale = train.features.mean(0), float(np.linalg.norm(train.features.std(0))) or 1.0
    inputs = np.column_stack([(train.features - mean) / scale, np.ones(len(logits))])
    folds = np.unique(train.sentence, return_inverse=True)[1] % FOLDS
    unseen = {pull: logits.copy() for pull in PULLS}
    for held in (folds == fold for fold in range(FOLDS)):
        part = inputs[~held], logits[~held], train.gold[~held]
        for pull in PULLS:
            unseen[pull][held] += inputs[held] @ _change(*part, pull)
    best = min(PULLS, key=lambda pull: _loss(unseen[pull], train.gold))
    if train.gold.sum() >= METAPHORS_FOR_THRESHOLD:
        threshold = best_threshold(train.gold, sigmoid(unseen[best]))
    change = _change(inputs, logits, train.gold, best)
    weights = change[:-1] / scale
    return old + np.append(weights, change[-1] - weights @ mean), threshold


def _loss(logits: np.ndarray, gold: np.ndarray) -> float:
    return float(np.logaddexp(0, np.where(gold, -logits, logits)).sum())


def _change(inputs: np.ndarray, logits: np.ndarray, gold: np.ndarray, pull: float) -> np.ndarray:
    """Ridge logistic regression on top of the old logits, by Newton's method."""

    def objective(change: np.ndarray) -> float:
        return _loss(logits + inputs @ change, gold) + pull / 2 * float(change @ change)

    change = np.zeros(inputs.shape[1])
    for _ in range(50):
        chances = sigmoid(logits + inputs @ change)
        gradient = inputs.T @ (chances - gold) + pull * change
        weighted = inputs * np.sqrt(chances * (1 - chances))[:, None]
        step = np.linalg.solve(weighted.T @ weighted + pull * np.eye(len(change)), gradient)
        if gradient @ step < 1e-3:
            break
        current = objective(change)
        while objective(change - step) > current:  # a whole step overshoots where the old head is sure and wrong
            step /= 2
        change -= step
    return change


def _write(folder: Path, base: Model, head: np.ndarray, threshold: float) -> Model:
    """The folder appears whole or not at all. It has its own copy of the network, and so outlives the shipped one."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".adapt-", dir=folder.parent) as scratch:
        partial = Path(scratch, "model")
        partial.mkdir()
        for name in (NETWORK, TOKENIZER):
            shutil.copyfile(base.folder / name, partial / name)
        # What was measured on the base, or tuned for its head, does not hold for this one.
        details = {key: value for key, value in base.manifest.items() if key not in ("measured", "shipped_share")}
        seal(partial, head, **details | {"name": folder.name, "threshold": threshold, "adapted_from": base.id})
        partial.rename(folder)
    return Model.open(folder)
