"""DOCX: the text as Word shows it, and edits that keep its formatting."""

from collections.abc import Iterable, Iterator
from typing import IO, Any

from metaphrase.corpus.formats.binary import check_unpacked_size, parsing
from metaphrase.corpus.sources import Source
from metaphrase.extras import extra
from metaphrase.records import Edit, apply_edits
from metaphrase.text.view import Swap, View

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Not the second copy that Word keeps of a text box, nor what was deleted or moved away with changes tracked.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name()='Fallback'] or ancestor::w:del or ancestor::w:moveFrom)]"
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:rt)]"
_GAPS = {f"{_W}tab": "\t", f"{_W}ptab": "\t", f"{_W}cr": "\n", f"{_W}br": "\n", f"{_W}sym": " "}
_BORDER = "\0"
"""It parts the pieces of text, and XML cannot hold it."""


class WordFile:
    """The paragraphs of the body, those in tables and text boxes too, with an empty line between them."""

    def __init__(self, source: Source) -> None:
        with extra("documents", "reading DOCX"):
            import docx

        self._pieces: list[Any] = []
        with parsing("DOCX"), source.open() as file:
            check_unpacked_size(file)
            self._document = docx.Document(file)
            self._styles: dict[str, Any] = {style.get(f"{_W}styleId"): style for style in self._document.styles.element}
            swaps, size, gap = [], 0, ""
            for part in self._parts():
                if isinstance(part, str):
                    gap = part if "\n\n" in part else gap if "\n\n" in gap else gap + part
                elif _text(part):
                    swaps += [Swap(size - 1, size, gap)] if self._pieces else []
                    self._pieces.append(part)
                    size, gap = size + len(_text(part)) + 1, ""
        self._joined = _BORDER.join(map(_text, self._pieces))
        self._view = View(self._joined, swaps)
        self.text = self._view.text + "\n"

    def save(self, edits: Iterable[Edit], file: IO[bytes]) -> None:
        """Save the document with edits of its `text`. New words take the formatting of those that they replace."""
        edited = apply_edits(self._joined, (own for edit in edits for own in self._view.edits(edit)))
        for piece, text in zip(self._pieces, edited.split(_BORDER), strict=False):
            if text != _text(piece):
                new = piece.makeelement(f"{_W}t", {"{http://www.w3.org/XML/1998/namespace}space": "preserve"})
                new.text = text
                piece.getparent().replace(piece, new)
        self._document.save(file)

    def _parts(self) -> Iterator[Any]:
        """The elements that hold text, and the white space between them."""
        for paragraph in self._document.element.body.xpath(_PARAGRAPHS):
            style = paragraph.find(f"{_W}pPr/{_W}pStyle")
            for run in paragraph.xpath(_RUNS):
                if next(run.iterancestors(paragraph.tag)) is paragraph and not self._is_hidden(run, style):
                    yield from _run_parts(run)
            # A paragraph whose mark was deleted runs on into the next.
            if not paragraph.xpath("w:pPr/w:rPr/w:del | w:pPr/w:rPr/w:moveFrom"):
                yield "\n\n"

    def _is_hidden(self, run: Any, paragraph_style: Any) -> bool:
        holders = [run]
        for link in (run.find(f"{_W}rPr/{_W}rStyle"), paragraph_style):
            while link is not None and (style := self._styles.get(link.get(f"{_W}val"))) is not None:
                if style in holders:  # styles that are based on each other
                    break
                holders.append(style)
                link = style.find(f"{_W}basedOn")
        marks = (holder.find(f"{_W}rPr/{_W}vanish") for holder in holders)
        return next((mark.get(f"{_W}val") not in ("0", "false", "off") for mark in marks if mark is not None), False)


def _run_parts(run: Any) -> Iterator[Any]:
    for child in run:
        if child.tag in (f"{_W}t", f"{_W}noBreakHyphen"):
            yield child
        elif child.tag in _GAPS:
            yield "\n\n" if child.get(f"{_W}type") in ("page", "column") else _GAPS[child.tag]
        else:  # Word gives an emoji as a symbol, with its text as the fallback
            yield from child.iterfind(f"{{*}}Fallback/{_W}t")


def _text(piece: Any) -> str:
    return (piece.text or "") if piece.tag == f"{_W}t" else "-"
