"""Read back what `metaphrase analyze` wrote."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from metaphrase.corpus import corrections
from metaphrase.corpus.concordance_row import check_format
from metaphrase.corpus.filled_row import SHEETS, filled_rows
from metaphrase.corpus.formats import jsonl
from metaphrase.corpus.items import Item
from metaphrase.corpus.reading import naming
from metaphrase.corpus.sources import Source, file_source
from metaphrase.errors import InputError
from metaphrase.records import Analysis


def read_results(path: str | Path, encoding: str | None = None) -> Iterator[Analysis]:
    """The analyses in a JSON Lines or Parquet file, lazily, or in a CSV, TSV or XLSX concordance.

    A concordance gives its corrections and leaves out its rejected rows. It holds less than a record: the text has
    only the sentences with a finding, at their offsets among white space, and there are no edits or alternatives.
    """
    path = Path(path)
    if path.suffix == ".partial":
        raise InputError(f"{path}: an unfinished output; run the same command again to finish it")
    try:
        source = file_source(path, encoding=encoding)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    return _read(source)


def _read(source: Source) -> Iterator[Analysis]:
    with naming(source):
        if source.kind == "parquet":
            from metaphrase.corpus.formats import parquet

            yield from _records((f"row {number}", record) for number, record in enumerate(parquet.records(source), 1))
        elif source.kind == "jsonl":
            yield from _records(_lines(jsonl.objects(source)))
        elif source.kind in SHEETS:
            yield from corrections.analyses(filled_rows(source))
        else:
            raise InputError("results are read from .jsonl, .parquet, .csv, .tsv or .xlsx, as `analyze -o` writes them")


def _lines(items: Iterable[Item]) -> Iterator[tuple[str, dict[str, Any]]]:
    for item in items:
        if item.problem:
            raise InputError(f"line {item.line}: {item.problem}")
        if item.cells is not None:
            yield f"line {item.line}", item.cells


def _records(records: Iterable[tuple[str, dict[str, Any]]]) -> Iterator[Analysis]:
    from pydantic import TypeAdapter, ValidationError

    validate = TypeAdapter(Analysis).validate_python
    for place, record in records:
        check_format(record.get("format"))
        try:
            analysis = validate(record)
        except ValidationError as error:
            first = error.errors()[0]
            problem = f"{'.'.join(map(str, first['loc']))}: {first['msg'].lower()}"
            raise InputError(f"{place} is not a result of `metaphrase analyze` ({problem})") from error
        for found in analysis.figures(worn=True):
            if not (0 <= found.start <= found.end and analysis.text[found.start : found.end] == found.text):
                raise InputError(f"{place}: {found.text!r:.40} does not stand at its offsets in the text")
        if any("worn" not in found for found in (*record["metaphors"], *record["idioms"])):
            analysis = replace(analysis, settings=corrections.without_worn(analysis.settings))
        yield analysis
