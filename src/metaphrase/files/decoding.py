"""Which encoding a file is in, and its lines."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO, NamedTuple

from charset_normalizer import from_bytes

from metaphrase.errors import InputError
from metaphrase.files import limits

BLOCK = 1 << 16
_SEARCHED_BLOCKS = 4096
# What English text is saved in. Offered every code page, the detector takes curly quotes for foreign letters.
_USUAL = ["utf_8", "utf_16", "utf_32", "cp1252"]

has_bad_bytes = re.compile("[\udc80-\udcff]").search
"""Lines are decoded with "surrogateescape", so that bad bytes spoil one document and not the file."""


class Encoding(NamedTuple):
    codec: str = "utf-8"
    bom: bytes = b""

    @property
    def complaint(self) -> str:
        return f"not {self.codec} text; if it is in another encoding, name that with --encoding"


def sample(file: IO[bytes]) -> bytes:
    """The first block that is more than ASCII, or else the first block."""
    first = block = file.read(BLOCK)
    for _ in range(_SEARCHED_BLOCKS):
        if not block.isascii():
            return block
        if not (block := file.read(BLOCK)):
            break
    return first


def detect(block: bytes, given: str | None) -> Encoding:
    codec = codecs.lookup(given or _guess(block)).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-be" if block.startswith("\ufeff".encode(f"{codec}-be")) else "-le"
    bom = "\ufeff".encode(codec, "ignore")
    encoding = Encoding(codec, bom if block.startswith(bom) else b"")
    if not given and codec in ("utf-8", "cp1252") and block.count(0) > 1 + len(block) / 4:
        raise InputError(encoding.complaint)
    return encoding


def _guess(block: bytes) -> str:
    if len(block) % 4096 == 0:  # cut from something longer, perhaps inside a character
        while not block[-2:].isascii():
            block = block[:-4]
    match = from_bytes(block, cp_isolation=_USUAL, preemptive_behaviour=False).best()
    return match.encoding if match else "utf-8"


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
