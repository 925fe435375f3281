"""Find the places where a pattern occurs in a sentence."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from metaphrase.lexicon.pattern import Element, Found, Pattern, Role, roots
from metaphrase.lexicon.sequence import LONGEST_OBJECT, match_sequence
from metaphrase.lexicon.triples import Triple, match_triples
from metaphrase.model.sentence import Sentence
from metaphrase.text.tags import POSSESSIVES


class Place(NamedTuple):
    """A match, with what follows from it."""

    pattern: Pattern
    found: Found
    words: tuple[int, ...]
    """The idiom's own tokens, in order: no slot's filler, no modifier."""
    firm: tuple[int, ...]
    content: tuple[int, ...]
    """In the pattern's order; the firm words if none has content."""
    lead: int
    """The verb, if the idiom is one, or else its first content word."""
    first: int
    last: int

    @classmethod
    def of(cls, pattern: Pattern, found: Found) -> "Place":
        own = (
            place.start
            for element, place in zip(pattern.elements, found.places, strict=True)
            if len(place) == 1 and element.role is not Role.OBJECT and not element.options <= POSSESSIVES
        )
        tokens = [index for place in found.places for index in place]
        firm = tuple(found.places[at].start for at in pattern.firm)
        content = tuple(found.places[at].start for at in pattern.content) or firm
        verbs = (found.places[at].start for at in pattern.content if pattern.elements[at].role is Role.VERB)
        lead = next(verbs, content[0])
        return cls(pattern, found, tuple(sorted(set(own))), firm, content, lead, min(tokens), max(tokens))

    @classmethod
    def of_word(cls, pattern: Pattern, index: int) -> "Place":
        own = (index,)
        return cls(pattern, Found((range(index, index + 1),), 0), own, own, own, index, index, index)

    @property
    def parts(self) -> Iterator[tuple[Element, range]]:
        return zip(self.pattern.elements, self.found.places, strict=True)

    @property
    def changes(self) -> int:
        return self.found.changes

    @property
    def rank(self) -> tuple[int, bool, int, int, int]:
        """Rule R3: of two matches that share a word the longer wins, and has the lower rank."""
        phrasal = self.pattern.kind == "phrasal"
        return (
            self.changes.bit_count() - 2 * len(self.pattern.firm),
            phrasal,
            -len(self.words),
            self.last - self.first,
            self.first,
        )


def positions_of(sentence: Sentence) -> dict[str, list[int]]:
    """Where each root stands, outside code and other languages."""
    positions: dict[str, list[int]] = {}
    for index, forms in enumerate(map(roots, sentence.lower)):
        if not sentence.protected[index]:
            for root in forms:
                positions.setdefault(root, []).append(index)
    return positions


def places_of(
    pattern: Pattern,
    triples: tuple[Triple, ...],
    sentence: Sentence,
    positions: dict[str, list[int]],
    *,
    in_sequence: bool = True,
) -> Iterator[Place]:
    """A pattern's matches by rule R2, then those that only rule R1 finds."""
    forms = pattern.forms
    if any(positions.keys().isdisjoint(options) for options in forms.values()):
        return

    def starts(at: int) -> list[int]:
        return sorted({index for form in forms[at] for index in positions.get(form, ())})

    firsts, lasts = starts(pattern.firm[0]), starts(pattern.firm[-1])
    reach = (LONGEST_OBJECT + 1) * (len(pattern.elements) - 1)
    near = (index for index in firsts if bisect_left(lasts, index) < bisect_right(lasts, index + reach))
    matches = [match_sequence(pattern, sentence, index) for index in near] if in_sequence else []
    if triples:
        top = triples[0].head
        taken = {found.places[top].start for found in matches if found}
        matches += [match_triples(pattern, triples, sentence, index) for index in starts(top) if index not in taken]
    for found in filter(None, matches):
        place = Place.of(pattern, found)
        if not any(sentence.protected[index] for index in place.words):
            yield place
