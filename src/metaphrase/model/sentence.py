"""A sentence as the network read it: all that the later steps get to see."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import add

import numpy as np

from metaphrase.records import Edit
from metaphrase.text.forms import article_edits, lemma_of, match_case
from metaphrase.text.language import is_foreign
from metaphrase.text.markup import Prose
from metaphrase.text.segments import Segment
from metaphrase.text.tags import POS_OF_TAG, RELATIONS, TAGS

_TAGS, _RELATIONS = np.array(TAGS, object), np.array(RELATIONS, object)
_OPENERS = frozenset("\"'([*_")


class Sentence:
    """Each list has one item for each token. Arcs are chosen greedily, so they may form cycles."""

    def __init__(self, prose: Prose, segment: Segment, outputs: dict[str, np.ndarray], row: int) -> None:
        self.prose = prose
        self.text = prose.text
        """The whole document, which `starts` and `ends` index."""
        self.outputs, self.row = outputs, row
        """The network's arrays for a whole batch of sentences, and the row at which this one starts."""
        own = slice(row, row + len(segment.words))
        self.words, self.starts = segment.words, segment.starts
        self.ends = list(map(add, self.starts, map(len, self.words)))
        self.lower = list(map(str.lower, self.words))
        self.tags: list[str] = _TAGS[outputs["tags"][own]].tolist()
        self.lemmas = list(map(lemma_of, self.lower, self.tags))
        self.heads: list[int] = outputs["heads"][own].tolist()
        """The index of each word's head, or -1."""
        self.relations: list[str] = _RELATIONS[outputs["relations"][own]].tolist()
        self.pos = [
            "AUX" if tag[0] == "V" and (lemma == "be" or relation in ("aux", "auxpass")) else POS_OF_TAG[tag]
            for tag, lemma, relation in zip(self.tags, self.lemmas, self.relations, strict=True)
        ]
        self.protected = self._protected(prose.technical)
        """True for code, addresses, handles and other languages, which no step may report or change."""
        self.scores: list[float] = outputs["scores"][own].tolist()
        """The probability that the word is a metaphor by MIPVU."""
        self.novelty: list[float] = outputs["novelty"][own].tolist()
        self.noticed: list[float] = outputs["noticed"][own, 0].tolist()
        """The logit that the word belongs to a figure that a reader notices."""
        self.children: list[list[int]] = [[] for _ in self.words]
        for index, head in enumerate(self.heads):
            if head >= 0:
                self.children[head].append(index)

    def __len__(self) -> int:
        return len(self.words)

    def _protected(self, technical: Sequence[tuple[int, int]]) -> list[bool]:
        if is_foreign([word for word, pos in zip(self.lower, self.pos, strict=True) if pos != "PROPN"]):
            return [True] * len(self)
        if not technical:
            return [False] * len(self)
        before = (bisect_right(technical, (end, -1)) - 1 for end in self.ends)
        return [at >= 0 and start < technical[at][1] for start, at in zip(self.starts, before, strict=True)]

    def child(self, index: int, *relations: str) -> int | None:
        """The word's first dependent with one of the relations."""
        for child in self.children[index]:
            if self.relations[child] in relations:
                return child
        return None

    def touches_previous(self, index: int) -> bool:
        return 0 < index < len(self) and self.starts[index] == self.ends[index - 1]

    @cached_property
    def is_title(self) -> bool:
        """Whether capitals say nothing here, as in a headline in title case or capitals."""
        initials = [word[0].isupper() for word in self.words if len(word) > 3 and word.isalpha()]
        return len(initials) > 1 and sum(initials) > 0.8 * len(initials)

    def cased(self, index: int, phrase: str) -> str:
        """The phrase in the letter case of the word at `index`."""
        return match_case(phrase, self.words[index], title=self.is_title)

    def replacement(self, first: int, last: int, phrase: str) -> list[Edit]:
        """The edits that put a phrase, already cased, in place of the words `first` to `last`, and mend "a" or "an"."""
        before = first - 1
        while before > 0 and self.words[before] in _OPENERS:
            before -= 1
        is_article = before >= 0 and self.pos[before] == "DET" and not self.protected[before]
        mended = article_edits(self.words[before], self.starts[before], phrase) if is_article else []
        return [*mended, Edit(self.starts[first], self.ends[last], phrase)]
