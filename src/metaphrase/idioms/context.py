"""What surrounds a match: its construction, and a vector of its meaning here."""

import numpy as np

from metaphrase.idioms.matcher import Place
from metaphrase.idioms.pattern import PREPOSITIONS, Change
from metaphrase.model.sentence import Sentence

_VERBAL = ("verb", "phrasal")


def is_verbal(place: Place) -> bool:
    return place.pattern.kind in _VERBAL


def outer_child(sentence: Sentence, place: Place, index: int, *relations: str) -> int | None:
    """A dependent of one of the idiom's words that is not itself one of them."""
    children = (child for child in sentence.children[index] if child not in place.words)
    return next((child for child in children if sentence.relations[child] in relations), None)


def is_passive(sentence: Sentence, place: Place) -> bool:
    verb = place.lead
    if sentence.tags[verb] != "VBN" or outer_child(sentence, place, verb, "dobj") is not None:
        return False
    if sentence.relations[verb] == "conj" and sentence.child(verb, "aux", "auxpass") is None:
        verb = sentence.heads[verb]
    helpers = [child for child in sentence.children[verb] if sentence.relations[child] in ("aux", "auxpass")]
    return not helpers or sentence.lemmas[helpers[-1]] in ("be", "get")


def frame_of(sentence: Sentence, place: Place) -> str:
    """What completes a verb or a final preposition: "object" (call it off), "target" (deal with it), both, or ""."""
    last = place.words[-1]
    is_open = sentence.lower[last] in PREPOSITIONS
    has_target = is_open and outer_child(sentence, place, last, "pobj", "pcomp") is not None
    if not is_verbal(place):
        return "target" * has_target
    has_object = Change.SPLIT in place.changes or outer_child(sentence, place, place.lead, "dobj") is not None
    if is_passive(sentence, place):
        is_stranded = is_open and not has_target and sentence.relations[last] == "prep"
        has_target, has_object = has_target or is_stranded, not is_stranded
    has_clause = outer_child(sentence, place, place.lead, "ccomp", "xcomp") is not None and any(
        child > last and sentence.relations[child] in ("ccomp", "xcomp") for child in sentence.children[place.lead]
    )
    parts = ["object"] * has_object + ["target"] * has_target
    return " ".join(parts) or "clause" * has_clause


def following_preposition(sentence: Sentence, place: Place) -> str:
    after = place.last + 1
    is_there = after < len(sentence) and sentence.lower[after] in PREPOSITIONS and sentence.tags[after] != "TO"
    return sentence.lower[after] if is_there else ""


def raw_vector(sentence: Sentence, place: Place) -> np.ndarray:
    """Eq. 16 pools the whole sentence; the idiom's own words, read in that sentence, tell its senses apart better."""
    words = list(place.words)
    own = sentence.context[words].sum(0) / len(words)
    return np.concatenate([own, sentence.substitute[place.lead], sentence.features[words].sum(0) / len(words)])
