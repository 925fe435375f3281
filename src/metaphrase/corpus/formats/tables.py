"""The writers of flat tables."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import IO, Any

from metaphrase.corpus.formats import delimited, jsonl, workbook
from metaphrase.extras import extra

TableWriter = Callable[[Sequence[str], Iterable[Sequence[Any]], IO[bytes]], None]


def table_writer(kind: str) -> TableWriter:
    """A missing extra is reported here, before the work and not after it."""
    if kind == "parquet":
        from metaphrase.corpus.formats import parquet

        return parquet.write_table
    if kind == "xlsx":
        with extra("tables", "writing XLSX"):
            import xlsxwriter  # noqa: F401

        return workbook.write
    if kind in ("json", "jsonl"):
        return jsonl.write_array if kind == "json" else jsonl.write_lines
    return partial(delimited.write, "\t" if kind == "tsv" else ",")
