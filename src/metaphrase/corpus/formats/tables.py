"""The writers of flat tables."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import IO, Any

from metaphrase.corpus.formats import delimited, jsonl, workbook
from metaphrase.corpus.items import plain
from metaphrase.corpus.sources import Source
from metaphrase.extras import extra

TableWriter = Callable[[Sequence[str], Iterable[Sequence[Any]], IO[bytes]], None]


def table_writer(kind: str, original: Source | None = None) -> TableWriter:
    """A missing extra is reported here, before the work and not after it."""
    if kind == "parquet":
        from metaphrase.corpus.formats import parquet

        return partial(parquet.write_table, like=original if original and original.kind == "parquet" else None)
    if kind == "xlsx":
        with extra("tables", "writing XLSX"):
            import xlsxwriter  # noqa: F401

        return workbook.write
    return _write_objects if kind == "jsonl" else partial(delimited.write, "\t" if kind == "tsv" else ",")


def _write_objects(names: Sequence[str], table: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    file.writelines((jsonl.dumps(plain(dict(zip(names, row, strict=True)))) + "\n").encode() for row in table)
