"""Parquet: tables of texts, and results with the JSON record's nesting."""

import dataclasses
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, Any, get_args, get_origin, get_type_hints

from metaphrase.corpus.columns import text_column
from metaphrase.corpus.formats import jsonl
from metaphrase.corpus.formats.binary import parsing
from metaphrase.corpus.items import Item, as_text, unused
from metaphrase.corpus.sources import Source
from metaphrase.extras import extra
from metaphrase.files.header import SAMPLE_ROWS
from metaphrase.records import Analysis

with extra("tables", "Parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_AS_JSON = ("meta", "settings")
"""Their keys and types differ from run to run and from row to row, which a Parquet column cannot."""
_GROUP_CHARACTERS = 500_000
_GROUP_ROWS = 4096


def read(source: Source, wanted: str | None) -> Iterator[Item]:
    column = text_column(list(islice(rows(source), SAMPLE_ROWS)), wanted)
    return (Item(source, number, cells, column) for number, cells in enumerate(rows(source), 1))


def rows(source: Source) -> Iterator[dict[str, Any]]:
    source.hold()
    with parsing("Parquet"), source.open() as file:
        table = pq.ParquetFile(file, buffer_size=1 << 16, pre_buffer=False)
        described = (table.schema_arrow.pandas_metadata or {}).get("columns", [])
        types = {column.get("field_name"): str(column.get("numpy_type")) for column in described}
        for batch in table.iter_batches(64, use_threads=False):
            names = batch.schema.names
            columns = [_values(column, types.get(name, "")) for name, column in zip(names, batch.columns, strict=True)]
            yield from (dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True))


def _values(column: "pa.Array", pandas_type: str) -> list[Any]:
    if pandas_type.startswith("period["):  # stored as ordinals
        from pandas import Period

        frequency = pandas_type[len("period[") : -1]
        return [None if n is None else str(Period(ordinal=n, freq=frequency)) for n in column.to_pylist()]
    try:
        return column.to_pylist()
    except OverflowError:  # a date past the year 9999, which Python cannot hold
        if len(column) == 1:
            return [str(column.to_numpy(zero_copy_only=False)[0])]
        return [_values(column.slice(at, 1), pandas_type)[0] for at in range(len(column))]


def records(source: Source) -> Iterator[dict[str, Any]]:
    for row in rows(source):
        with parsing("Parquet"):
            yield row | {name: json.loads(row[name]) for name in _AS_JSON if isinstance(row.get(name), str)}


def write_records(lines: Iterable[bytes], file: IO[bytes]) -> None:
    """Write the records of a JSON Lines file."""
    records = (json.loads(line) for line in lines)
    flat = (record | {name: jsonl.dumps(record[name]) for name in _AS_JSON} for record in records)
    _write(pa.schema(_arrow_type(Analysis)), flat, file)


def write_table(names: Sequence[str], table: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    """Every column is text."""
    texts = (
        {name: None if cell is None else as_text(cell) for name, cell in zip(names, row, strict=True)} for row in table
    )
    _write(pa.schema((name, pa.string()) for name in names), texts, file)


def write_back(source: Source, literals: Iterable[tuple[Item, str | None]], file: IO[bytes]) -> None:
    """The file's own columns, with their types and what pandas noted of them, and one more."""
    texts = (_encodable(literal) for _, literal in literals)
    with source.open() as original:
        with parsing("Parquet"):
            table = pq.ParquetFile(original, buffer_size=1 << 16, pre_buffer=False)
        added = pa.field(unused("literal", table.schema_arrow.names), pa.string())
        with pq.ParquetWriter(file, table.schema_arrow.append(added), compression="zstd") as writer:
            for batch in table.iter_batches(_GROUP_ROWS, use_threads=False):
                writer.write_batch(batch.append_column(added, pa.array(list(islice(texts, len(batch))), pa.string())))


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
