"""The network's frame, target and topic for each figure of a batch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metaphrase.mappings import nouns
from metaphrase.mappings.arguments import Argument
from metaphrase.model.figure import Figure
from metaphrase.model.labels import domain_table, label_numbers, labels_of
from metaphrase.model.pooling import Pooled
from metaphrase.model.sentence import Sentence

# What the sense's usual target, and the domain of the noun that the figure is said of, add to the network's logits.
# These were chosen on the dev labels.
SENSE_TARGET, NOUN_TARGET = 2.0, 0.7


class Guess(NamedTuple):
    frame: str
    frame_chance: float
    targets: tuple[str, str]
    """The likeliest two, since a target is never its source."""
    topic: str
    subject: str | None
    """The domain of the noun that the figure is said of, if it is one that a name can be about."""


def guesses(figures: Sequence[Figure], about: Sequence[list[Argument]]) -> list[Guess]:
    pooled, numbers = Pooled([(figure.sentence, figure.content) for figure in figures]), label_numbers("targets")
    frames, targets = pooled.mean("frames")[:, :-1], pooled.mean("targets")
    subjects = list(map(_subject_domain, figures, about))
    for logits, figure, domain in zip(targets, figures, subjects, strict=True):
        if figure.sense and figure.sense.target in numbers:
            logits[numbers[figure.sense.target]] += SENSE_TARGET
        if domain:
            # A sense whose name leaves its subject open is about whatever it is said of.
            logits[numbers[domain]] += np.inf if figure.sense and "{" in figure.sense.name else NOUN_TARGET
    chances = 1 / np.exp(frames - frames.max(1, keepdims=True)).sum(1)
    best = targets.argmax(1)
    targets[np.arange(len(best)), best] = -np.inf
    pairs = zip(_labels("targets", best), _labels("targets", targets.argmax(1)), strict=True)
    topics = _labels("topics", pooled.mean("topics").argmax(1))
    return list(map(Guess, _labels("frames", frames.argmax(1)), chances.tolist(), pairs, topics, subjects))


def _subject_domain(figure: Figure, arguments: list[Argument]) -> str | None:
    domains = (nouns.domain_of(figure.sentence, argument.position) for argument in arguments)
    return next((each for each in domains if each and domain_table("targets")[each]["subject"]), None)


def sentence_topics(sentences: Sequence[Sentence]) -> list[str]:
    """What each of the sentences that were read together is about, as a whole."""
    sums = np.add.reduceat(sentences[0].outputs["topics"], [sentence.row for sentence in sentences])
    return _labels("topics", sums.argmax(1))


def _labels(name: str, numbers: np.ndarray) -> list[str]:
    return list(map(labels_of(name).__getitem__, numbers.tolist()))
