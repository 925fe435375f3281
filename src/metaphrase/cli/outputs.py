"""Where `analyze` and `rewrite` write, and the guard that keeps them off their inputs."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from metaphrase.errors import InputError

if TYPE_CHECKING:
    from metaphrase.corpus.jobs.job import Job

BAD_DOCUMENTS = 3
"""The exit status of a run that finished, but without some documents."""


def output_path(job: "Job", out: str | None, inside: Sequence[str] = ()) -> Path | None:
    """The regular file or the folder to write, with links followed. None means that the output is a stream."""
    from metaphrase.corpus.jobs.journal import SUFFIXES

    if out is None or out == "-":
        if _identity(sys.stdout) in _inputs(job):
            raise InputError("standard output goes to a file that is also an input")
        return None
    path = Path(os.path.realpath(out))
    inputs = _inputs(job)
    for target in [out, *(f"{path}{suffix}" for suffix in SUFFIXES), *(path / name for name in inside)]:
        if _identity(target) in inputs:
            raise InputError(f"{target} is an input, and would be overwritten; give -o another name")
    if os.path.exists(out) and not (os.path.isfile(out) or os.path.isdir(out)):
        return None
    if path.is_dir() != bool(inside) and path.exists():
        raise InputError(f"{out} is {'not ' * bool(inside)}a folder")
    if not path.parent.is_dir():
        raise InputError(f"{out}: there is no folder {path.parent}")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{out} is read-only")
    return path


@contextmanager
def output_stream(out: str | None, kind: str) -> Iterator[IO[bytes]]:
    """Standard output, or a device or named pipe."""
    if out not in (None, "-"):
        with open(str(out), "wb") as file:
            yield file
    elif kind in ("xlsx", "parquet"):
        raise click.UsageError(f"{kind} is not text; name a file with -o")
    else:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()


def chosen_format(given: str | None, out: str | None, of_suffix: dict[str, str]) -> str | None:
    """The format that --format names or the output's extension implies; None if neither says."""
    suffix = Path(out or "").suffix.lower()
    implied = of_suffix.get(suffix)
    if suffix and not implied and (not given or suffix in (".gz", ".xz", ".bz2", ".zip", ".docx", ".pdf", ".xls")):
        raise click.UsageError(f"cannot write {suffix}; give -o one of {', '.join(of_suffix)}, or give --format")
    if given and implied and given != implied and suffix != ".txt" and (given, suffix) != ("jsonl", ".json"):
        raise click.UsageError(f"--format {given} does not fit the extension of {out}")
    return given or implied


def _inputs(job: "Job") -> set[tuple[int, int]]:
    options = job.options
    files: list[Any] = [*options.files.values(), *(source.path for source in job.corpus.sources)]
    if options.model and os.path.isdir(options.model):
        files += Path(options.model).iterdir()
    if job.corpus.sources[0].name == "standard input":
        files.append(sys.stdin)
    return {identity for file in files if file and (identity := _identity(file))}


def _identity(file: Any) -> tuple[int, int] | None:
    """The same for a regular file under any of its names."""
    with suppress(OSError, ValueError):
        status = os.stat(file.fileno() if hasattr(file, "fileno") else file)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None
