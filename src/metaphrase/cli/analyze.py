"""`metaphrase analyze`."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from metaphrase.cli.inputs import input_options, make_job
from metaphrase.cli.notes import reporting
from metaphrase.cli.outputs import BAD_DOCUMENTS, chosen_format, output_path, output_stream
from metaphrase.errors import InputError

if TYPE_CHECKING:
    from metaphrase.corpus.sources import Source

_FORMATS = ("pretty", "jsonl", "csv", "tsv", "conllu", "parquet", "xlsx")
_OF_SUFFIX = {f".{kind}": kind for kind in _FORMATS[1:]} | {".ndjson": "jsonl", ".json": "jsonl", ".txt": "pretty"}


@click.command()
@click.option("-o", "--output", "out", metavar="OUT", help="Write here, in the format of the extension. Resumes.")
@click.option("--format", "kind", type=click.Choice(_FORMATS), help="By default, pretty on standard output.")
@input_options
def analyze(out: str | None, kind: str | None, **given: Any) -> int:
    """Find and explain the metaphors and idioms in texts.

    Reads text, Markdown, HTML, subtitles, CSV, TSV, XLSX, JSON, Parquet, DOCX and PDF files, folders of them, or
    standard input. CSV, TSV and XLSX output is a concordance, with a row for each finding.

    \b
      metaphrase analyze -t "Prices soared."
      metaphrase analyze speeches/ -o results.jsonl
    """
    from metaphrase.corpus import analyzing

    kind = chosen_format(kind, out, _OF_SUFFIX) or ("pretty" if out in (None, "-") else "jsonl")
    job = make_job(given, out)
    if not job.corpus.text_column:
        _refuse_results(job.corpus.sources)
    with reporting(job):
        if path := output_path(job, out):
            analyzing.to_file(job, kind, path)
        else:
            with output_stream(out, kind) as stream:
                color = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
                analyzing.to_stream(job, kind, stream, color)
    return BAD_DOCUMENTS if job.failures else 0


def _refuse_results(sources: Sequence["Source"]) -> None:
    """A record's findings would pass for the user's columns, and be repeated on every row of a concordance."""
    from metaphrase.corpus.earlier import is_record, is_result
    from metaphrase.corpus.reading import naming

    for source in sources:
        if source.root is not None or source.kind not in ("jsonl", "parquet"):
            continue
        with suppress(InputError), naming(source):  # the job reports a file that cannot be read
            if is_record(source.beginning().encode()) if source.kind == "jsonl" else is_result(Path(source.name)):
                raise click.UsageError(
                    f"{source.name} holds results, not texts: `metaphrase convert` writes them in another format, "
                    "and --text-column text analyzes their texts again"
                )
