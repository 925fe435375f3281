"""Parquet: tables of texts, and results with the JSON record's nesting."""

import dataclasses
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, Any, get_args, get_origin, get_type_hints

from metaphrase.corpus import columns
from metaphrase.corpus.formats import jsonl
from metaphrase.corpus.formats.office import parsing
from metaphrase.corpus.items import Item, as_text
from metaphrase.corpus.sources import Source
from metaphrase.extras import extra
from metaphrase.records import Analysis

with extra("tables", "Parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_AS_JSON = ("meta", "settings")
"""Their keys and types differ from run to run and from row to row, which a Parquet column cannot."""
_GROUP_CHARACTERS = 500_000


def read(source: Source, wanted: str | None) -> Iterator[Item]:
    sample = list(islice(rows(source), columns.SAMPLE_ROWS))
    column = columns.text_column(list(sample[0]), sample, wanted) if sample else ""
    return (Item(source, number, cells, column) for number, cells in enumerate(rows(source), 1))


def rows(source: Source) -> Iterator[dict[str, Any]]:
    source.hold()
    with parsing("Parquet"), source.open() as file:
        for batch in pq.ParquetFile(file, buffer_size=1 << 16, pre_buffer=False).iter_batches(64, use_threads=False):
            yield from batch.to_pylist()


def records(source: Source) -> Iterator[dict[str, Any]]:
    for row in rows(source):
        with parsing("Parquet"):
            yield row | {name: json.loads(row[name]) for name in _AS_JSON if isinstance(row.get(name), str)}


def write_records(lines: Iterable[bytes], file: IO[bytes]) -> None:
    """Write the records of a JSON Lines file."""
    records = (json.loads(line) for line in lines)
    flat = (record | {name: jsonl.dumps(record[name]) for name in _AS_JSON} for record in records)
    _write(pa.schema(_arrow_type(Analysis)), flat, file)


def write_table(names: Sequence[str], table: Iterable[Sequence[Any]], file: IO[bytes], like: Source | None) -> None:
    """Columns have the types that they have in the Parquet file `like`; the others are text."""
    types = {}
    if like:
        with like.open() as original:
            types = {field.name: field.type for field in pq.read_schema(original)}
    named = (zip(names, row, strict=True) for row in table)
    typed = ({name: cell if name in types or cell is None else as_text(cell) for name, cell in row} for row in named)
    _write(pa.schema((name, types.get(name, pa.string())) for name in names), typed, file)


def _write(schema: "pa.Schema", table: Iterable[dict[str, Any]], file: IO[bytes]) -> None:
    with pq.ParquetWriter(file, schema, compression="zstd") as writer:
        for group in _groups(table):
            try:
                batch = pa.RecordBatch.from_pylist(group, schema)
            except UnicodeEncodeError:  # half an emoji, as cut-off tweets have
                batch = pa.RecordBatch.from_pylist(_encodable(group), schema)
            writer.write_batch(batch)


def _groups(table: Iterable[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    group, size = [], 0
    for row in table:
        group.append(row)
        size += sum(len(cell) if isinstance(cell, str) else 8 for cell in row.values())
        if size > _GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


def _encodable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _encodable(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_encodable, value))
    return value.encode("utf-8", "replace").decode() if isinstance(value, str) else value


def _arrow_type(hint: Any) -> "pa.DataType":
    """Derived from the records' own annotations, so that a new field needs no change here."""
    if dataclasses.is_dataclass(hint):
        return pa.struct([(name, _arrow_type(inner)) for name, inner in get_type_hints(hint).items()])
    if get_origin(hint) is tuple:
        return pa.list_(_arrow_type(get_args(hint)[0]))
    if type(None) in get_args(hint):
        return _arrow_type(get_args(hint)[0])
    return {int: pa.int64(), float: pa.float64(), bool: pa.bool_()}.get(hint, pa.string())
