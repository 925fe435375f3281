"""A document's sentences, and the excerpts that a study keeps of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from metaphrase.records import Analysis, Idiom, Metaphor
from metaphrase.study.design import Design
from metaphrase.study.origins import origin
from metaphrase.text.segments import Segment, segment

CONTEXT = 240
"""The most characters of a sentence that are kept on each side of the marked words."""
LONGEST_EXCERPT = 2_000


class Excerpt(NamedTuple):
    id: str
    group: str
    start: int
    """Where the first marked word starts in the document."""
    text: str
    marks: list[tuple[int, int]]
    origin: str


class Passages:
    """One document. It is cut into sentences only if an excerpt or a keyword calls for that."""

    def __init__(self, analysis: Analysis, design: Design, group: str = "") -> None:
        self.analysis, self.group, self._design = analysis, group, design

    @cached_property
    def sentences(self) -> list[Segment]:
        return segment(self.analysis.text)

    @cached_property
    def bounds(self) -> list[int]:
        return [0, *(sentence.starts[0] for sentence in self.sentences[1:]), len(self.analysis.text)]

    @cached_property
    def _origin(self) -> str:
        return origin(self.analysis, self._design)

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self.bounds, offset, hi=len(self.bounds) - 1) - 1

    def words_in(self, sentence: int) -> int:
        return sum(any(map(str.isalnum, word)) for word in self.sentences[sentence].words)

    def excerpt(self, findings: Sequence[Metaphor | Idiom]) -> Excerpt:
        """The sentences from the first finding to the last, with the findings marked."""
        first = findings[0].start
        findings = findings[: bisect_left(findings, first + LONGEST_EXCERPT, key=lambda finding: finding.start)]
        last = max(finding.end for finding in findings)
        opening, closing = self.bounds[self.sentence_at(first)], self.bounds[self.sentence_at(last - 1) + 1]
        start, end = max(opening, first - CONTEXT), min(closing, last + CONTEXT)
        before, after = "…" * (start > opening), "…" * (end < closing)
        marks = [(finding.start - start + len(before), finding.end - start + len(before)) for finding in findings]
        text = before + self.analysis.text[start:end] + after
        return Excerpt(self.analysis.id, self.group, first, text, marks, self._origin)
