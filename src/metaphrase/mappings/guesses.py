"""The network's frame, target and topic for each figure of a batch."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from metaphrase.mappings import nouns
from metaphrase.mappings.arguments import Argument
from metaphrase.mappings.concepts import wordnet_word
from metaphrase.model.figure import Figure
from metaphrase.model.labels import domain_table, label_numbers, labels_of
from metaphrase.model.pooling import Pooled
from metaphrase.model.sentence import Sentence

# What the sense's usual target, and the domain of the noun that the figure is said of, add to the network's logits.
# These were chosen on the dev labels.
SENSE_TARGET, NOUN_TARGET = 2.5, 1.2
WORD_SOURCE = 3.0
"""For a word without an entry, what the frames of its own domain gain. The network knows few rare words."""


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
            # A sense of mere causing, or one whose name leaves its subject open, is about whatever it is said of.
            is_open = figure.sense and ("{" in figure.sense.name or figure.sense.target == "CAUSATION")
            logits[numbers[domain]] += np.inf if is_open else NOUN_TARGET
    for logits, figure in zip(frames, figures, strict=True):
        if not figure.sense and (source := _source_domain(figure)):
            is_stated = figure.sentence.relations[figure.lead] == "attr"  # "X is a Y" names its source outright
            logits += WORD_SOURCE * (1 + 2 * is_stated) * _frames_under(source)
    chances = 1 / np.exp(frames - frames.max(1, keepdims=True)).sum(1)
    best = targets.argmax(1)
    targets[np.arange(len(best)), best] = -np.inf
    pairs = zip(_labels("targets", best), _labels("targets", targets.argmax(1)), strict=True)
    topics = _labels("topics", pooled.mean("topics").argmax(1))
    return list(map(Guess, _labels("frames", frames.argmax(1)), chances.tolist(), pairs, topics, subjects))


def _source_domain(figure: Figure) -> str | None:
    lemma, pos = figure.sentence.lemmas[figure.lead], figure.sentence.pos[figure.lead]
    found = wordnet_word(lemma, pos) or wordnet_word(lemma, "NOUN") or wordnet_word(lemma, "VERB")
    return found.source if found else None


@cache
def _frames_under(source: str) -> np.ndarray:
    return np.array([row["source"] == source for row in domain_table("frames").values()], np.float32)


def _subject_domain(figure: Figure, arguments: list[Argument]) -> str | None:
    domains = (nouns.domain_of(figure.sentence, argument.position) for argument in arguments)
    return next((each for each in domains if each and domain_table("targets")[each]["subject"]), None)


def sentence_topics(sentences: Sequence[Sentence]) -> list[str]:
    """What each of the sentences that were read together is about, as a whole."""
    sums = np.add.reduceat(sentences[0].outputs["topics"], [sentence.row for sentence in sentences])
    return _labels("topics", sums.argmax(1))


def _labels(name: str, numbers: np.ndarray) -> list[str]:
    return list(map(labels_of(name).__getitem__, numbers.tolist()))
