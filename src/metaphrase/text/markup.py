"""A text as a reader sees it, and the parts of it that are not English prose and so are never reported or changed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from html import escape

from metaphrase.records import Edit
from metaphrase.text.scanner import Scan
from metaphrase.text.spelling import is_british
from metaphrase.text.typography import typography_views
from metaphrase.text.view import Span, View

# Within a run without spaces: addresses, paths, tags, handles, options and identifiers.
# A sum of money is none of these, and neither is a dash before a capital or a function word, as typed lists have.
_TECHNICAL = re.compile(
    r"[@#]\w|\$[^\W\d]|://|\\|=|[^\W_]_+[^\W_]|\w\w\.[a-z]{2}|/\w+/|\w\(\)"
    r"|^\W*(?:[~.]?/[A-Za-z]|--?(?!(?:[A-Z][a-z]+|I|a|an|and|by|for|in|of|the|to|we)\b(?!-))[A-Za-z])"
)
_SUSPECT_RUN = re.compile(r"(?<!\S)[^\s@#$:\\=_./(-]*+[@#$:\\=_./(-]\S+")


class Prose:
    """A text as a reader sees it. The analysis runs on `text`, and its offsets are then taken back to the original."""

    def __init__(self, original: str, *, verbatim: bool = False) -> None:
        """A `verbatim` text is made of the caller's own tokens, so nothing is taken out of it."""
        self.original = self.text = original
        scan = Scan(original)
        self.is_html = scan.is_html and not verbatim
        self._views: list[View] = []
        code = scan.code
        if verbatim:
            code = sorted(code + [(swap.start, swap.end) for swap in scan.swaps if swap.stays])
        else:
            self._views = [View(original, scan.swaps)] if scan.swaps else []
            self._views += typography_views(self._views[0].text if scan.swaps else original)
        for view in self._views:
            self.text, code = view.text, [(view.offset(start), view.offset(end)) for start, end in code]
        code = [(start, end) for start, end in code if start < end]
        self.technical = sorted([*code, *_technical_words(self.text, code)])
        """The spans of `text` that are not prose, sorted and disjoint."""

    @property
    def is_original(self) -> bool:
        """Whether offsets in `text` are the original's too."""
        return self.text is self.original

    def span(self, start: int, end: int) -> Span:
        """Where a span of `text` lies in the original."""
        for view in reversed(self._views):
            start, end = view.span(start, end)
        return start, end

    def edits(self, edit: Edit) -> list[Edit]:
        """The edits of the original that make one edit of `text`, and leave its markup standing."""
        edits = [edit]
        for view in reversed(self._views):
            edits = [own for edit in edits for own in view.edits(edit)]
        return [replace(own, text=escape(own.text, quote=False)) for own in edits] if self.is_html else edits

    @cached_property
    def is_british(self) -> bool:
        return is_british(self.text)


def _technical_words(text: str, code: list[Span]) -> Iterator[Span]:
    done = 0
    for start, end in [*code, (len(text), len(text))]:
        for run in _SUSPECT_RUN.finditer(text[done:start]):
            if _TECHNICAL.search(run[0]):
                yield done + run.start(), done + run.end()
        done = end
