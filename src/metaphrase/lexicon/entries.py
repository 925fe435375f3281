"""The lexicon, ready to match: its rows, what was compiled from them, and an index of each entry's two rarest words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from metaphrase.files.shipped import Lines
from metaphrase.lexicon.matcher import Place, places_of, positions_of
from metaphrase.lexicon.pattern import FUNCTION_WORDS, Pattern, Role, compile_pattern, roots
from metaphrase.lexicon.triples import Triple
from metaphrase.model.figure import Sense
from metaphrase.model.sentence import Sentence

KINDS = ("verb", "noun", "adjective", "adverb", "clause", "phrasal")
PLAIN = ("never", "rarely", "sometimes", "mostly")

Arrays = dict[str, np.ndarray]


class Entry(NamedTuple):
    """A pattern and its senses, which are neighbouring rows."""

    rows: range
    pattern: Pattern
    triples: tuple[Triple, ...]


class _Keyed(NamedTuple):
    """The entries that one root is the rarest word of, each by its first row."""

    words: tuple[int, ...]
    phrases: dict[str, list[int]]
    """By the roots of their second rarest word."""


def spellings(pattern: str) -> set[str]:
    """Every choice of a pattern's alternatives and optional words, in lower case and without hyphens."""
    choices = [part.strip("()").split("/") + [""] * (part[0] == "(") for part in pattern.lower().split()]
    return {" ".join(" ".join(words).replace("-", " ").split()) for words in product(*choices)}


def index_of(patterns: dict[int, Pattern]) -> bytes:
    """Sorted lines of a root and its entries. A phrase has the roots of its second rarest word: "plug  731:pull"."""
    uses = Counter(form for pattern in patterns.values() for forms in pattern.forms.values() for form in forms)
    uses.update(dict.fromkeys(FUNCTION_WORDS, len(patterns)))
    lines = defaultdict(list)
    for row, pattern in patterns.items():
        if len(pattern.elements) == 1:
            for word in pattern.elements[0].options:
                lines[word].append(str(row))
            continue
        rarest = sorted(pattern.forms.values(), key=lambda forms: sum(uses[form] for form in forms))[:2]
        for root in rarest[0]:
            lines[root].append(f"{row}:{' '.join(sorted(rarest[-1]))}")
    return b"".join(sorted(("\t".join([root, *cells]) + "\n").encode() for root, cells in lines.items()))


class Lexicon:
    """A row is parsed, and an entry compiled, when a text first needs it."""

    def __init__(self, rows: bytes, arrays: Arrays, indexes: Sequence[bytes] = (), own_from: int | None = None) -> None:
        self.rows, self.arrays = rows, arrays
        self._lines, self._triples = Lines(rows), Lines(arrays["triples"].tobytes())
        self._indexes = [Lines(index) for index in indexes or [arrays["index"].tobytes()]]
        self.own_from = len(self._lines) if own_from is None else own_from
        """The first of the user's own rows."""
        self.switched_off: set[int] = set()
        self.sense = lru_cache(maxsize=None)(lambda row: Sense(*self._lines[row]))
        self.entry = lru_cache(maxsize=None)(self._entry)
        self._keyed = lru_cache(maxsize=100_000)(self._look_up)
        self.word_entries = lru_cache(maxsize=100_000)(self._word_entries)

    def __len__(self) -> int:
        return len(self._lines)

    def _entry(self, row: int) -> Entry:
        sense, cells = self.sense(row), self._triples[row]
        triples = (
            Triple(int(head), relation, int(child)) for head, relation, child in map(str.split, filter(None, cells))
        )
        rows = range(row, row + int(self.arrays["senses"][row]))
        return Entry(rows, compile_pattern(sense.idiom, sense.kind), tuple(triples))

    def _look_up(self, root: str) -> _Keyed:
        words, phrases = [], defaultdict(list)
        for cell in (cell for index in self._indexes for cell in index.find(root)):
            row, _, others = cell.partition(":")
            for other in others.split():
                phrases[other].append(int(row))
            words += [] if others else [int(row)]
        return _Keyed(tuple(words), dict(phrases))

    def _word_entries(self, word: str) -> list[Entry]:
        """The entries of one word that a lower-case word may be a form of. Any part of speech will do."""
        found = []
        for row in sorted({row for root in roots(word) for row in self._keyed(root).words} - self.switched_off):
            [element] = (entry := self.entry(row)).pattern.elements
            is_listed = word in element.options
            if element.role is Role.HEAD_NOUN:
                is_listed = is_listed or not word.endswith(("ed", "ing"))
            if is_listed or element.role is Role.VERB or word.endswith(("er", "est")):
                found.append(entry)
        return found

    def noticed_share(self, word: str) -> float:
        """How often a lower-case word is marked as a figure in the labelled text."""
        counts = (self.arrays["counts"][entry.rows.start].tolist() for entry in self.word_entries(word))
        return max((marked / (matches + 2) for _, matches, marked, _, _ in counts), default=0)

    def entries_like(self, pattern: str) -> set[int]:
        """The first rows of the entries that share a spelling with a pattern."""
        own = spellings(pattern)
        keyed = [
            self._keyed(root)
            for spelling in own
            for word in spelling.replace("'", " '").split()
            for root in roots(word)
        ]
        rows = {row for each in keyed for rows in (each.words, *each.phrases.values()) for row in rows}
        return {row for row in rows if not own.isdisjoint(spellings(self.sense(row).idiom))}

    def phrase_matches(
        self, sentence: Sentence, *, by_triples: bool = True, in_sequence: bool = True
    ) -> Iterator[tuple[Entry, Place]]:
        """Every match of a phrase by rules R1 and R2, whether meant figuratively or not.

        The cost depends on the sentence, not on the number of entries.
        """
        positions = positions_of(sentence)
        present = positions.keys()
        rows = {
            row
            for keyed in map(self._keyed, present)
            if keyed.phrases
            for other in keyed.phrases.keys() & present
            for row in keyed.phrases[other]
        }
        for entry in map(self.entry, sorted(rows - self.switched_off)):
            triples = entry.triples if by_triples else ()
            for place in places_of(entry.pattern, triples, sentence, positions, in_sequence=in_sequence):
                yield entry, place
