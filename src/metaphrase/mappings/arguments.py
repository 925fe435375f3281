"""Follow the arcs from a metaphor to the word that it is about."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from metaphrase.mappings.concepts import ADJECTIVE_NOUN, SUBJECT_VERB, VERB_OBJECT
from metaphrase.model.sentence import Sentence

_NOMINAL = frozenset({"NOUN", "PROPN", "PRON"})
_RELATIVE = frozenset({"that", "which", "who", "whom"})
_SHARES_SUBJECT = frozenset({"acomp", "advcl", "attr", "conj", "oprd", "pcomp", "prep", "xcomp"})
_COUNTERS = frozenset({"kind", "sort", "type", "form", "lot", "bit", "part", "sense", "piece", "rest", "series", "set"})
_COMPLEMENTS = frozenset("against between by for in into on through to toward towards under with".split())  # noqa: SIM905
_HOPS = 4
"""Arcs may form cycles, so every climb is bounded."""


class Argument(NamedTuple):
    position: int
    relation: str | None
    """As the pair model names it; None for a link that it does not know, such as "drown *in* debt"."""


def arguments(sentence: Sentence, index: int, own: Sequence[int] = ()) -> list[Argument]:
    """The nouns and pronouns that the word applies to, the most telling first. `own` holds the rest of its idiom."""
    linked = list(_linked(sentence, index))
    if len(own) > 1:  # "pull the plug on *it*", "*it* is at a crossroads"
        governed = sentence.child(own[-1], "pobj")
        linked = [*([] if governed is None else [(governed, None)]), *linked, *_subject(sentence, own[0])]
    found = (Argument(_referent(sentence, at), relation) for at, relation in linked)
    return [each for each in found if each.position not in (index, *own) and _names_a_thing(sentence, each.position)]


def _names_a_thing(sentence: Sentence, index: int) -> bool:
    """A noun, a pronoun, or an adjective that stands for one, as in "economic *growth*"."""
    pos = sentence.pos[index]
    return pos in _NOMINAL or (pos == "ADJ" and sentence.lower[index].endswith(("al", "ary", "ic")))


def _linked(sentence: Sentence, index: int) -> Iterator[tuple[int, str | None]]:
    pos, head = sentence.pos[index], sentence.heads[index]
    if head >= 0 and sentence.relations[index] in ("amod", "compound", "nmod", "npadvmod") and head > index:
        if sentence.relations[head] == "amod" and sentence.heads[head] >= 0:  # "a *cut*-throat market"
            head = sentence.heads[head]
        yield head, ADJECTIVE_NOUN
    elif pos in ("VERB", "AUX"):
        yield from _of_verb(sentence, index)
    elif pos in ("NOUN", "PROPN"):
        yield from ((at, None) for at in _of_noun(sentence, index))
    elif pos == "ADJ":
        yield from ((at, ADJECTIVE_NOUN) for at, _ in _subject(sentence, index))
        yield from ((at, None) for at in _after_prepositions(sentence, index, _COMPLEMENTS))
    elif pos == "ADP" and (governed := sentence.child(index, "pobj")) is not None:
        yield governed, None
    elif head >= 0 and sentence.pos[head] == "VERB":
        yield from ((at, None) for at, _ in _of_verb(sentence, head))
    elif head >= 0:
        yield from ((at, None) for at, _ in [(head, None), *_subject(sentence, head)])


def _of_verb(sentence: Sentence, verb: int) -> Iterator[tuple[int, str | None]]:
    if (direct := sentence.child(verb, "dobj")) is not None:
        yield direct, VERB_OBJECT
    elif sentence.relations[verb] == "relcl" and sentence.heads[verb] >= 0:
        subject = sentence.child(verb, "nsubj", "nsubjpass")
        if subject is not None and sentence.lower[subject] not in _RELATIVE:  # "the plan they *attacked*"
            yield sentence.heads[verb], VERB_OBJECT
    yield from _subject(sentence, verb)
    if direct is None:
        yield from ((at, None) for at in _after_prepositions(sentence, verb, _COMPLEMENTS))


def _of_noun(sentence: Sentence, noun: int) -> Iterator[int]:
    relation, head = sentence.relations[noun], sentence.heads[noun]
    if relation in ("attr", "oprd"):
        yield from (at for at, _ in _subject(sentence, noun))
    elif relation == "appos" and head >= 0:
        yield head
    yield from _after_prepositions(sentence, noun, {"of"})
    yield from (
        child for child in reversed(sentence.children[noun]) if sentence.relations[child] in ("amod", "compound")
    )
    yield from _after_prepositions(sentence, noun, _COMPLEMENTS)
    if (owner := sentence.child(noun, "poss")) is not None:
        yield owner


def _subject(sentence: Sentence, index: int) -> Iterator[tuple[int, str]]:
    """The word's own subject, the noun that it modifies, or the subject that it shares with its head."""
    for _ in range(_HOPS):
        head, relation = sentence.heads[index], sentence.relations[index]
        if (subject := sentence.child(index, "nsubj", "nsubjpass")) is not None:
            yield subject, VERB_OBJECT if sentence.relations[subject] == "nsubjpass" else SUBJECT_VERB
            return
        if head < 0:
            return
        if relation in ("acl", "amod", "relcl"):
            yield head, VERB_OBJECT if sentence.tags[index] == "VBN" else SUBJECT_VERB
            return
        if relation == "oprd" and (direct := sentence.child(head, "dobj")) is not None:
            yield direct, SUBJECT_VERB
            return
        if relation not in _SHARES_SUBJECT:
            return
        index = head


def _after_prepositions(sentence: Sentence, index: int, prepositions: Container[str]) -> Iterator[int]:
    for child in sentence.children[index]:
        is_wanted = sentence.relations[child] in ("prep", "agent") and sentence.lower[child] in prepositions
        if is_wanted and child > index and (governed := sentence.child(child, "pobj")) is not None:
            yield governed


def _referent(sentence: Sentence, index: int) -> int:
    """The noun behind a relative pronoun, and the "freedom" of "a kind of freedom"."""
    clause = sentence.heads[index]
    if sentence.lower[index] in _RELATIVE and clause >= 0 and sentence.relations[clause] == "relcl":
        return index if sentence.heads[clause] < 0 else sentence.heads[clause]
    if sentence.lemmas[index] in _COUNTERS or sentence.pos[index] in ("DET", "NUM"):
        return next(_after_prepositions(sentence, index, {"of"}), index)
    return index
