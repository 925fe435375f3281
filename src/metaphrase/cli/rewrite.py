"""`metaphrase rewrite`."""

import os
from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from metaphrase.cli.inputs import input_options, make_job
from metaphrase.cli.notes import reporting
from metaphrase.cli.outputs import BAD_DOCUMENTS, chosen_format, output_path, output_stream

if TYPE_CHECKING:
    from metaphrase.corpus.jobs.job import Job

_FORMATS = ("text", "jsonl", "json", "csv", "tsv", "parquet", "xlsx")
_OF_SUFFIX = {f".{kind}": kind for kind in _FORMATS[1:]} | {".ndjson": "jsonl"}
_OF_SUFFIX |= dict.fromkeys((".txt", ".md", ".markdown"), "text")


@click.command()
@click.option("-o", "--output", "out", metavar="OUT", help="Write to this file, or to this folder/. Resumes.")
@click.option("--format", "kind", type=click.Choice(_FORMATS), help="By default, the extension's or the input's.")
@input_options
def rewrite(out: str | None, kind: str | None, **given: Any) -> int:
    """Make texts literal, wherever that is safe.

    Text comes back as text, with no other byte changed. A table comes back with the column "literal", and a
    Word file with its formatting.

    \b
      metaphrase rewrite -t "Prices soared."
      metaphrase rewrite reviews.csv -o literal.csv
      metaphrase rewrite speeches/ -o literal/
    """
    from metaphrase.corpus import rewriting

    to_folder = out is not None and _is_folder(out, kind, given["files"])
    job = make_job(given, out)
    if to_folder and kind:
        raise click.UsageError("in an output folder each file keeps its format; leave out --format")
    kind = "folder" if to_folder else _format(job, kind, out)
    with reporting(job):
        if path := output_path(job, out, _places(job) if to_folder else ()):
            rewriting.to_file(job, kind, path)
        else:
            with output_stream(out, kind) as stream:
                rewriting.to_stream(job, kind, stream)
    return BAD_DOCUMENTS if job.failures else 0


def _is_folder(out: str, kind: str | None, files: tuple[str, ...]) -> bool:
    if out.endswith(("/", os.sep)) or os.path.isdir(out):
        return True
    several = len(files) > 1 or any(map(os.path.isdir, files))
    return several and not (kind or out == "-" or os.path.splitext(out)[1] or os.path.exists(out))


def _format(job: "Job", given: str | None, out: str | None) -> str:
    from metaphrase.corpus.rewriting import own_kind

    sources, suffix = job.corpus.sources, os.path.splitext(out or "")[1].lower()
    own = set(map(own_kind, sources))
    if suffix in (".docx", ".xlsm") and not given:
        if own == {suffix[1:]} and len(sources) == 1:
            return own.pop()
        raise click.UsageError(f"cannot write {suffix} but from one {suffix} file; for several, give -o a folder/")
    own = {{"docx": "text", "xlsm": "xlsx"}.get(kind, kind) for kind in own}
    # Text may go to a file of any name: .rst, .srt, .log.
    any_name = own == {"text"} and suffix not in _OF_SUFFIX
    if kind := chosen_format(given or ("text" if any_name else None), out, _OF_SUFFIX):
        return kind
    if own == {"json", "jsonl"}:
        return "jsonl"
    if len(own) > 1:
        raise click.UsageError("the inputs differ in format; give -o a folder/, or give --format")
    return "csv" if out in (None, "-") and own & {"xlsx", "parquet"} else own.pop()


def _places(job: "Job") -> list[str]:
    from metaphrase.corpus.rewriting import place

    if not all(source.path for source in job.corpus.sources):
        raise click.UsageError("only files and folders can be rewritten into a folder")
    places = Counter(map(place, job.corpus.sources))
    if twice := [name for name, count in places.items() if count > 1]:
        raise click.UsageError(f"two inputs would be written to {twice[0]}; name the folder that holds both")
    return list(places)
