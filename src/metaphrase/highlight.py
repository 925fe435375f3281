"""Texts as HTML with their metaphors and idioms marked. Whatever a text holds, it stays text."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise

from metaphrase.records import Analysis, Idiom, Metaphor

NOTEBOOK_CHARACTERS = 20_000
"""A notebook stores what it shows, so a novel is cut short there."""

# Notebook viewers drop style sheets. A translucent shade reads on a light or a dark theme.
_METAPHOR_STYLE = "background:rgba(245,158,11,{:.2f});color:inherit;border-radius:3px;padding:0"
_IDIOM_STYLE = "border-bottom:2px dashed #14a3a3"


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


def notebook_html(analysis: Analysis) -> str:
    """The marked text, with each finding's details as a tooltip, and the literal text if it differs."""
    text = analysis.text[:NOTEBOOK_CHARACTERS]
    findings: list[Metaphor | Idiom] = [*analysis.metaphors, *analysis.idioms]
    findings = [finding for finding in findings if finding.end <= len(text)]
    parts = []
    for run, covering in runs(text, [(finding.start, finding.end) for finding in findings]):
        html = escape(run)
        for index in sorted(covering):
            html = _marked(html, findings[index])
        parts.append(html)
    blocks = ["".join(parts)]
    if len(text) < len(analysis.text):
        blocks.append(f"<em>The first {len(text):,} of {len(analysis.text):,} characters are shown.</em>")
    elif analysis.literal != text:
        blocks.append(f"<em>Literal:</em> {escape(analysis.literal)}")
    body = "".join(f'<p style="white-space:pre-wrap;line-height:1.7">{block}</p>' for block in blocks)
    # Without these classes, MathJax would typeset whatever stands between two dollar signs.
    return f'<div class="metaphrase tex2jax_ignore mathjax_ignore">{body}</div>'


def _marked(html: str, finding: Metaphor | Idiom) -> str:
    if isinstance(finding, Idiom):
        tag, style, notes = "span", _IDIOM_STYLE, [f"{finding.idiom}: {finding.meaning}"]
    else:
        tag, style = "mark", _METAPHOR_STYLE.format(shade(finding.novelty))
        notes = [f"score {finding.score:.2f}, novelty {finding.novelty:.2f}", finding.paraphrase or ""]
    title = "; ".join(filter(None, [*notes, str(finding.mapping or "")]))
    return f'<{tag} style="{style}" title="{escape(title)}">{html}</{tag}>'
