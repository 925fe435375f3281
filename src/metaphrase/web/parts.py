"""Analyze a long text part by part, with the result that the whole would give."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, pairwise
from typing import TypeVar

from metaphrase.analyzer import Analyzer
from metaphrase.records import Analysis, Document, Edit, Idiom, Metaphor
from metaphrase.text.view import Span
from metaphrase.web import limits
from metaphrase.web.layout import Layout

Placed = TypeVar("Placed", Edit, Metaphor, Idiom)
Found = TypeVar("Found", Metaphor, Idiom)

_ATTEMPTS = 4


def analyze_in_parts(analyzer: Analyzer, document: Document, layout: Layout) -> Iterator[Analysis]:
    """Each part's `text` and `literal` are its own, and its offsets are those of the whole text."""
    for start, end in pairwise(_cuts(layout, analyzer.options.keep_quotes)):
        part = _analyzed(analyzer, document, start, end)
        if start:
            # A figure may take its topic from the sentence before it, so the two around a cut are read together.
            at = bisect_left(layout.rows, (start,))
            seam = _analyzed(analyzer, document, layout.rows[at - 1].start, layout.rows[at].end)
            part = replace(
                part,
                metaphors=_with_topics(part.metaphors, seam.metaphors),
                idioms=_with_topics(part.idioms, seam.idioms),
            )
        yield part


def joined(parts: Sequence[Analysis]) -> Analysis:
    return replace(
        parts[0],
        words=sum(part.words for part in parts),
        skipped=sum(part.skipped for part in parts),
        text="".join(part.text for part in parts),
        literal="".join(part.literal for part in parts),
        edits=tuple(edit for part in parts for edit in part.edits),
        metaphors=tuple(metaphor for part in parts for metaphor in part.metaphors),
        idioms=tuple(idiom for part in parts for idiom in part.idioms),
    )


def _cuts(layout: Layout, keep_quotes: bool) -> list[int]:
    """The borders of parts that read alone as they do in the whole. Subtitles, for one, stay in one part."""
    size = len(layout.text)
    # Only an empty line is sure to lie outside a quotation.
    rows = (row for row in layout.rows if row.start >= limits.PART_CHARACTERS and (row.breaks == 2 or not keep_quotes))
    stretches = groupby(rows, lambda row: row.start // limits.PART_CHARACTERS)
    cuts = [max(stretch, key=lambda row: row.breaks).start for _, stretch in stretches]
    reads_alike = cache(lambda start, end: _reads_alike(layout, start, end))
    for _ in range(_ATTEMPTS if cuts else 0):
        harmful = {cut for span in pairwise([0, *cuts, size]) if not reads_alike(*span) for cut in span}
        if not harmful:
            return [0, *cuts, size]
        cuts = [cut for cut in cuts if cut not in harmful]
    return [0, size]


def _reads_alike(whole: Layout, start: int, end: int) -> bool:
    """Whether a part has the same words, sentences, code and spelling without the rest of the text."""
    part, low, high = Layout(whole.text[start:end]), whole.in_prose(start), whole.in_prose(end)
    return (
        part.prose.text.split() == whole.prose.text[low:high].split()
        and part.sentences == _within(whole.sentences, start, end)
        and part.prose.technical == _within(whole.prose.technical, low, high)
        and part.prose.is_british == whole.prose.is_british
    )


def _within(spans: list[Span], start: int, end: int) -> list[Span]:
    """The spans that reach into a stretch, counted from its start."""
    first, last = bisect_left(spans, start + 1, key=lambda span: span[1]), bisect_left(spans, (end,))
    return [(low - start, high - start) for low, high in spans[first:last]]


def _analyzed(analyzer: Analyzer, document: Document, start: int, end: int) -> Analysis:
    def moved(records: tuple[Placed, ...]) -> tuple[Placed, ...]:
        return tuple(replace(record, start=record.start + start, end=record.end + start) for record in records)

    part = analyzer.analyze(replace(document, text=document.text[start:end]))
    return replace(part, edits=moved(part.edits), metaphors=moved(part.metaphors), idioms=moved(part.idioms))


def _with_topics(findings: tuple[Found, ...], in_context: tuple[Found, ...]) -> tuple[Found, ...]:
    mappings = {found.start: found.mapping for found in in_context if found.mapping and found.mapping.topic}
    return tuple(
        replace(found, mapping=mappings[found.start])
        if found.start in mappings and found.mapping and not found.mapping.topic
        else found
        for found in findings
    )
