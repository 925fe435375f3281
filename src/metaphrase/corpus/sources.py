"""Where documents come from: files, the files of folders, pipes and arguments."""

import bz2
import gzip
import io
import logging
import lzma
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any

from metaphrase.corpus.earlier import is_result
from metaphrase.errors import InputError
from metaphrase.files import decoding, limits

_SUFFIXES = {
    "text": ".txt .text",
    "markdown": ".md .markdown",
    "html": ".html .htm .xhtml",
    "subtitles": ".srt .vtt",
    "jsonl": ".jsonl .ndjson .json",
    "csv": ".csv",
    "tsv": ".tsv .tab",
    "xlsx": ".xlsx .xlsm .xls .ods",
    "parquet": ".parquet .pq",
    "docx": ".docx",
    "pdf": ".pdf",
}
KINDS = tuple(_SUFFIXES)
KIND_OF_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
UNREADABLE = dict.fromkeys(
    ("epub", "doc", "odt", "rtf", "pages", "ppt", "pptx"), "convert this one to DOCX or text"
) | {"zip": "unpack this one and name its folder"}
"""Formats that are refused by name, with what to do about each."""
TABLES = frozenset({"jsonl", "csv", "tsv", "xlsx", "parquet"})
UNPACKERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}

_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Source:
    name: str
    """For messages and ids."""
    kind: str
    open: Callable[[], IO[bytes]]
    given_encoding: str | None = None
    path: Path | None = None
    """Set for a regular file, which a later run can read again."""
    place: str = ""
    """Where its rewrite goes in an output folder."""
    meta: dict[str, str] = field(default_factory=dict)
    head: bytes | None = None
    """The first bytes of a pipe, which can be opened only once."""
    is_argument: bool = False
    root: Path | None = None
    """The folder that it was found under."""

    @cached_property
    def encoding(self) -> decoding.Encoding:
        if self.kind in ("xlsx", "parquet", "docx", "pdf"):
            return decoding.Encoding()
        block = self.head
        if block is None:
            with self.open() as file:
                block = decoding.sample(file)
        found = decoding.detect(block, self.given_encoding)
        if found.codec == "cp1252" and not self.given_encoding:
            _log.warning("%s: not UTF-8, so read as Windows-1252; --encoding names another", self.name)
        return found

    def beginning(self) -> str:
        """The first lines of a text, which can be seen without using up a pipe."""
        block = self.head
        if block is None:
            with self.open() as file:
                block = file.read(decoding.BLOCK)
        return block.removeprefix(self.encoding.bom).decode(self.encoding.codec, "ignore")

    def lines(self) -> Iterator[str]:
        encoding = self.encoding
        return decoding.lines(self.open(), encoding)

    def whole(self) -> bytes:
        with self.open() as file:
            data = file.read(limits.WHOLE_BYTES + 1)
        if len(data) > limits.WHOLE_BYTES:
            raise InputError(f"larger than the limit of {limits.WHOLE_BYTES:,} bytes for input that is read whole")
        return data

    def hold(self) -> None:
        """Keep a pipe's bytes, so that they can be read in any order and more than once."""
        if self.head is not None:
            self.open, self.head = partial(io.BytesIO, self.whole()), None


def argument_sources(texts: Sequence[str], kind: str | None = None) -> list[Source]:
    opened = (partial(io.BytesIO, text.encode("utf-8", "surrogateescape")) for text in texts)
    return [Source(f"-t {n}", kind or "text", data, "utf-8", is_argument=True) for n, data in enumerate(opened, 1)]


def pipe_source(stream: Any, name: str, kind: str | None = None, encoding: str | None = None) -> Source:
    pipe = _Pipe(getattr(stream, "raw", stream))
    kind = kind or ("jsonl" if _JSON_OBJECT.match(pipe.head) else "text")
    return Source(name, kind, partial(io.BufferedReader, pipe, decoding.BLOCK), encoding, head=pipe.head)


class _Pipe(io.RawIOBase):
    """A stream whose first bytes can be seen before it is read. They hold a whole character, not half of one."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self.head = stream.read(decoding.BLOCK)
        if not self.head[-1:].isascii():
            self.head += stream.read(decoding.BLOCK)
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._unread.readinto(buffer) or self._stream.readinto(buffer)

    def close(self) -> None:
        self._stream.close()
        super().close()


def file_source(path: Path, kind: str | None = None, encoding: str | None = None, root: Path | None = None) -> Source:
    """A file that was named, or one that was found under the folder `root`."""
    suffix = _unpacked(path).suffix.lower()[1:]
    kind = kind or _kind(path) or (suffix if suffix in UNREADABLE else None)
    if not path.is_file() and root is None:
        return pipe_source(path.open("rb", buffering=0), str(path), kind, encoding)
    inner = path.relative_to(root) if root else Path(path.name)
    folder = inner.parent.as_posix() if inner.parent.name else Path(os.path.abspath(path)).parent.name
    opener = partial(UNPACKERS.get(path.suffix.lower(), open), path, "rb")
    meta = {"file": path.name, "folder": folder}
    return Source(str(path), kind or "text", opener, encoding, path, str(_unpacked(inner)), meta, root=root)


def path_sources(paths: Sequence[str | Path], kind: str | None = None, encoding: str | None = None) -> list[Source]:
    """The named files and the readable files under the named folders, each folder's in order of name."""
    sources = []
    for path in map(Path, paths):
        if not path.is_dir():
            sources.append(file_source(path, kind, encoding))
            continue
        found, unknown, earlier = [], [], []
        for file in _walk(path, set()):
            if is_result(file):
                earlier.append(file.name)
            elif kind or _kind(file):
                found.append(file_source(file, kind, encoding, path))
            else:
                unknown.append(file.name)
        if earlier:
            _log.warning("%s: left out %d earlier result(s), such as %r", path, len(earlier), earlier[0])
        if not found:
            raise InputError(
                f"{path}: no input file with a known extension; --input-format reads every file as one format"
            )
        if unknown:
            _log.warning("%s: left out %d of unknown extension, such as %r", path, len(unknown), unknown[0])
        if len(paths) > 1:
            for source in found:
                source.place = os.path.join(Path(os.path.abspath(path)).name, source.place)
        sources += found
    return sources


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$", "__MACOSX")):  # hidden files, and what Office and macOS leave behind
            continue
        if not path.is_dir() or is_result(path):
            if path.is_file() or path.is_dir() or not path.exists():  # a broken link is reported when it is read
                yield path
        elif path.resolve() not in seen:
            yield from _walk(path, seen)


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in UNPACKERS else path


def _kind(path: Path) -> str | None:
    return KIND_OF_SUFFIX.get(_unpacked(path).suffix.lower())
