"""Find the places where entries occur, by an index of each entry's two rarest words."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from metaphrase.idioms.pattern import FUNCTION_WORDS, POSSESSIVES, Change, Element, Found, Pattern, Role, roots
from metaphrase.idioms.sequence import LONGEST_OBJECT, match_sequence
from metaphrase.idioms.triples import Triple, match_triples
from metaphrase.model.sentence import Sentence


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

    @property
    def parts(self) -> Iterator[tuple[Element, range]]:
        return zip(self.pattern.elements, self.found.places, strict=True)

    @property
    def changes(self) -> Change:
        return self.found.changes

    @property
    def rank(self) -> tuple[int, bool, int, int, int]:
        """Rule R3: of two matches that share a word the longer wins, and has the lower rank."""
        phrasal = self.pattern.kind == "phrasal"
        return (
            len(self.changes) - 2 * len(self.pattern.firm),
            phrasal,
            -len(self.words),
            self.last - self.first,
            self.first,
        )


def index_keys(patterns: Sequence[Pattern]) -> list[str]:
    """For each pattern, the forms of the two words that the fewest others share: "plug pull", "bean/beans spill"."""
    words = [list(pattern.forms.values()) for pattern in patterns]
    uses = Counter(form for firm in words for forms in firm for form in forms)
    uses.update(dict.fromkeys(FUNCTION_WORDS, len(patterns)))
    rarest = (sorted(firm, key=lambda forms: sum(uses[form] for form in forms))[:2] for firm in words)
    return [" ".join("/".join(sorted(forms)) for forms in (two[0], two[-1])) for two in rarest]


class Index:
    """The cost of a look-up depends on the sentence, not on the number of entries."""

    def __init__(self) -> None:
        self._entries: dict[str, dict[str, list[int]]] = {}

    def add(self, entry: int, keys: str) -> None:
        rarest, other = keys.split(" ")
        for first in rarest.split("/"):
            for second in other.split("/"):
                self._entries.setdefault(first, {}).setdefault(second, []).append(entry)

    def look_up(self, sentence: Sentence) -> set[int]:
        present = set().union(*map(roots, sentence.lower))
        return {
            entry
            for first in present & self._entries.keys()
            for second in self._entries[first].keys() & present
            for entry in self._entries[first][second]
        }


def positions_of(sentence: Sentence) -> dict[str, list[int]]:
    positions = defaultdict(list)
    for index, word in enumerate(sentence.lower):
        if not sentence.protected[index]:
            for root in roots(word):
                positions[root].append(index)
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
