"""Which sense a match has (rule R5), and whether it is meant idiomatically at all (in place of rule R4)."""

import math
from typing import NamedTuple

import numpy as np

from metaphrase.idioms.context import following_preposition, frame_of, is_verbal, outer_child, raw_vector
from metaphrase.idioms.dictionary import Sense
from metaphrase.idioms.lexicon import Arrays, Entry, project
from metaphrase.idioms.matcher import Place
from metaphrase.idioms.pattern import PARTICLES, Change
from metaphrase.model.sentence import Sentence

SHARPNESS = 15.0
FRAME_BONUS = 0.15
PREPOSITION_BONUS = 0.05
ORDER_PENALTY = 0.02
"""A rarer sense stands later in the dictionary."""


class Reading(NamedTuple):
    """A match in the light of its entry's examples."""

    entry: Entry
    place: Place
    shares: list[float]
    """The probability of each sense, given that it is one of them."""
    best: int
    frame: str
    similarity: float
    """The cosine with the best sense's example."""
    contrast: float
    """By how much that exceeds the cosine with the nearest plain example."""
    vector: np.ndarray

    @property
    def sense(self) -> Sense:
        return self.entry.senses[self.best]

    @property
    def has_frame(self) -> bool:
        return self.frame == self.entry.frames[self.best]


def is_possible(sentence: Sentence, entry: Entry, place: Place) -> bool:
    """False where the grammar rules the idiom out, which spares the head most everyday word sequences."""
    if place.pattern.kind != "phrasal":
        return True
    particle = place.words[1] if len(place.words) > 1 else place.lead
    if sentence.tags[place.lead][0] != "V" and entry.senses[0].plain not in ("never", "rarely"):
        return False
    if place.changes & (Change.MOVED | Change.SPLIT):
        is_loose = sentence.lower[particle] in PARTICLES and sentence.child(particle, "pobj", "pcomp") is None
        if Change.MOVED in place.changes:
            return is_loose and particle > place.lead and sentence.relations[particle] == "prt"
        return is_loose or "object target" in entry.frames
    return True


def read(sentence: Sentence, entry: Entry, place: Place, arrays: Arrays) -> Reading:
    vector = project(raw_vector(sentence, place), arrays)
    similarities, plain = (entry.vectors @ vector).T.tolist()
    frame, preposition = frame_of(sentence, place), following_preposition(sentence, place)
    fits = [
        similarity
        + FRAME_BONUS * (frame == entry.frames[at])
        + PREPOSITION_BONUS * (preposition == entry.prepositions[at] != "")
        - ORDER_PENALTY * at
        for at, similarity in enumerate(similarities)
    ]
    weights = [math.exp(SHARPNESS * fit) for fit in fits]
    best = fits.index(max(fits))
    contrast = similarities[best] - max(filter(None, plain), default=similarities[best])
    return Reading(
        entry, place, [weight / sum(weights) for weight in weights], best, frame, similarities[best], contrast, vector
    )


def is_name(sentence: Sentence, place: Place) -> bool:
    """Whether capitals mark the words as a name or a title: "the Black Sheep Inn"."""
    content = place.content
    return (
        all(sentence.words[index].istitle() for index in content)
        and any(index > 1 or sentence.words[0].isalpha() == bool(index) for index in content)
        and any(word.islower() for word in sentence.words if len(word) > 3)
    )


def signs(sentence: Sentence, reading: Reading) -> dict[str, float]:
    """The usage head's inputs, beside the vector."""
    entry, place, sense = reading.entry, reading.place, reading.sense
    content = place.content
    first, last, words = place.words[0], place.words[-1], place.words
    usage = [float(sentence.usage[index]) for index in content]
    scores = [sentence.scores[index] for index in content]
    tops = [index for index in words if not place.first <= sentence.heads[index] <= place.last]
    is_noun = sentence.tags[last][0] == "N"
    expected = entry.frames[reading.best]
    return {
        "usage": sum(usage) / len(usage) / 3,
        "least usage": min(usage) / 3,
        "metaphor": sum(scores) / len(scores),
        "most metaphor": max(scores),
        "last metaphor": sentence.scores[last],
        "similarity": 3 * reading.similarity,
        "contrast": 5 * reading.contrast,
        "never plain": sense.plain == "never",
        "rarely plain": sense.plain == "rarely",
        "mostly plain": sense.plain == "mostly",
        "has image": bool(sense.source),
        "senses": math.log(len(entry.senses)),
        "length": math.log(len(place.pattern.firm)),
        "one content word": len(content) == 1,
        "noun": sense.kind == "noun",
        "verb": sense.kind == "verb",
        "clause": sense.kind == "clause",
        **{str(change.name): change in place.changes for change in Change},
        "gap": math.log(1 + place.last - place.first + 1 - len(words)),
        "hyphen": "-" in sentence.lower[first:last] and "-" not in sense.idiom,
        "name": is_name(sentence, place),
        "not a verb": is_verbal(place) and sentence.tags[place.lead][0] != "V",
        "not a noun": sense.kind == "noun" and sentence.tags[content[-1]][0] == "V",
        "same frame": reading.has_frame,
        "same valency": bool(reading.frame) == bool(expected),
        "stray target": "target" in reading.frame and "target" not in expected,
        "particle": sentence.relations[last] == "prt",
        "not a phrase": len(tops) > 1,
        # "on the ball field", "at any rate you choose", "in the bag of flour": the last noun goes on.
        "modifies": last < sentence.heads[last] and sentence.relations[last] in ("compound", "amod", "poss", "nummod"),
        "relative clause": is_noun and outer_child(sentence, place, last, "relcl", "acl") is not None,
        "stray of": is_noun and following_preposition(sentence, place) == "of" != entry.prepositions[reading.best],
        "same preposition": following_preposition(sentence, place) == entry.prepositions[reading.best] != "",
        "ends phrase": last + 1 == len(sentence) or sentence.pos[last + 1] == "PUNCT",
        "constant": 1,
    }


def inputs(sentence: Sentence, reading: Reading) -> np.ndarray:
    return np.concatenate([np.fromiter(signs(sentence, reading).values(), np.float32), reading.vector])


def probability(sentence: Sentence, reading: Reading, arrays: Arrays) -> float:
    """A logistic head, with one row of weights for idioms and one for phrasal verbs."""
    weights = arrays["weights"][int(reading.sense.kind == "phrasal")]
    logit = float(weights @ inputs(sentence, reading)) + reading.entry.bias
    return round(1 / (1 + math.exp(-logit)), 3)
