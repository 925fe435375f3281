"""Run on Dask: batches go out a few ahead of the output and come back in order."""

import logging
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from metaphrase.corpus.jobs.signature import signature
from metaphrase.corpus.jobs.work import Engine, Failure, Outcome, Render, Task, outcomes
from metaphrase.errors import MetaphraseError
from metaphrase.extras import extra
from metaphrase.options import Options

with extra("dask", "--workers or --scheduler"):
    import dask
    import distributed

if TYPE_CHECKING:
    from metaphrase.analyzer import Analyzer

BATCH_CHARACTERS = 100_000
"""About a second of work: long against Dask's overhead, short against the wait for the last batch."""
AHEAD = 3
"""Batches in flight for each thread of the cluster. This bounds the memory."""

_QUIET = {"distributed.admin.tick.limit": "1h", "distributed.worker.profile.enabled": False}
_loading = threading.Lock()
_log = logging.getLogger(__name__)


@contextmanager
def engine(options: Options, render: Render, workers: int | None, scheduler: str | None) -> Iterator[Engine]:
    """An engine on the given scheduler, or on so many new processes of this machine."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    paths: dict[str, Any] = {"model": options.model, **options.files}
    options = replace(options, **{name: os.path.abspath(path) for name, path in paths.items() if path})
    job = pickle.dumps((options, signature(options), render))
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(_local_cluster(workers))
        try:
            client = stack.enter_context(distributed.Client(address, set_as_default=False, timeout=15))
        except (OSError, ValueError) as error:
            raise MetaphraseError(f"no Dask scheduler answers at {scheduler}: {error}") from error
        if not client.nthreads():
            _log.warning("waiting for a worker to join %s", scheduler)
        yield partial(_outcomes, client, job)


def _local_cluster(workers: int | None) -> "distributed.LocalCluster":
    with dask.config.set(_QUIET), _deaf_children():
        return distributed.LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            memory_limit=0,  # Dask would pause a worker over the model's memory, which it cannot free
            silence_logs=logging.CRITICAL,
        )


@contextmanager
def _deaf_children() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. Those started in the block ignore it, and this process ends them."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _outcomes(client: "distributed.Client", job: bytes, tasks: Iterable[Task]) -> Iterator[Outcome]:
    def submit(batch: list[Task]) -> "distributed.Future":
        # Pickled here, because Dask would search the users' data for its own keys and tasks.
        # Its default runs newer tasks in any order; ours are wanted oldest first.
        return client.submit(_work, job, pickle.dumps(batch), pure=False, fifo_timeout=0)

    def collect(batch: list[Task], future: "distributed.Future") -> list[Outcome]:
        try:
            return pickle.loads(future.result())
        except distributed.KilledWorker:  # Dask has tried several workers
            if len(batch) == 1:
                return [Failure("each worker that tried it died, perhaps for want of memory")]
            halves = batch[: len(batch) // 2], batch[len(batch) // 2 :]
            return [outcome for half in halves for outcome in collect(half, submit(half))]

    flying = deque[tuple[list[Task], Any]]()
    try:
        for batch in _batches(tasks):
            flying.append((batch, submit(batch)))
            while flying and len(flying) > AHEAD * sum(client.nthreads().values()):
                yield from collect(*flying.popleft())
        while flying:
            yield from collect(*flying.popleft())
    except MetaphraseError:
        raise
    except Exception as error:
        raise MetaphraseError(f"the Dask cluster failed: {error!r}") from error


def _batches(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    """The first are small, so that a short job is shared out too."""
    batch, size, wanted = [], 0, BATCH_CHARACTERS / 16
    for task in tasks:
        batch.append(task)
        size += 20 + len(task.document.text)
        if size >= wanted:
            yield batch
            batch, size, wanted = [], 0, min(1.2 * wanted, BATCH_CHARACTERS)
    if batch:
        yield batch


def _work(job: bytes, batch: bytes) -> bytes:
    with _loading:
        analyzer, render = _loaded(job)
    return pickle.dumps(list(outcomes(analyzer, render, pickle.loads(batch))))


@lru_cache(maxsize=2)
def _loaded(job: bytes) -> tuple["Analyzer", Render]:
    from metaphrase.analyzer import Analyzer

    options, expected, render = pickle.loads(job)
    if signature(options) != expected:
        raise MetaphraseError(
            "a worker has another version of metaphrase, NumPy, ONNX Runtime, tokenizers, the model or your files"
        )
    return Analyzer(options), render
