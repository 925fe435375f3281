"""Similes and stated metaphors, which MIPVU calls direct: the text itself says what is compared with what."""

from typing import NamedTuple

from metaphrase.mappings import nouns
from metaphrase.mappings.concepts import wordnet_word
from metaphrase.model.figure import Figure
from metaphrase.model.sentence import Sentence

_STATING = frozenset({"be", "become"})
_LIKENING = _STATING | {"resemble", "feel", "seem"}
_NAMING = frozenset({"call", "label", "brand", "dub", "consider"})
_NO_CONCEPTS = frozenset({"PLACE", "THING", "ACTIVITY", "STATE"})
_HOPS = 3


class Comparison(NamedTuple):
    compared: int | None = None
    """The word for the thing that is compared, if the sentence has one."""
    domain: str | None = None
    """Its target domain, if it is a person or a concept, and is itself what is likened."""
    subject: str | None = None
    """The word as a name's subject, if it names the concept as such: "inflation", but not "the result"."""
    is_plural: bool = False


def comparison(figure: Figure) -> Comparison | None:
    """None for a figure that only uses its image, as most do."""
    sentence = figure.sentence
    if figure.is_phrase and _is_stock_simile(figure):
        return _of(sentence, _subject(sentence, figure.lead))
    # "like a wet *sock*", "like a *box* of *chocolates*": climb to the noun that "like" or "as" governs.
    noun = figure.lead
    for _ in range(_HOPS):
        head, relation = sentence.heads[noun], sentence.relations[noun]
        if head < 0:
            break
        is_like = relation == "pobj" and (sentence.lower[head] == "like" or _closes_as(sentence, head))
        if is_like or (relation == "dobj" and sentence.lemmas[head] == "resemble"):
            return _of(sentence, _subject(sentence, head))
        if relation not in ("amod", "compound", "acl") and "of" not in (sentence.lower[head], sentence.lower[noun]):
            break
        noun = head
    return _stated(figure)


def _is_stock_simile(figure: Figure) -> bool:
    sentence = figure.sentence
    return any(
        (sentence.lower[at] == "like" and sentence.tags[at] == "IN")
        or (sentence.lower[at] == "as" and at - 1 in figure.words and sentence.tags[at - 1] == "JJ")
        for at in figure.words[:-1]
    )


def _closes_as(sentence: Sentence, index: int) -> bool:
    """The second "as" of "as cold as"."""
    return sentence.lower[index] == "as" and index > 1 and sentence.lower[index - 2] == "as"


def _stated(figure: Figure) -> Comparison | None:
    """ "My lawyer is a *shark*", but not "the result was a *blow* to us", where the noun is only a way of speaking."""
    sentence, noun = figure.sentence, figure.lead
    verb, relation = sentence.heads[noun], sentence.relations[noun]
    goes_on = figure.words[-1] != noun and sentence.tags[figure.last] in ("IN", "TO")
    goes_on = goes_on or any(
        sentence.relations[child] == "prep" for child in sentence.children[noun] if child > figure.last
    )
    if sentence.tags[noun][0] != "N" or verb < 0 or goes_on:
        return None
    if relation == "attr" and sentence.lemmas[verb] in _STATING:
        compared = sentence.child(verb, "nsubj")
    elif relation == "oprd" and sentence.lemmas[verb] in _NAMING:
        compared = sentence.child(verb, "dobj", "nsubjpass")
    else:
        return None
    return None if compared is None else _of(sentence, compared)


def _subject(sentence: Sentence, index: int) -> int | None:
    for _ in range(_HOPS + 1):
        if (subject := sentence.child(index, "nsubj", "nsubjpass")) is not None:
            return subject
        if (index := sentence.heads[index]) < 0:
            return None
        if sentence.pos[index] in ("NOUN", "PROPN") and sentence.relations[index] not in ("attr", "pobj", "dobj"):
            return index
    return None


def _of(sentence: Sentence, compared: int | None) -> Comparison:
    # In "he runs like the wind", it is the running that is likened.
    if compared is None or sentence.lemmas[max(sentence.heads[compared], 0)] not in _LIKENING | _NAMING:
        return Comparison(compared)
    domain, word = nouns.domain_of(sentence, compared), wordnet_word(sentence.lemmas[compared], "NOUN")
    if domain in ("PERSON", "NATION", "MIGRATION"):
        return Comparison(compared, domain)
    if domain is None or domain in _NO_CONCEPTS or word is None or word.physical > 6:
        return Comparison(compared)
    is_bare = sentence.child(compared, "det", "nummod") is None
    subject = sentence.lower[compared].upper() if is_bare else None
    return Comparison(compared, domain, subject, sentence.tags[compared] == "NNS")
