"""The text of a file that the page opens, by the command's own readers. The file stays in memory."""

import io
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from metaphrase.corpus.formats.binary import check_unpacked_size, parsing
from metaphrase.corpus.reading import Corpus
from metaphrase.corpus.sources import KIND_OF_SUFFIX, TABLES, UNREADABLE, Source
from metaphrase.errors import InputError
from metaphrase.web import limits

_NAME = "a file on the page"
"""The readers put a name into their messages and their log. The real one is the user's own business."""


def read_upload(content: bytes, suffix: str) -> dict[str, Any]:
    """The text, and the readers' notes on what they left out."""
    suffix = suffix.lower()
    kind = suffix if suffix in UNREADABLE else KIND_OF_SUFFIX.get(f".{suffix}", "text")
    if kind in TABLES:
        raise InputError("a table holds many texts; use `metaphrase analyze`, or paste one of them")
    if kind == "docx":
        with parsing("DOCX"):
            check_unpacked_size(io.BytesIO(content), limits.UNPACKED_BYTES)
    try:
        with _notes() as notes:
            [item] = Corpus([Source(_NAME, kind, partial(io.BytesIO, content))])
    except InputError as error:
        raise InputError(_for_page(str(error))) from error
    text = str(item.document.text) if item.document else ""
    if "\0" in text:
        raise InputError("it is not a text, Word or PDF file")
    if not text.strip():
        raise InputError("it holds no text")
    if len(text.encode()) > limits.BODY_BYTES:
        raise InputError(f"its text is longer than the limit of {limits.BODY_BYTES:,} bytes; use `metaphrase analyze`")
    return {"text": text, "notes": notes}


def _for_page(message: str) -> str:
    """Without the name, and without advice about the command's options."""
    return "; ".join(clause for clause in message.removeprefix(f"{_NAME}: ").split("; ") if " --" not in f" {clause}")


@contextmanager
def _notes() -> Iterator[list[str]]:
    """What the readers log on this thread."""
    notes, thread = [], threading.get_ident()

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread:
                notes.append(_for_page(record.getMessage()))

    log, collector = logging.getLogger("metaphrase.corpus"), Collector()
    log.addHandler(collector)
    try:
        yield notes
    finally:
        log.removeHandler(collector)
