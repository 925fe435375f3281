"""A run over a corpus, from the first item to the finished output."""

import hashlib
import logging
import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import IO

from metaphrase.corpus.items import Item
from metaphrase.corpus.jobs.journal import Journal
from metaphrase.corpus.jobs.signature import signature
from metaphrase.corpus.jobs.work import Engine, Render, outcomes, paired
from metaphrase.corpus.reading import Corpus
from metaphrase.corpus.sources import TABLES
from metaphrase.errors import MetaphraseError
from metaphrase.options import Options

Results = Iterable[tuple[Item, str | None]]
Lines = Callable[[], Iterator[bytes]]
"""Gives what was kept of the results, from the start, each time it is called."""

_log = logging.getLogger(__name__)


@dataclass
class Job:
    corpus: Corpus
    options: Options
    workers: int | None = None
    scheduler: str | None = None
    progress: bool = False
    failures: int = 0
    """Bad documents so far. Each is reported on the log."""
    skipped: int = 0
    """Words of code and of other languages so far."""

    def results(self, render: Render, skip: int = 0) -> Results:
        """Each item after the first `skip`, with its result if it has one."""
        items, numbers = iter(self.corpus), count(1)
        with self._bar() as advance:
            for item in islice(items, skip):
                advance(item)
                if item.document:
                    next(numbers)
            with self._engine(render) as engine:
                for item, done in paired(items, engine, numbers):
                    if item.problem:
                        self.failures += 1
                        _log.error("%s: %s", item.place, item.problem)
                    advance(item)
                    self.skipped += done.skipped if done else 0
                    yield item, done.rendered if done else None

    @contextmanager
    def journal(self, out: Path, purpose: str, render: Render, gap: str = "") -> Iterator[Journal]:
        """A journal that holds every result, those of an unfinished run too, and `gap` for each item without one."""
        identity = self.identity(purpose)
        with _writing(out), Journal(out, identity) as journal:
            self.failures, self.skipped = journal.failures, journal.skipped
            for item, result in self.results(render, journal.items):
                journal.skipped = self.skipped
                journal.append((gap if result is None else result).encode(), item.problem is not None)
            yield journal

    @contextmanager
    def spool(self, render: Render) -> Iterator[IO[bytes]]:
        """A temporary file that holds every result."""
        with tempfile.TemporaryFile() as file:
            file.writelines(result.encode() for _, result in self.results(render) if result)
            yield file

    def identity(self, purpose: str) -> str | None:
        """Changes with the files and the settings; None if the input is not all files."""
        corpus = self.corpus
        if not all(source.path for source in corpus.sources):
            return None
        digest = hashlib.sha256(repr([purpose, signature(self.options), corpus.lines, corpus.text_column]).encode())
        for source in corpus.sources:
            digest.update(repr([source.name, source.kind, source.given_encoding, source.meta]).encode())
            with suppress(OSError):
                status = os.stat(source.name)
                digest.update(repr([status.st_size, status.st_mtime_ns]).encode())
        return digest.hexdigest()

    def _engine(self, render: Render) -> AbstractContextManager[Engine]:
        if self.scheduler or (self.workers or 1) > 1:
            from metaphrase.corpus.jobs import cluster

            return cluster.engine(self.options, render, self.workers, self.scheduler)
        from metaphrase.analyzer import Analyzer

        return nullcontext(partial(outcomes, Analyzer(self.options), render))

    @contextmanager
    def _bar(self) -> Iterator[Callable[[Item], object]]:
        if not self.progress:
            yield lambda item: None
            return
        from tqdm import tqdm

        def count_documents() -> None:
            """Beside the work, so that the first result does not wait for it."""
            with suppress(Exception):  # the run itself meets the same error and reports it
                rows = [source for source in sources if source.kind in TABLES or self.corpus.lines]
                corpus = Corpus(rows, self.corpus.lines, self.corpus.text_column)
                bar.total = len(sources) - len(rows) + sum(map(_counts, corpus))

        sources = self.corpus.sources
        with tqdm(unit=" documents", file=sys.stderr, delay=0.5, smoothing=0.05) as bar:
            if all(source.path for source in sources):
                threading.Thread(target=count_documents, daemon=True).start()
            yield lambda item: bar.update(_counts(item))


def _counts(item: Item) -> bool:
    return bool(item.document or item.problem)


def lines_of(file: IO[bytes]) -> Lines:
    def lines() -> Iterator[bytes]:
        file.seek(0)
        return iter(file)

    return lines


@contextmanager
def _writing(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        resumable = os.path.exists(f"{out}.checkpoint")
        advice = "; the same command will go on from here" if resumable else ""
        raise MetaphraseError(f"{out}: {error.strerror or error}{advice}") from error
