"""Write a job's analyses in one of the result formats."""

from functools import partial
from pathlib import Path
from typing import IO

from metaphrase.corpus.formats import conllu
from metaphrase.corpus.jobs.job import Job, lines_of
from metaphrase.corpus.jobs.work import Render
from metaphrase.corpus.saving import Convert, result_format
from metaphrase.corpus.sources import TABLES
from metaphrase.display import terminal
from metaphrase.records import Analysis


def to_stream(job: Job, kind: str, stream: IO[bytes], color: bool = False) -> None:
    render, convert = _format(job, kind, color)
    if convert:
        with job.spool(render) as spool:
            convert(lines_of(spool), stream)
    else:
        for _, result in job.results(render):
            stream.write((result or "").encode())
            stream.flush()


def to_file(job: Job, kind: str, out: Path) -> None:
    render, convert = _format(job, kind, color=False)
    with job.journal(out, kind, render) as journal:
        if convert is None:
            return journal.publish()
        with journal.converting() as path, path.open("wb") as file:
            convert(lines_of(journal.file), file)


def _format(job: Job, kind: str, color: bool) -> tuple[Render, Convert | None]:
    """What is kept of each analysis and, unless that is the output itself, how the output is made from it."""
    if kind == "pretty":
        sources = job.corpus.sources
        return partial(_pretty, color, len(sources) > 1 or job.corpus.lines or sources[0].kind in TABLES), None
    if kind == "conllu":
        return conllu.render, None
    return result_format(kind)


def _pretty(color: bool, titled: bool, analysis: Analysis, *_: object) -> str:
    return terminal.render(analysis, color, titled)
