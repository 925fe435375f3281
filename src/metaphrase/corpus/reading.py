"""From sources to documents with their ids and metadata."""

import lzma
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from metaphrase.corpus.formats import delimited, jsonl, prose, workbook
from metaphrase.corpus.items import Item, as_text, plain
from metaphrase.corpus.sources import TABLES, UNREADABLE, Source, path_sources
from metaphrase.errors import InputError
from metaphrase.files.cells import is_blank
from metaphrase.limits import DOCUMENT_CHARACTERS
from metaphrase.records import Document


@dataclass(frozen=True)
class Corpus:
    """The items of some sources, in order. Each pass reads them anew."""

    sources: Sequence[Source]
    lines: bool = False
    text_column: str | None = None

    def __iter__(self) -> Iterator[Item]:
        """A file that cannot be read is an error if it is the only one, and otherwise one bad item."""
        for source in self.sources:
            try:
                with naming(source):
                    yield from self._items(source)
            except InputError as error:
                if len(self.sources) == 1:
                    raise
                yield Item(source, problem=str(error).removeprefix(f"{source.name}: "))

    def _items(self, source: Source) -> Iterator[Item]:
        number = 0
        for item in self._read(source):
            number += item.cells is not None or item.problem is not None
            if item.cells is not None and item.problem is None:
                try:
                    item.document = self._document(item, item.cells, number)
                except InputError as error:
                    item.problem = str(error)
            yield item

    def _read(self, source: Source) -> Iterator[Item]:
        if source.kind in UNREADABLE:
            raise InputError(f"{source.kind.upper()} files cannot be read; {UNREADABLE[source.kind]}")
        if source.kind == "parquet":
            from metaphrase.corpus.formats import parquet

            return parquet.read(source, self.text_column)
        if source.kind in TABLES:
            return {"jsonl": jsonl.read, "xlsx": workbook.read}.get(source.kind, delimited.read)(
                source, self.text_column
            )
        return prose.read(source, self.lines)

    def _document(self, item: Item, cells: dict, number: int) -> Document:
        source, several = item.source, len(self.sources) > 1
        text = as_text(cells.get(item.column))
        if len(text) > DOCUMENT_CHARACTERS:
            raise InputError(f"the text has {len(text):,} characters; the limit is {DOCUMENT_CHARACTERS:,}")
        meta = {name: plain(value) for name, value in cells.items() if name != item.column}
        if not item.line:
            identifier = source.name.removeprefix("-t ") if source.path or several else "1"
        else:
            identifier = f"{source.name}:{number}" if several else str(number)
            ids = {name.lower(): value for name, value in meta.items() if not is_blank(value)}
            beside_text = f"{item.column.rpartition('.')[0]}.id".lower()
            identifier = as_text(ids.get("id", ids.get(beside_text, identifier)))
        if several or source.kind not in TABLES:
            meta |= {name: value for name, value in source.meta.items() if name not in meta}
        return Document(text, identifier, meta)


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Put the file's name before whatever goes wrong in reading it."""
    try:
        yield
    except (InputError, OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{source.name}: {getattr(error, 'strerror', None) or error}") from error


def read_documents(
    *paths: str | Path, lines: bool = False, text_column: str | None = None, encoding: str | None = None
) -> Iterator[Document]:
    """The documents of files and folders, lazily, for `Analyzer.analyze_many`. A bad one raises `InputError`."""
    for item in Corpus(path_sources(paths, encoding=encoding), lines, text_column):
        if item.problem:
            raise InputError(f"{item.place}: {item.problem}")
        if item.document:
            yield item.document
