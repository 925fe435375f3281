"""Files of running text: plain text, Markdown, DOCX and PDF."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

from metaphrase.corpus.formats import office
from metaphrase.corpus.items import Item
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.files.decoding import has_bad_bytes
from metaphrase.limits import DOCUMENT_CHARACTERS

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\s*\n[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)[ \t]*\r?$", re.DOTALL | re.MULTILINE)
_SHORT_LINK = re.compile(r"(?<!\])\[([^\[\]]{1,300})\](?![(\[:])")


def read(source: Source, by_line: bool) -> Iterator[Item]:
    """One item for the file, or one for each line."""
    if source.kind in ("docx", "pdf") or not by_line:
        source.hold()
    extract = {"docx": office.docx_lines, "pdf": office.pdf_lines}.get(source.kind, Source.lines)
    lines = extract(source)
    code: dict[int, list[tuple[int, int]]] = {}
    if source.kind == "markdown" or not by_line:
        held = _held(lines)
        lines = iter(held)
        if source.kind == "markdown":
            code = _code_spans(held)
        if not by_line:
            text = "".join(held)
            if bad := has_bad_bytes(text):
                line = text.count("\n", 0, bad.start()) + 1
                raise InputError(f"line {line} is {source.encoding.complaint}")
            starts = list(accumulate(map(len, held), initial=0)) if code else []
            hidden = [(starts[i] + start, starts[i] + end) for i in sorted(code) for start, end in code[i]]
            yield Item(source, 0, {"text": text}, verbatim=text, hidden=hidden)
            return
    for index, raw in enumerate(lines):
        text = raw.rstrip("\r\n")
        item = Item(source, index + 1, {"text": text}, verbatim=raw, splice=partial(_ended, raw[len(text) :]))
        item.hidden = code.get(index, [])
        if has_bad_bytes(text):
            item.problem = source.encoding.complaint
        yield item


def _ended(end: str, literal: str) -> str:
    return literal + end


def _held(lines: Iterator[str]) -> list[str]:
    held, size = [], 0
    for line in lines:
        held.append(line)
        if (size := size + len(line)) > DOCUMENT_CHARACTERS:
            advice = "split it, or make each line a document with --lines"
            raise InputError(f"longer than the limit of {DOCUMENT_CHARACTERS:,} characters a document; {advice}")
    return held


def _code_spans(lines: list[str]) -> dict[int, list[tuple[int, int]]]:
    """By line, the spans of what takes a whole file to recognise: code blocks, front matter and [defined] links."""
    from markdown_it import MarkdownIt

    text, found = "".join(lines), dict[str, dict]()
    blocks = MarkdownIt("commonmark").disable("inline").parse(text, found)
    code = {line for block in blocks if block.type in ("fence", "code_block") for line in range(*block.map or [0])}
    if front := _FRONT_MATTER.match(text):
        code.update(range(front[0].count("\n") + 1))
    spans = {index: [(0, len(lines[index].rstrip()))] for index in code if index < len(lines)}
    defined = found.get("references", {})
    for index, line in enumerate(lines if defined else []):
        links = [link.span() for link in _SHORT_LINK.finditer(line) if " ".join(link[1].upper().split()) in defined]
        if links:
            spans.setdefault(index, links)
    return spans
