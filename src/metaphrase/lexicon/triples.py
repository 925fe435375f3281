"""Rule R1: the dependency triples among an idiom's words, wherever the words stand."""

from collections.abc import Iterator
from typing import NamedTuple

from metaphrase.lexicon.pattern import Change, Found, Pattern, Role, accepts
from metaphrase.lexicon.sequence import NOTHING
from metaphrase.model.sentence import Sentence
from metaphrase.text.tags import POSSESSIVES

FARTHEST = 10
"""An arc over more tokens than this is likelier a parser's error than a part of an idiom."""

_SAME = {"nsubjpass": "dobj", "advmod": "prt", "compound": "amod", "dative": "prep", "acomp": "oprd"}


class Triple(NamedTuple):
    head: int
    """An element of the pattern, as `child` is."""
    relation: str
    child: int


def triples_of(pattern: Pattern, sentence: Sentence, found: Found) -> tuple[Triple, ...]:
    """The arcs among a match's firm words, heads first; none unless they join all of them."""
    element_at = {found.places[at].start: at for at in pattern.firm}
    reached = [index for index in element_at if sentence.heads[index] not in element_at][:1]
    triples = []
    for head in reached:
        for child in sentence.children[head]:
            if child in element_at:
                reached.append(child)
                triples.append(Triple(element_at[head], _relation(sentence, child), element_at[child]))
    return tuple(triples) if len(reached) == len(element_at) else ()


def match_triples(pattern: Pattern, triples: tuple[Triple, ...], sentence: Sentence, index: int) -> Found | None:
    """The match whose top word is at `index`."""
    changes = accepts(pattern, pattern.elements[triples[0].head], sentence, index)
    if changes is None:
        return None
    words = {triples[0].head: index}
    for head, relation, child in triples:
        for candidate in _dependents(sentence, words[head], relation):
            change = accepts(pattern, pattern.elements[child], sentence, candidate)
            if change is not None and candidate not in words.values() and abs(candidate - words[head]) <= FARTHEST:
                words[child], changes = candidate, changes | change
                break
        else:
            return None
    places = [range(words[at], words[at] + 1) if at in words else NOTHING for at in range(len(pattern.elements))]
    for at, element in enumerate(pattern.elements):
        if element.role is Role.DETERMINER and not element.optional:
            places[at], change = _determiner(element.options, sentence, [words[to] for to in pattern.firm if to > at])
            changes |= change
        elif element.role is Role.REFLEXIVE:
            return None
    if changes and len(pattern.content) < 2:
        return None
    return Found(tuple(places), changes | Change.MOVED)


def _determiner(options: frozenset[str], sentence: Sentence, following: list[int]) -> tuple[range, int]:
    given = (child for index in following if (child := sentence.child(index, "det", "poss")) is not None)
    if (child := next(given, None)) is None or abs(child - following[0]) > FARTHEST:
        return NOTHING, Change.DETERMINER
    if sentence.lower[child] in options:
        return range(child, child + 1), Change.NONE
    return NOTHING, Change.NONE if sentence.relations[child] == "poss" and options & POSSESSIVES else Change.DETERMINER


def _relation(sentence: Sentence, index: int) -> str:
    return _SAME.get(sentence.relations[index], sentence.relations[index])


def _dependents(sentence: Sentence, index: int, relation: str) -> Iterator[int]:
    yield from (child for child in sentence.children[index] if _relation(sentence, child) == relation)
    # "the strings that he pulled" and "crossed fingers": the object governs its verb.
    is_participle = sentence.tags[index] == "VBN" and sentence.relations[index] in ("acl", "amod")
    if relation == "dobj" and sentence.heads[index] >= 0 and (is_participle or sentence.relations[index] == "relcl"):
        own = sentence.child(index, "dobj")
        if own is None or own < index:
            yield sentence.heads[index]
