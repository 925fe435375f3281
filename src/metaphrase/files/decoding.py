"""From bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from metaphrase.errors import InputError
from metaphrase.files import limits

BLOCK = 1 << 16
_SEARCHED_BLOCKS = 4096
# What English text is saved in. Offered every code page, the detector takes curly quotes for foreign letters.
_USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]

has_bad_bytes = re.compile("[\udc80-\udcff]").search
"""Lines are decoded with "surrogateescape", so that bad bytes spoil one document and not the file."""


class Encoding(NamedTuple):
    codec: str = "utf-8"
    bom: bytes = b""

    @property
    def complaint(self) -> str:
        return f"not {self.codec} text; if it is in another encoding, name that with --encoding"


def read_text(path: str | Path, limit: int = limits.USER_FILE_BYTES) -> str:
    """A small file of the user's, without its byte-order mark and with its own line ends."""
    try:
        with open(path, "rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise InputError(f"{path} is larger than the limit of {limit:,} bytes")
        encoding = detect(content)
        return content.removeprefix(encoding.bom).decode(encoding.codec)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text (byte {error.start:,}); save it as UTF-8") from error


def sample(file: IO[bytes]) -> bytes:
    """The first block that is more than ASCII, up to the end of its last line, or else the first block."""
    first = block = file.read(BLOCK)
    for _ in range(_SEARCHED_BLOCKS):
        if not block.isascii():
            return block + file.readline(BLOCK)
        if not (block := file.read(BLOCK)):
            break
    return first


def detect(block: bytes, given: str | None = None) -> Encoding:
    """The codec and the byte-order mark, which a rewrite needs to give the same bytes back."""
    codec = codecs.lookup(given or _guess(block)).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-be" if block.startswith("\ufeff".encode(f"{codec}-be")) else "-le"
    bom = "\ufeff".encode(codec, "ignore")
    return Encoding(codec, bom if block.startswith(bom) else b"")


def _guess(block: bytes) -> str:
    if block.isascii() and 0 not in block:  # nothing to detect, and the rest of a pipe is most likely UTF-8
        return "utf-8"
    import chardet

    found = chardet.detect(block, max_bytes=len(block) + 1, include_encodings=_USUAL, no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"


def lines(file: IO[bytes], encoding: Encoding) -> Iterator[str]:
    """The lines of a file, each with its own line end."""
    with file:
        file.read(len(encoding.bom))
        text = io.TextIOWrapper(file, encoding.codec, "surrogateescape", newline="")
        try:
            while line := text.readline(limits.LINE_CHARACTERS):
                if len(line) == limits.LINE_CHARACTERS:
                    raise InputError(f"a line is longer than the limit of {limits.LINE_CHARACTERS:,} characters")
                yield line
        except UnicodeError as error:
            raise InputError(encoding.complaint) from error
