"""The text of DOCX and PDF files."""

import io
import logging
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError, MetaphraseError
from metaphrase.extras import extra
from metaphrase.files import limits

# Not runs that were deleted or moved away with changes tracked, nor the second copy that Word keeps of a text box.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name()='Fallback'])]"
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)]"


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """A library that meets a damaged file may raise anything."""
    try:
        yield
    except MetaphraseError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise InputError(f"not a readable {kind} file: {str(error)[:200] or type(error).__name__}") from error


def check_unpacked_size(file: IO[bytes]) -> None:
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            if (size := sum(part.file_size for part in archive.infolist())) > limits.UNPACKED_BYTES:
                raise InputError(f"unpacks to {size:,} bytes; the limit is {limits.UNPACKED_BYTES:,}")
    file.seek(0)


def docx_lines(source: Source) -> Iterator[str]:
    """The paragraphs of the body, those in tables and text boxes too, with an empty line between them."""
    with extra("documents", "reading DOCX"):
        import docx

    with parsing("DOCX"), source.open() as file:
        check_unpacked_size(file)
        paragraphs = [
            "".join(run.text for run in paragraph.xpath(_RUNS) if next(run.iterancestors(paragraph.tag)) is paragraph)
            for paragraph in docx.Document(file).element.body.xpath(_PARAGRAPHS)
        ]
    return io.StringIO("\n\n".join(filter(str.strip, paragraphs)) + "\n", newline="")


def pdf_lines(source: Source) -> Iterator[str]:
    with extra("documents", "reading PDF"):
        import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each small flaw that it gets past
    with parsing("PDF"):
        text = "\n".join(page.extract_text().strip() for page in pypdf.PdfReader(io.BytesIO(source.whole())).pages)
    if not text.strip():
        raise InputError("the PDF holds no text; a scan needs OCR first")
    text = re.sub("[\ufb00-\ufb06]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    return io.StringIO(_unhyphenated(text) + "\n", newline="")


def _unhyphenated(text: str) -> str:
    """Join the words that typesetting broke at a line's end."""
    from metaphrase.text.forms import is_english

    def join(found: re.Match[str]) -> str:
        return found[1] + found[2] if is_english((found[1] + found[2]).lower()) else found[0]

    return re.sub(r"\b([A-Za-z]{2,30}) ?[-\u00ad\u2010]\n([a-z]{2,30})\b", join, text)
