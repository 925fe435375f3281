"""Rule R2: a pattern's words in their order, with slots filled and modifiers put in. Every gap is bounded."""

from collections.abc import Iterator

from metaphrase.lexicon.pattern import (
    Change,
    Element,
    Found,
    Pattern,
    Role,
    accepts,
)
from metaphrase.model.sentence import Sentence
from metaphrase.text.tags import POSSESSIVES, PREPOSITIONS

LONGEST_OBJECT = 12
LONGEST_UNPARSED_OBJECT = 5
LONGEST_MODIFIER = 4
MOST_CHANGES = 2

NOTHING = range(0)
_MARKS = frozenset({"-", '"', "'", "*", "_"})
_NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
_NOMINAL = _NOUNS | {"PRP", "DT", "CD", "VBG", "JJ", "JJR", "''"}
_MODIFIERS = frozenset({"JJ", "JJR", "JJS", "RB", "RBR", "RBS", "VBN", "VBG", "NN", "NNP", "CD", "HYPH"})
_IN_NOUN_PHRASE = _NOMINAL | _MODIFIERS | {"PDT", "PRP$", "POS", "CC", "$", "``"}
_OWNERS = frozenset({"my", "your", "his", "her", "its", "our", "their", "thy", "whose", "yer"})

_Way = tuple[range, int]


def match_sequence(pattern: Pattern, sentence: Sentence, index: int) -> Found | None:
    """The least changed match whose first firm word is at `index`."""
    lead = pattern.firm[0]
    change = accepts(pattern, pattern.elements[lead], sentence, index)
    if change is None:
        return None
    rests = _rests(pattern, lead + 1, sentence, index + 1, change)
    if (rest := min(rests, key=_looseness, default=None)) is None:
        return None
    places, changes = (range(index, index + 1), *rest.places), rest.changes
    for element in reversed(pattern.elements[:lead]):
        place, change = _before(pattern, element, sentence, index)
        places, changes, index = (place, *places), changes | change, place.start if place else index
    return Found(places, changes)


def _looseness(found: Found) -> tuple[int, int]:
    return found.changes.bit_count(), -sum(map(bool, found.places))


def _rests(pattern: Pattern, at: int, sentence: Sentence, index: int, changes: int) -> Iterator[Found]:
    """Each way in which the elements from `at` on match the tokens from `index` on."""
    if at == len(pattern.elements):
        yield Found((), changes)
        return
    element = pattern.elements[at]
    if element.optional:
        for rest in _rests(pattern, at + 1, sentence, index, changes):
            yield Found((NOTHING, *rest.places), rest.changes)
    for start, gap in _starts(pattern, at, sentence, index):
        for place, change in _ways(pattern, element, sentence, start):
            if (changed := changes | gap | change).bit_count() <= MOST_CHANGES and (place or start == index):
                for rest in _rests(pattern, at + 1, sentence, place.stop if place else index, changed):
                    yield Found((place, *rest.places), rest.changes)


def _starts(pattern: Pattern, at: int, sentence: Sentence, index: int) -> Iterator[tuple[int, int]]:
    """Where an element may start, and the change that the gap before it makes."""
    size, element, previous = len(sentence), pattern.elements[at], pattern.elements[at - 1]
    if index >= size:
        return
    yield index, Change.NONE
    word = sentence.lower[index]
    is_hyphen = word == "-" and sentence.touches_previous(index) == sentence.touches_previous(index + 1)
    if index + 1 < size and (is_hyphen or word in _MARKS - {"-"} or (word == "," and len(pattern.firm) > 3)):
        yield index + 1, Change.NONE
    if element.optional or element.role is Role.OBJECT:
        return
    if element.is_content and pattern.kind != "phrasal" and previous.role is not Role.HEAD_NOUN:
        if not previous.is_content or previous.role is Role.VERB:
            if previous.role is Role.VERB and (word in _OWNERS or sentence.tags[index] == "DT"):
                yield from ((end, Change.DETERMINER) for end in range(index + 1, min(index + 2, size)))
                index += 1
            for end in range(index + 1, min(index + LONGEST_MODIFIER + 1, size)):
                if sentence.tags[end - 1] not in _MODIFIERS and not _joins_modifiers(sentence, end - 1):
                    break
                yield end, Change.MODIFIER
        elif sentence.tags[index] in ("RB", "JJ") and index + 1 < size:
            yield index + 1, Change.MODIFIER
    elif pattern.elements[pattern.firm[0]].role is Role.VERB:
        if sentence.tags[index] == "RB" and word not in PREPOSITIONS and index + 1 < size:
            yield index + 1, Change.MODIFIER
        if previous.role is Role.VERB and (element.options <= PREPOSITIONS or element.role is Role.DETERMINER):
            yield from ((end, Change.SPLIT) for end in _noun_phrase_ends(sentence, index) if end < size)


