"""PDF: the text of the pages, without their running heads and page numbers."""

import io
import logging
import re
from collections import Counter

from metaphrase.corpus.formats.binary import parsing
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.extras import extra
from metaphrase.text.typography import typography_views

_MARGIN_LINES = 3
_log = logging.getLogger(__name__)


def text_of(source: Source) -> str:
    with extra("documents", "reading PDF"):
        import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each small flaw that it gets past
    with parsing("PDF"):
        try:
            pages = [page.extract_text().strip() for page in pypdf.PdfReader(io.BytesIO(source.whole())).pages]
        except pypdf.errors.FileNotDecryptedError:
            raise InputError("the PDF needs a password; save a copy without one") from None
    if not any(pages):
        raise InputError("the PDF holds no text; a scan needs OCR first")
    if empty := pages.count(""):
        _log.warning("%s: %d of its %d pages hold no text; a scan needs OCR first", source.name, empty, len(pages))
    lines = [page.splitlines() for page in pages if page]
    if removed := sum(_peel(lines, edge) for _ in range(_MARGIN_LINES) for edge in (0, -1)):
        _log.warning("%s: left out %d line(s) of running heads and page numbers", source.name, removed)
    text = "".join(f"{line}\n" for page in lines for line in page)
    views = typography_views(text)
    return views[-1].text if views else text


def _peel(pages: list[list[str]], edge: int) -> int:
    """Remove each page's first or last line if other pages have it too, but for a number that counts the pages."""
    shapes = [_shapes(page[edge], number) if len(page) > 1 else set() for number, page in enumerate(pages)]
    counts = Counter(shape for own in shapes for shape in own)
    needed = 2 if len(pages) < 6 else 3
    running = [page for page, own in zip(pages, shapes, strict=True) if any(counts[shape] >= needed for shape in own)]
    for page in running:
        del page[edge]
        while len(page) > 1 and not page[edge].strip():
            del page[edge]
    return len(running)


def _shapes(line: str, page: int) -> set[tuple]:
    """The line as it is, and with each of its numbers taken for the page's."""
    line = " ".join(line.split())[:200]
    numbers = re.finditer(r"\d{1,5}", line)
    return {(line,), *((line[: found.start()], int(found[0]) - page, line[found.end() :]) for found in numbers)}
