"""Files of running text: plain text, Markdown, HTML, subtitles, DOCX and PDF."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial

from metaphrase.corpus.formats import pdf
from metaphrase.corpus.formats.word import WordFile
from metaphrase.corpus.items import Item, Mask
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.files.decoding import has_bad_bytes
from metaphrase.limits import DOCUMENT_CHARACTERS
from metaphrase.text.markdown import indented_code
from metaphrase.text.scanner import Scan
from metaphrase.text.view import Span

_MARKED_UP = ("markdown", "html", "subtitles")
_WORD = re.compile(r"\w+")


def read(source: Source, by_line: bool) -> Iterator[Item]:
    """One item for the file, or one for each line."""
    if source.kind in ("docx", "pdf") or not by_line:
        source.hold()
    if by_line and source.kind not in _MARKED_UP:
        yield from _line_items(source, _lines(source))
        return
    text = _whole(_lines(source))
    code = list(indented_code(text)) if source.kind == "markdown" else []
    if by_line:
        yield from _line_items(source, io.StringIO(text, newline=""), _beyond_lines(text, code))
    elif bad := has_bad_bytes(text):
        line = text.count("\n", 0, bad.start()) + 1
        raise InputError(f"line {line} is {source.encoding.complaint}")
    else:
        # A browser shows a line end in the source as a space.
        shown = re.sub(r"[\r\n]", " ", text) if source.kind == "html" else _blanked(text, code)
        yield Item(source, 0, {"text": text}, verbatim=text, mask=Mask(shown, _words(text, code)))


def _lines(source: Source) -> Iterator[str]:
    if source.kind not in ("docx", "pdf"):
        return source.lines()
    return io.StringIO(WordFile(source).text if source.kind == "docx" else pdf.text_of(source), newline="")


def _line_items(source: Source, lines: Iterable[str], blanked: tuple[str, str] | None = None) -> Iterator[Item]:
    start = 0
    for number, raw in enumerate(lines, 1):
        text = raw.rstrip("\r\n")
        item = Item(source, number, {"text": text}, verbatim=raw, splice=partial(_ended, raw[len(text) :]))
        if blanked:
            shown, code = (whole[start : start + len(text)] for whole in blanked)
            item.mask = Mask(shown, len(_WORD.findall(code)))
        if has_bad_bytes(text):
            item.problem = source.encoding.complaint
        start += len(raw)
        yield item


def _beyond_lines(text: str, indented: list[Span]) -> tuple[str, str]:
    """The text without the code and the markup that one line alone does not show to be such, and that code alone."""
    scan = Scan(_blanked(text, indented))
    code = sorted([*indented, *scan.code])
    markup = [(swap.start, swap.end) for swap in scan.swaps if "\n" in text[swap.start : swap.end]]
    without_code = _blanked(text, code)
    alone = "".join(" " if own == shown else own for own, shown in zip(text, without_code, strict=True))
    return _blanked(without_code, markup), alone


def _blanked(text: str, spans: list[Span]) -> str:
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], re.sub(r"\S", " ", text[max(start, done) : end])]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def _words(text: str, spans: list[Span]) -> int:
    return sum(len(_WORD.findall(text, *span)) for span in spans)


def _ended(end: str, literal: str) -> str:
    return literal + end


def _whole(lines: Iterator[str]) -> str:
    held, size = [], 0
    for line in lines:
        held.append(line)
        if (size := size + len(line)) > DOCUMENT_CHARACTERS:
            advice = "split it, or make each line a document with --lines"
            raise InputError(f"longer than the limit of {DOCUMENT_CHARACTERS:,} characters a document; {advice}")
    return "".join(held)
