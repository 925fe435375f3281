"""Similes and stated metaphors, which MIPVU calls direct: the text itself says what is compared with what."""

from typing import NamedTuple

from metaphrase.model.figure import Figure
from metaphrase.model.sentence import Sentence

_LIKENING = frozenset({"resemble"})
_STATING = frozenset({"be", "become"})
_HOPS = 3


class Comparison(NamedTuple):
    compared: int | None
    """The word for the thing that is compared, if the sentence has one."""


def comparison(figure: Figure) -> Comparison | None:
    """None for a figure that only uses its image, as most do."""
    sentence, lead = figure.sentence, figure.lead
    own = sentence.lower[figure.first : figure.last + 1]
    if figure.is_phrase and _is_simile(sentence, own, figure):
        return Comparison(_subject(sentence, lead))
    # "like a wet *sock*", "like a *box* of *chocolates*": climb to the noun that "like" or "as" governs.
    noun = lead
    for _ in range(_HOPS):
        head, relation = sentence.heads[noun], sentence.relations[noun]
        if head < 0:
            return None
        if relation == "pobj" and (sentence.lower[head] == "like" or _closes_as(sentence, head)):
            return Comparison(_subject(sentence, head))
        if relation == "dobj" and sentence.lemmas[head] in _LIKENING:
            return Comparison(_subject(sentence, head))
        if relation in ("amod", "compound", "acl") or sentence.lower[head if relation == "pobj" else noun] == "of":
            noun = head
        else:
            break
    return _stated(figure)


def _is_simile(sentence: Sentence, own: list[str], figure: Figure) -> bool:
    likes = (at for at in figure.words[:-1] if sentence.lower[at] == "like" and sentence.tags[at] == "IN")
    return any(True for _ in likes) or any(
        word == "as"
        and at
        and sentence.tags[figure.first + at - 1] in ("JJ", "RB")
        and own[at - 1] not in ("well", "far", "long")
        for at, word in enumerate(own[:-1])
    )


def _closes_as(sentence: Sentence, index: int) -> bool:
    """The second "as" of "as cold as"."""
    return sentence.lower[index] == "as" and index > 1 and sentence.lower[index - 2] == "as"


def _stated(figure: Figure) -> Comparison | None:
    """ "My lawyer is a *shark*", but not "the result was a *blow* to us", where the noun is only a way of speaking."""
    sentence, noun = figure.sentence, figure.lead
    verb = sentence.heads[noun]
    if sentence.tags[noun][0] != "N" or sentence.relations[noun] != "attr" or sentence.lemmas[verb] not in _STATING:
        return None
    goes_on = any(sentence.relations[child] == "prep" and child > figure.last for child in sentence.children[noun])
    subject = sentence.child(verb, "nsubj")
    return None if goes_on or subject is None or figure.worn else Comparison(subject)


def _subject(sentence: Sentence, index: int) -> int | None:
    for _ in range(_HOPS + 1):
        if (subject := sentence.child(index, "nsubj", "nsubjpass")) is not None:
            return subject
        if (index := sentence.heads[index]) < 0:
            return None
        if sentence.pos[index] in ("NOUN", "PROPN") and sentence.relations[index] not in ("attr", "pobj", "dobj"):
            return index
    return None
