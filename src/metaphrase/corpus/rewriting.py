"""Give a job's input back, made literal: text as text, and a table with one more column."""

import json
import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO, Any

from metaphrase.corpus.earlier import MARKER
from metaphrase.corpus.formats import jsonl, sheet_xml
from metaphrase.corpus.formats.tables import table_writer
from metaphrase.corpus.formats.word import WordFile
from metaphrase.corpus.items import Item, unused
from metaphrase.corpus.jobs.job import Job, lines_of
from metaphrase.corpus.jobs.journal import Journal
from metaphrase.corpus.jobs.work import render_edits
from metaphrase.corpus.reading import Corpus, naming
from metaphrase.corpus.sources import TABLES, Source
from metaphrase.errors import InputError
from metaphrase.files.decoding import Encoding
from metaphrase.records import Edit, apply_edits

Edited = Iterable[tuple[Item, list[Edit] | None]]
Literals = Iterable[tuple[Item, str | None]]

_log = logging.getLogger(__name__)


def own_kind(source: Source) -> str:
    """The format in which a source is given back."""
    if source.kind == "jsonl":
        with suppress(InputError), naming(source):  # reading it will say what is wrong
            return "json" if source.place.lower().endswith(".json") or jsonl.is_one_value(source) else "jsonl"
    if source.kind == "xlsx" and source.place.lower().endswith(".xlsm"):
        return "xlsm"
    return source.kind if source.kind in TABLES or source.kind == "docx" else "text"


def place(source: Source) -> str:
    """A source's path in an output folder. What cannot be written in its own format gains an extension."""
    if source.kind == "pdf":
        return f"{source.place}.txt"
    return f"{source.place}.xlsx" if os.path.splitext(source.place)[1].lower() in (".xls", ".ods") else source.place


def to_stream(job: Job, kind: str, stream: IO[bytes]) -> None:
    _write(job.corpus, ((item, _edits(line or "null")) for item, line in job.results(render_edits)), kind, stream)


def to_file(job: Job, kind: str, out: Path) -> None:
    """The kind "folder" writes a file for each source."""
    for needed in set(map(own_kind, job.corpus.sources)) if kind == "folder" else {kind}:
        table_writer(needed)
    identity = job.identity("rewrite")
    if identity is None:  # a pipe cannot be read again
        with Journal(out, None) as journal:
            to_stream(job, kind, journal.file)
            return journal.publish()
    with job.journal(out, "rewrite", render_edits, gap="null\n") as journal, journal.converting() as path:
        results = zip(job.corpus, map(_edits, lines_of(journal.file)()), strict=False)
        if kind != "folder":
            with path.open("wb") as file:
                _write(job.corpus, results, kind, file)
        else:
            _write_folder(job.corpus, results, path, _lies_in_input(job.corpus, out))
        if job.identity("rewrite") != identity:
            raise InputError("the input changed during the run, so nothing was written")


def _edits(line: str | bytes) -> list[Edit] | None:
    edits = json.loads(line)
    return None if edits is None else [Edit(*edit) for edit in edits]


def _lies_in_input(corpus: Corpus, out: Path) -> bool:
    roots = {source.root.resolve() for source in corpus.sources if source.root}
    has_inputs = any(source.path and source.path.resolve().is_relative_to(out) for source in corpus.sources)
    return not roots.isdisjoint(out.parents) and not has_inputs


def _write_folder(corpus: Corpus, results: Edited, folder: Path, marked: bool) -> None:
    folder.mkdir()
    if marked:
        (folder / MARKER).write_text("These files are rewrites, which are not read with the folder around them.\n")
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


def _whole(results: Edited) -> Edited:
    """The results of one file. One that cannot be read has a single item, which is seen before a writer opens it."""
    rest = map(_readable, results)
    return chain(list(islice(rest, 1)), rest)


def _readable(result: tuple[Item, list[Edit] | None]) -> tuple[Item, list[Edit] | None]:
    if result[0].problem and not result[0].line:
        raise _Unreadable
    return result


def _write(corpus: Corpus, edited: Edited, kind: str, file: IO[bytes]) -> None:
    sources = corpus.sources
    own = all(own_kind(source) == kind for source in sources)
    alone = own and len(sources) == 1
    results = (
        (item, apply_edits(str(item.document.text), edits) if item.document and edits is not None else None)
        for item, edits in edited
    )
    if kind == "docx":
        sources[0].hold()
        edits = list(_of_whole_text(edited))
        WordFile(sources[0]).save(edits, file)
    elif alone and kind == "parquet":
        from metaphrase.corpus.formats import parquet

        sources[0].hold()
        parquet.write_back(sources[0], results, file)
    elif alone and kind in ("xlsx", "xlsm") and sheet_xml.can_write_back(sources[0]):
        sheet_xml.write_back(sources[0], results, file)
    elif (kind == "text" and not any(source.kind in TABLES for source in sources)) or (
        (alone and kind in ("csv", "tsv", "json")) or (own and kind == "jsonl")
    ):
        _splice(results, len(sources) == 1, file)
    elif kind == "text":
        for item, literal in results:
            if item.cells is not None or item.problem:
                file.write((" ".join((literal or "").splitlines()) + "\n").encode("utf-8", "replace"))
    else:
        _tabulate(corpus, results, kind, file)


def _of_whole_text(edited: Edited) -> Iterator[Edit]:
    """The edits of a text's lines, with offsets in the whole."""
    start = 0
    for item, edits in edited:
        yield from (replace(edit, start=start + edit.start, end=start + edit.end) for edit in edits or ())
        start += len(item.verbatim)


def _splice(results: Literals, alone: bool, file: IO[bytes]) -> None:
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


def _tabulate(corpus: Corpus, results: Literals, kind: str, file: IO[bytes]) -> None:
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
    if kind == "xlsx" and any(source.kind == "xlsx" for source in corpus.sources):
        _log.warning("the new workbook holds the rows' values alone; one XLSX file by itself comes back whole")
    table_writer(kind)([*names, unused("literal", names)], rows(), file)
