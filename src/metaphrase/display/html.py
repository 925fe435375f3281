"""Texts as HTML with their metaphors and idioms marked. Whatever a text holds, it stays text."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise


def runs(text: str, spans: Sequence[tuple[int, int]]) -> Iterator[tuple[str, list[int]]]:
    """Cut a text wherever a span starts or ends: each piece, with the indices of the spans that cover it."""
    waiting = sorted(range(len(spans)), key=spans.__getitem__, reverse=True)
    covering: list[int] = []
    for start, end in pairwise(sorted({0, len(text), *(offset for span in spans for offset in span)})):
        while waiting and spans[waiting[-1]][0] <= start:
            covering.append(waiting.pop())
        covering = [index for index in covering if spans[index][1] > start]
        yield text[start:end], covering.copy()


def highlight(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The escaped text with a <mark> around each (start, end). Spans may overlap.

    >>> highlight("<b>Prices soared", [(10, 16)])
    '&lt;b&gt;Prices <mark>soared</mark>'
    """
    return "".join(f"<mark>{escape(run)}</mark>" if marks else escape(run) for run, marks in runs(text, list(spans)))


def shade(novelty: float) -> float:
    """The opacity of a metaphor's highlight. Most novelties lie between -0.5 and 0.5, so that range sets the scale."""
    return round(0.18 + 0.52 * min(1, max(0, novelty + 0.5)), 2)
