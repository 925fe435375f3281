"""Weigh the evidence for each target domain, with a model fitted on model-labelled uses."""

import zlib
from typing import NamedTuple

import numpy as np

from metaphrase.files.shipped import read_tsv
from metaphrase.mappings.domains import ISSUES, Target
from metaphrase.model.folder import DATA, Model
from metaphrase.model.perceptron import Perceptron
from metaphrase.model.scoring import softmax
from metaphrase.model.sentence import Sentence
from metaphrase.precedents import Precedents
from metaphrase.senses import Choice

WEIGHTS = DATA / "fitted" / "targets.npz"
LITERAL = "-"
TARGETS = [*(row["domain"] for row in read_tsv(DATA / "domains" / "targets.tsv")), LITERAL]
SOURCES = {row["domain"]: at for at, row in enumerate(read_tsv(DATA / "domains" / "sources.tsv"))}
_ROWS = {domain: row for row, domain in enumerate(TARGETS)}
_ISSUE_ROWS = [_ROWS[domain] for domain in sorted(ISSUES)]
ISSUE_BONUS = 1.5
"""For the noun's domain, if it is a public issue: those who count mappings want to see how that is framed."""
LEAST_SHARE = 0.18
"""Below this the word is most often literal after all."""


class Evidence(NamedTuple):
    word: int
    vector: np.ndarray | None
    features: np.ndarray
    """One row for each of `TARGETS`."""
    topic: np.ndarray
    """The encoder's view of the word and of its noun, and the source: what hints at a target whatever the word."""


def gather(
    sentence: Sentence, index: int, choice: Choice | None, source: str, nouns: list[Target], proposed: list[Target]
) -> Evidence:
    """`proposed` holds the targets that the sense table and the nouns suggest, the best first."""
    features = np.zeros((len(TARGETS), 15), np.float32)
    for sense, share in zip(choice.senses, choice.shares, strict=True) if choice else ():
        row = _ROWS[sense.target.rstrip("?")]
        features[row, int(sense.target.endswith("?"))] += share
        features[row, 2] = 1
    for column, targets in ((3, nouns[:1]), (4, nouns), (5, proposed[:1]), (6, proposed)):
        features[[_ROWS[target.domain] for target in targets], column] = 1
    features[-1, 7] = 1
    features[:, 8:] = (
        sentence.scores[index],
        sentence.novelty[index],
        min(len(sentence), 30) / 15,
        choice is not None,
        choice.similarities[0] if choice else 0,
        source == "PERSON",
        sentence.relations[index] == "attr",
    )
    noun = nouns[0].argument.position if nouns and nouns[0].argument else index
    topic = np.concatenate([sentence.context[index], sentence.context[noun], np.zeros(len(SOURCES), np.float32)])
    if source in SOURCES:  # the user's lexicon may name others
        topic[SOURCES[source] - len(SOURCES)] = 4
    word = zlib.crc32(f"{sentence.lemmas[index]}/{sentence.pos[index]}".encode()) >> 1
    return Evidence(word, choice.vector if choice else None, features, topic)


class TargetModel:
    def __init__(self, model: Model) -> None:
        arrays = model.fitted(WEIGHTS)
        self._weigh, self._precedents = Perceptron.named("weigh", arrays), Precedents(arrays)
        self._topics = arrays["topics"].astype(np.float32)

    def choose(self, evidence: Evidence, source: str, is_given: bool) -> str | None:
        """None if no target is likely enough, unless it `is_given` that the word is a metaphor."""
        precedents = self._precedents.features(evidence.word, len(TARGETS), evidence.vector)
        logits = self._weigh(np.concatenate([evidence.features, precedents], axis=1)) + self._topics @ evidence.topic
        logits[_ISSUE_ROWS] += ISSUE_BONUS * evidence.features[_ISSUE_ROWS, 3]
        shares = softmax(logits)[:-1]
        if source in _ROWS:
            shares[_ROWS[source]] = 0
        best = int(shares.argmax())
        return TARGETS[best] if is_given or shares[best] >= LEAST_SHARE else None
