"""Write analyses in the formats that can be read back."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from metaphrase.corpus import concordance
from metaphrase.corpus.corrections import Corrected
from metaphrase.corpus.filled_row import SHEETS, filled_rows
from metaphrase.corpus.formats import jsonl
from metaphrase.corpus.formats.tables import table_writer
from metaphrase.corpus.jobs.job import Lines, lines_of
from metaphrase.corpus.results import read_results
from metaphrase.corpus.sources import file_source
from metaphrase.errors import InputError
from metaphrase.files.replacing import replacing
from metaphrase.records import Analysis

Convert = Callable[[Lines, IO[bytes]], None]
RESULT_KINDS = {f".{kind}": kind for kind in ("jsonl", "parquet", *SHEETS)} | {".ndjson": "jsonl", ".json": "jsonl"}


def write_results(analyses: Iterable[Analysis], path: str | Path) -> None:
    """Write what `metaphrase analyze -o` would: JSON Lines, Parquet, or a CSV, TSV or XLSX concordance."""
    path = Path(path)
    render, convert = result_format(_kind(path))
    lines = (render(_whole(analysis)).encode() for analysis in analyses)
    with replacing(path) as file:
        if convert is None:
            return file.writelines(lines)
        with TemporaryFile(dir=path.parent) as spool:
            spool.writelines(lines)
            convert(lines_of(spool), file)


def convert_results(source: Path, path: Path, encoding: str | None = None) -> None:
    """A concordance is copied row by row, so that it keeps its verdicts and its rejected rows."""
    analyses, kind = read_results(source, encoding), _kind(path)
    first = next(analyses, None)
    if not (isinstance(first, Corrected) and kind in SHEETS):
        return write_results(chain([first] if first else [], analyses), path)
    rows = [row.cells for row in filled_rows(file_source(source, encoding=encoding))]
    names = list(dict.fromkeys(chain.from_iterable(rows)))
    with replacing(path) as file:
        table_writer(kind)(names, ([row.get(name) for name in names] for row in rows), file)


def result_format(kind: str) -> tuple[Callable[..., str], Convert | None]:
    """What is kept of each analysis and, unless that is the output itself, how the output is made from it."""
    if kind == "jsonl":
        return _record, None
    if kind == "parquet":
        from metaphrase.corpus.formats import parquet

        return _record, lambda lines, file: parquet.write_records(lines(), file)
    return _concordance, partial(concordance.write, table_writer(kind))


def _kind(path: Path) -> str:
    if (kind := RESULT_KINDS.get(path.suffix.lower())) is None:
        raise InputError(f"{path}: results are written as {', '.join(RESULT_KINDS)}")
    return kind


def _whole(analysis: Analysis) -> Analysis:
    if isinstance(analysis, Corrected):
        raise InputError(
            "a concordance lacks the whole texts, so it makes no records: study it as it is, "
            "or copy it to CSV, TSV or XLSX with `metaphrase convert`"
        )
    return analysis


def _record(analysis: Analysis, *_: object) -> str:
    return jsonl.dumps(analysis.to_dict()) + "\n"


def _concordance(analysis: Analysis, *_: object) -> str:
    return concordance.render(analysis)
