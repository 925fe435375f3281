"""A document's sentences, and the excerpts that a study keeps of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from metaphrase.errors import InputError
from metaphrase.records import Analysis, Idiom, Metaphor
from metaphrase.study.design import Design
from metaphrase.text.segments import Segment, segment

CONTEXT = 240
"""The most characters of a sentence that are kept on each side of the marked words."""
LONGEST_EXCERPT = 2_000
KEYWORD_NEEDS_TEXTS = (
    "a keyword needs the whole texts, and a concordance lacks the sentences without a metaphor, so every rate would "
    "be too high: study the .jsonl or .parquet results, or limit the study with --target"
)


class Excerpt(NamedTuple):
    id: str
    group: str
    start: int
    """Where the first marked word starts in the document."""
    text: str
    marks: list[tuple[int, int]]


class Passages:
    """One document. It is cut into sentences only if an excerpt or a keyword calls for that."""

    def __init__(self, analysis: Analysis, group: str) -> None:
        self.analysis, self.group = analysis, group

    @cached_property
    def _sentences(self) -> list[Segment]:
        return segment(self.analysis.text)

    @cached_property
    def _bounds(self) -> list[int]:
        return [0, *(sentence.starts[0] for sentence in self._sentences[1:]), len(self.analysis.text)]

    def _sentence_at(self, offset: int) -> int:
        return bisect_right(self._bounds, offset, hi=len(self._bounds) - 1) - 1

    def selected(self, design: Design) -> tuple[int, Sequence[Metaphor], Sequence[Idiom]]:
        """The number of words that the design studies here, and the metaphors and idioms that it counts."""
        words, metaphors = self.analysis.words, self.analysis.metaphors
        idioms = [idiom for idiom in self.analysis.idioms if not idiom.phrasal]
        if not design.keywords:
            return words, metaphors, idioms
        if words and not self.analysis.text:
            raise InputError(KEYWORD_NEEDS_TEXTS)
        kept = {self._sentence_at(found.start()) for found in design.pattern.finditer(self.analysis.text)}
        if not kept:
            return 0, [], []
        return (
            sum(1 for index in kept for word in self._sentences[index].words if any(map(str.isalnum, word))),
            [metaphor for metaphor in metaphors if self._sentence_at(metaphor.start) in kept],
            [idiom for idiom in idioms if self._sentence_at(idiom.start) in kept],
        )

    def excerpt(self, findings: Sequence[Metaphor | Idiom]) -> Excerpt:
        """The sentences from the first finding to the last, with the findings marked."""
        first = findings[0].start
        findings = findings[: bisect_left(findings, first + LONGEST_EXCERPT, key=lambda finding: finding.start)]
        last = findings[-1].end
        opening, closing = self._bounds[self._sentence_at(first)], self._bounds[self._sentence_at(last - 1) + 1]
        start, end = max(opening, first - CONTEXT), min(closing, last + CONTEXT)
        before, after = "…" * (start > opening), "…" * (end < closing)
        marks = [(finding.start - start + len(before), finding.end - start + len(before)) for finding in findings]
        text = before + self.analysis.text[start:end] + after
        return Excerpt(self.analysis.id, self.group, first, text, marks)
