"""Weigh a word's senses by the company that it keeps here and in each sense's example.

The network's vectors alone confuse the senses of light words such as "make" and "high", whose neighbours tell more.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metaphrase.model import DATA
from metaphrase.senses import Choice
from metaphrase.sentence import Sentence

CLUES = DATA / "fitted" / "clues.npz"
# Weights of a conditional logit, rounded, on model-labelled uses from the corpus's seen part.
SIMILARITY, FRAME, RANK, TOPIC = 2.5, 0.3, -0.8, 2.0
SHARED = {"<": 0.5, ">": 0.5, "+": 1.2, "=": 1.0}
"""A clue starts with its kind: the lemma before, the lemma after, a lemma one arc away, or the noun's domain."""


class Reading(NamedTuple):
    source: str
    target: str
    is_default: bool
    """Whether the real target follows the noun."""
    confidence: float
    """The probability of the target, given that the table has the word's sense."""


def clues(sentence: Sentence, index: int, nouns: Sequence[str]) -> set[str]:
    """`nouns` holds the domains of the nouns that the word applies to."""
    linked = [at for at in (*sentence.children[index], sentence.heads[index]) if at >= 0]
    return {
        *(f"+{sentence.lemmas[at]}" for at in linked if sentence.relations[at] not in ("aux", "det", "punct")),
        *(
            f"{kind}{sentence.lemmas[at]}"
            for kind, at in (("<", index - 1), (">", index + 1))
            if 0 <= at < len(sentence)
        ),
        *(f"={domain}" for domain in nouns[:1]),
    }


class Readings:
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        lines = arrays["lines"].tobytes().decode().split("\n")
        self._examples = dict(line.split("\t", 1) for line in lines)

    def read(self, sentence: Sentence, index: int, choice: Choice, nouns: Sequence[str]) -> Reading:
        best = choice.senses[0]
        if len(choice.senses) == 1:
            return Reading(best.source, best.target.rstrip("?"), best.target.endswith("?"), 1.0)
        here = clues(sentence, index, nouns)
        sources: dict[str, float] = defaultdict(float)
        targets: dict[str, float] = defaultdict(float)
        weights = {}
        for sense, similarity, same_frame in zip(choice.senses, choice.similarities, choice.same_frame, strict=True):
            # The table lists a word's commonest senses first. An example added since the last fit has no clues.
            rank, *there = self._examples.get(sense.example, str(len(choice.senses))).split("\t")
            target = sense.target.rstrip("?")
            logit = SIMILARITY * similarity + FRAME * same_frame + RANK * math.log1p(int(rank))
            logit += TOPIC * (target in nouns) + sum(SHARED[clue[0]] for clue in there if clue in here)
            weights[sense] = math.exp(logit)
            sources[sense.source] += weights[sense]
            targets[target] += weights[sense]
        target = max(targets, key=targets.__getitem__)
        best = max((sense for sense in weights if sense.target.rstrip("?") == target), key=weights.__getitem__)
        source = max(sources, key=sources.__getitem__)
        return Reading(source, target, best.target.endswith("?"), targets[target] / sum(targets.values()))
