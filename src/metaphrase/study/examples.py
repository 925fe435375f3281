"""The bounded stores of sentences: a random sample, the most novel metaphors and the extended ones."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Generic, NamedTuple, TypeVar

from metaphrase.records import Idiom, Metaphor
from metaphrase.study.counting import dictionary_form
from metaphrase.study.features import Item
from metaphrase.study.passages import Excerpt, Passages

SAMPLE = 10
LINES = 5_000
"""The report's concordance holds a random sample of this many findings, if there are more."""
NOVEL = 50
EXTENDED_PER_SOURCE = 20
FEWEST_WORDS = 3
"""An extended metaphor has at least this many different words from one source domain..."""
WIDEST_GAP = 250
"""...each within this many characters, about 40 words, of the one before."""

_CHARACTERS_PER_WORD = 6

T = TypeVar("T")


class Lowest(Generic[T]):
    """The values with the lowest ranks. Ask `wants` first, so that only a value that is kept is built."""

    def __init__(self, size: int) -> None:
        self.ranked: list[tuple[float, T]] = []
        self._size = size

    def wants(self, rank: float) -> bool:
        return len(self.ranked) < self._size or rank < self.ranked[-1][0]

    def add(self, rank: float, value: T) -> None:
        insort(self.ranked, (rank, value), key=lambda entry: entry[0])
        del self.ranked[self._size :]


def random_rank(identifier: str, start: int) -> int:
    """The findings with the lowest of these make a random sample that is the same on every run."""
    return int.from_bytes(blake2b(f"{identifier} {start}".encode(errors="replace"), digest_size=6).digest())


class Line(NamedTuple):
    """Of the report's concordance."""

    document: int
    excerpt: Excerpt
    item: Item


class Novel(Lowest[tuple[Metaphor, Excerpt]]):
    """The most novel metaphors, one for each lemma, so that a much-quoted line does not fill the list."""

    def __init__(self) -> None:
        super().__init__(NOVEL)

    def offer(self, passages: Passages, metaphor: Metaphor) -> None:
        if not self.wants(-metaphor.novelty):
            return
        for index, (_, (known, _)) in enumerate(self.ranked):
            if known.lemma == metaphor.lemma or known.text == metaphor.text:
                if known.novelty >= metaphor.novelty:
                    return
                del self.ranked[index]
                break
        self.add(-metaphor.novelty, (metaphor, passages.excerpt([metaphor])))


class Chain(NamedTuple):
    lemmas: list[str]
    words: int
    """About how many words the passage has, counting one gap beyond its end."""
    excerpt: Excerpt


class Extended:
    """Passages that keep up one source domain: for each source, those with the most different words."""

    def __init__(self) -> None:
        self.found = 0
        self.by_source: dict[str, Lowest[Chain]] = defaultdict(lambda: Lowest(EXTENDED_PER_SOURCE))

    def offer(self, passages: Passages, metaphors: Sequence[Metaphor | Idiom]) -> None:
        for source, run in _runs(metaphors):
            lemmas = list(dict.fromkeys(map(dictionary_form, run)))
            if len(lemmas) < FEWEST_WORDS:
                continue
            self.found += 1
            length = run[-1].end - run[0].start + WIDEST_GAP
            if self.by_source[source].wants(rank := -len(lemmas) - 1 / length):  # of equals, the denser
                self.by_source[source].add(rank, Chain(lemmas, length // _CHARACTERS_PER_WORD, passages.excerpt(run)))


def _runs(metaphors: Sequence[Metaphor | Idiom]) -> Iterator[tuple[str, list[Metaphor | Idiom]]]:
    runs: dict[str, list[Metaphor | Idiom]] = {}
    for metaphor in metaphors:
        # The words of one idiom are one image, not a metaphor kept up.
        if metaphor.mapping is None or (isinstance(metaphor, Metaphor) and metaphor.idiom):
            continue
        source = metaphor.mapping.source
        if source in runs and metaphor.start - runs[source][-1].end > WIDEST_GAP:
            yield source, runs.pop(source)
        runs.setdefault(source, []).append(metaphor)
    yield from runs.items()
