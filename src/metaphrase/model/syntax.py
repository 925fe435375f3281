"""What surrounds a word or phrase in its parsed sentence."""

from collections.abc import Container, Sequence

from metaphrase.model.sentence import Sentence
from metaphrase.text.tags import PREPOSITIONS

OBJECT, TARGET, CLAUSE = 1, 2, 4
"""The bits of a construction: "call *it* off", "deal with *it*", "fear *that it ends*"."""


def outer_child(sentence: Sentence, words: Container[int], index: int, *relations: str) -> int | None:
    """A dependent of one of a phrase's words that is not itself one of them."""
    for child in sentence.children[index]:
        if sentence.relations[child] in relations and child not in words:
            return child
    return None


def helpers_of(sentence: Sentence, verb: int) -> list[int]:
    """A verb's auxiliaries, or those that it shares with the verb that it is joined to."""
    if sentence.relations[verb] == "conj" and sentence.child(verb, "aux", "auxpass", "nsubj") is None:
        verb = max(sentence.heads[verb], 0)
    return [child for child in sentence.children[verb] if sentence.relations[child] in ("aux", "auxpass")]


def is_passive(sentence: Sentence, words: Container[int], verb: int) -> bool:
    if sentence.tags[verb] != "VBN" or outer_child(sentence, words, verb, "dobj") is not None:
        return False
    helpers = helpers_of(sentence, verb)
    return not helpers or (sentence.lemmas[helpers[-1]] in ("be", "get") and not _is_has(sentence, helpers[-1]))


def _is_has(sentence: Sentence, index: int) -> bool:
    return sentence.lower[index] == "'s" and sentence.relations[index] == "aux"


def construction(sentence: Sentence, words: Sequence[int], verb: int | None, is_split: bool = False) -> int:
    """What completes a phrase's verb, if it has one, and its final preposition."""
    last = words[-1]
    is_open = sentence.lower[last] in PREPOSITIONS
    has_target = is_open and outer_child(sentence, words, last, "pobj", "pcomp") is not None
    if verb is None:
        return TARGET * has_target
    has_object = is_split or outer_child(sentence, words, verb, "dobj") is not None
    if is_passive(sentence, words, verb):
        is_stranded = is_open and not has_target and sentence.relations[last] == "prep"
        has_target, has_object = has_target or is_stranded, not is_stranded
    if has_object or has_target:
        return OBJECT * has_object + TARGET * has_target
    return CLAUSE * any(
        child > last and sentence.relations[child] in ("ccomp", "xcomp", "acomp") for child in sentence.children[verb]
    )


def following_preposition(sentence: Sentence, last: int, verb: int | None = None) -> str:
    """The preposition right after a phrase or, if its verb has an object, the verb's first one after that."""
    after = last + 1
    if verb is not None and (direct := sentence.child(verb, "dobj")) is not None and direct > last:
        later = (child for child in sentence.children[verb] if child > direct)
        after = next((child for child in later if sentence.relations[child] in ("prep", "prt", "dative")), after)
    return sentence.lower[after] if after < len(sentence.lower) and sentence.lower[after] in PREPOSITIONS else ""


def is_name(sentence: Sentence, words: Sequence[int]) -> bool:
    """Whether capitals mark the words as a name or a title: "the Black Sheep Inn"."""
    if not all(sentence.words[index].istitle() for index in words) or sentence.is_title:
        return False
    last = words[-1]
    if any(word[0].isalnum() for word in sentence.words[max(0, last - 3) : last]):
        return True
    return sentence.tags[last].startswith("NNP") or (last + 1 < len(sentence) and sentence.tags[last + 1][:3] == "NNP")
