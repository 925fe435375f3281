"""Give a job's input back, made literal: text as text, and a table with one more column."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from metaphrase.corpus.formats import jsonl
from metaphrase.corpus.formats.tables import table_writer
from metaphrase.corpus.items import Item, unused
from metaphrase.corpus.jobs.job import Job, Results, lines_of
from metaphrase.corpus.jobs.journal import Journal
from metaphrase.corpus.reading import Corpus
from metaphrase.corpus.sources import KIND_OF_SUFFIX, TABLES, Source
from metaphrase.errors import InputError
from metaphrase.files.decoding import Encoding
from metaphrase.records import Analysis, Syntax


def own_kind(source: Source) -> str:
    """The format in which a source is given back."""
    return source.kind if source.kind in TABLES else "text"


def place(source: Source) -> str:
    """A source's path in an output folder. What cannot be written in its own format gains an extension."""
    suffix = os.path.splitext(source.place)[1].lower()
    if source.kind in ("docx", "pdf"):
        return f"{source.place}.txt"
    return f"{source.place}.xlsx" if KIND_OF_SUFFIX.get(suffix) == "xlsx" and suffix != ".xlsx" else source.place


def to_stream(job: Job, kind: str, stream: IO[bytes]) -> None:
    results = ((item, line and json.loads(line)) for item, line in job.results(_literal))
    _write(job.corpus, results, kind, stream)


def to_file(job: Job, kind: str, out: Path) -> None:
    """The kind "folder" writes a file for each source."""
    for needed in set(map(own_kind, job.corpus.sources)) if kind == "folder" else {kind}:
        table_writer(needed)
    identity = job.identity("rewrite")
    if identity is None:  # a pipe cannot be read again
        with Journal(out, None) as journal:
            to_stream(job, kind, journal.file)
            return journal.publish()
    with job.journal(out, "rewrite", _literal, gap="null\n") as journal, journal.converting() as path:
        results = zip(job.corpus, map(json.loads, lines_of(journal.file)()), strict=False)
        if kind != "folder":
            with path.open("wb") as file:
                _write(job.corpus, results, kind, file)
        else:
            _write_folder(job.corpus, results, path)
        if job.identity("rewrite") != identity:
            raise InputError("the input changed during the run, so nothing was written")


def _literal(analysis: Analysis, _: list[Syntax]) -> str:
    return jsonl.dumps(analysis.literal) + "\n"


def _write_folder(corpus: Corpus, results: Results, folder: Path) -> None:
    folder.mkdir()
    for source, group in groupby(results, key=lambda result: result[0].source):
        path = folder / place(source)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("wb") as file:
                _write(replace(corpus, sources=[source]), _whole(group), own_kind(source), file)
        except _Unreadable:
            path.unlink()


class _Unreadable(Exception):
    """The run has reported this file, and no part of it may pass for the whole."""


def _whole(results: Results) -> Results:
    for item, literal in results:
        if item.problem and not item.line:
            raise _Unreadable
        yield item, literal


def _write(corpus: Corpus, results: Results, kind: str, file: IO[bytes]) -> None:
    sources = corpus.sources
    spliced = kind in ("text", "jsonl") or (kind in ("csv", "tsv") and len(sources) == 1)
    if spliced and all(own_kind(source) == kind for source in sources):
        _splice(results, len(sources) == 1, file)
    elif kind == "text":
        for item, literal in results:
            if item.cells is not None or item.problem:
                file.write((" ".join((literal or "").splitlines()) + "\n").encode("utf-8", "replace"))
    else:
        _tabulate(corpus, results, kind, file)


def _splice(results: Results, alone: bool, file: IO[bytes]) -> None:
    """One file keeps its encoding, its mark and its line ends. Several are joined in UTF-8."""
    source, encoding, last = None, Encoding(), "\n"
    for item, literal in results:
        text = item.verbatim if literal is None else item.splice(literal)
        if item.source is not source:
            source = item.source
            if alone:
                encoding = source.encoding
                file.write(encoding.bom)
            elif last not in "\r\n":
                text = "\n" + text
        try:
            file.write(text.encode(encoding.codec, "surrogateescape"))
        except UnicodeEncodeError:  # a letter that the file's code page lacks
            file.write(text.encode(encoding.codec, "backslashreplace"))
        file.flush()
        last = text[-1:] or last
    if source and source.is_argument:
        file.write(b"\n")


def _tabulate(corpus: Corpus, results: Results, kind: str, file: IO[bytes]) -> None:
    several = len(corpus.sources) > 1

    def cells(item: Item) -> dict[str, Any]:
        return {**item.source.meta, **(item.cells or {})} if several else item.cells or {}

    def rows() -> Iterator[list[Any]]:
        for item, literal in results:
            if item.cells is not None:
                yield [*map(cells(item).get, names), literal]

    for source in corpus.sources:
        source.hold()
    names: dict[str, None] = {}
    with suppress(InputError):  # the second pass raises it, in its place
        for item in corpus:
            names |= dict.fromkeys(cells(item))
    write = table_writer(kind, None if several else corpus.sources[0])
    write([*names, unused("literal", names)], rows(), file)
