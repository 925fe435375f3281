"""What `analyze` and `rewrite` share: the options that say what to read, and how to work on it."""

import glob
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from metaphrase.cli.options import analyzer_options
from metaphrase.options import Options

if TYPE_CHECKING:
    from metaphrase.corpus.jobs.job import Job

_KINDS = ("text", "markdown", "html", "subtitles", "jsonl", "csv", "tsv", "xlsx", "parquet", "docx", "pdf")


def _known_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        "a".encode(name or "ascii")
    except (LookupError, ValueError) as error:
        raise click.BadParameter(f"{name!r} is not a text encoding") from error
    return name


def _existing(context: click.Context, parameter: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    """Patterns are expanded here, because Windows' shells leave that to the program."""
    paths = []
    for name in names:
        paths += (
            [name] if os.path.exists(name) else sorted(glob.glob(os.path.expanduser(name), recursive=True)) or [name]
        )
    check = click.Path(exists=True, allow_dash=True)
    return tuple(str(check.convert(path, parameter, context)) for path in paths)


_PARAMETERS: list[Callable[..., Any]] = [
    click.argument("files", nargs=-1, callback=_existing, metavar="[FILE|FOLDER]..."),
    click.option("-t", "--text", "texts", multiple=True, help="A text, in place of files or standard input."),
    click.option("--lines", is_flag=True, help="Each line of a text is a document."),
    click.option("--text-column", metavar="NAME", help="The column or field that holds the text."),
    click.option("--input-format", type=click.Choice(_KINDS), help="By default, taken from each file's extension."),
    click.option("--encoding", callback=_known_encoding, metavar="NAME", help="For text that is not read right."),
    analyzer_options,
    click.option("--workers", type=click.IntRange(1), metavar="N", help="Work in N processes on this machine."),
    click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address."),
    click.option("--progress/--no-progress", default=None, help="By default, a terminal gets a progress bar."),
]


def input_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def make_job(given: dict[str, Any], out: str | None) -> "Job":
    """The job that the shared options describe."""
    from metaphrase.corpus.jobs.job import Job
    from metaphrase.corpus.reading import Corpus
    from metaphrase.corpus.sources import argument_sources, path_sources, pipe_source

    files, texts, kind, encoding = (given.pop(name) for name in ("files", "texts", "input_format", "encoding"))
    workers, scheduler, progress = (given.pop(name) for name in ("workers", "scheduler", "progress"))
    lines, text_column = given.pop("lines"), given.pop("text_column")
    if files and texts:
        raise click.UsageError("give either files or -t, not both")
    if workers and scheduler:
        raise click.UsageError("give either --workers or --scheduler, not both")
    if "-" in files and len(files) > 1:
        raise click.UsageError("standard input (-) cannot be read together with files")
    if (workers or scheduler) and click.get_current_context().get_parameter_source(
        "threads"
    ) is ParameterSource.DEFAULT:
        given["threads"] = 1
    options = Options(**given)
    if texts:
        sources = argument_sources(texts, kind)
    elif files and files != ("-",):
        sources = path_sources(files, kind, encoding)
    elif sys.stdin is None:
        raise click.UsageError("standard input is closed; give a file or -t")
    else:
        if sys.stdin.isatty():
            click.echo("Type or paste a text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
        sources = [pipe_source(sys.stdin.buffer, "standard input", kind, encoding)]
    if progress is None:
        progress = sys.stderr.isatty() and not texts and not (out in (None, "-") and sys.stdout.isatty())
    return Job(Corpus(sources, lines, text_column), options, workers, scheduler, progress)