def _joins_modifiers(sentence: Sentence, index: int) -> bool:
    return sentence.lower[index] in (",", "and") and sentence.tags[index - 1] == "JJ" == sentence.tags[index + 1]


def _ways(pattern: Pattern, element: Element, sentence: Sentence, index: int) -> Iterator[_Way]:
    """The tokens from `index` on that an element may take."""
    one = range(index, index + 1)
    if element.role is Role.OBJECT:
        yield from ((range(index, end), Change.NONE) for end in _noun_phrase_ends(sentence, index))
        yield NOTHING, Change.EMPTY_SLOT
    elif element.role is not Role.DETERMINER:
        if (change := accepts(pattern, element, sentence, index)) is not None:
            yield one, change
    elif sentence.lower[index] in element.options:
        yield one, Change.NONE
    else:
        is_flexible = len(pattern.content) > 1
        if is_owned := bool(element.options & POSSESSIVES) or is_flexible:
            change = Change.NONE if element.options & POSSESSIVES else Change.DETERMINER
            yield from ((range(index, end), change) for end in _possessive_ends(sentence, index))
        if is_owned and is_flexible and not element.optional:
            is_determiner = sentence.tags[index] in ("DT", "WDT") or sentence.lower[index] == "me"
            yield one if is_determiner else NOTHING, Change.DETERMINER


def _before(pattern: Pattern, element: Element, sentence: Sentence, index: int) -> _Way:
    """The tokens just before `index` that a leading determiner, slot or optional word takes."""
    end = index - (index > 1 and sentence.lower[index - 1] in _MARKS and sentence.tags[index - 1] != "POS")
    for start in range(end - 1, max(end - 3, -1), -1):
        for place, change in _ways(pattern, element, sentence, start):
            if place and place.stop == end and not change:
                return place, change
    return NOTHING, Change.NONE if element.optional else Change.DETERMINER


def _possessive_ends(sentence: Sentence, index: int) -> Iterator[int]:
    if sentence.lower[index] in _OWNERS:
        yield index + 1
    for last in range(index + 1, min(index + LONGEST_UNPARSED_OBJECT + 1, len(sentence))):
        if sentence.tags[last - 1] not in _IN_NOUN_PHRASE:
            return
        if sentence.tags[last] == "POS":
            yield last + 1


def _noun_phrase_ends(sentence: Sentence, index: int) -> Iterator[int]:
    """The ends of the noun phrases that start at `index`: short ones by their tags, long ones by their arcs."""
    is_simple = True
    for end in range(index + 1, min(index + LONGEST_OBJECT, len(sentence)) + 1):
        tag = sentence.tags[end - 1]
        if tag in (".", ":") or (end == index + 1 and tag not in _IN_NOUN_PHRASE):
            return
        is_simple = is_simple and (tag in _IN_NOUN_PHRASE or sentence.lower[end - 1] == "of")
        if is_simple and end - index <= LONGEST_UNPARSED_OBJECT:
            if (tag in _NOMINAL or sentence.lower[end - 1] == "her") and sentence.tags[index] != "CC":
                yield end
        elif tag != ",":
            tops = [at for at in range(index, end) if not index <= sentence.heads[at] < end]
            if len(tops) == 1 and sentence.tags[tops[0]] in _NOUNS and tag in _NOMINAL:
                yield end
