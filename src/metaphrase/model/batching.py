"""Run a function over the sentences of a stream of documents: in batches, on threads, in order, in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import TypeVar

from metaphrase.model.reader import Unread

D = TypeVar("D")
R = TypeVar("R")

ROUND_TOKENS = 32_768
"""Sentences are sorted by length within a round. The first rounds are smaller, so that a first result comes soon."""
TASK_TOKENS = 4_096
SMALLEST_TASK = 96


def run(
    documents: Iterable[tuple[D, list[Unread]]], work: Callable[[list[Unread]], Sequence[R]], threads: int
) -> Iterator[tuple[D, list[R]]]:
    """Each document with a result for each of its sentences. An error in the stream is raised in its place."""
    pool = ThreadPoolExecutor(threads, "metaphrase")  # starts a thread only when a task needs one
    pending: deque[Iterator[tuple[D, list[R]]]] = deque()

    def start(batch: list[tuple[D, list[Unread]]]) -> Iterator[tuple[D, list[R]]]:
        sentences = [sentence for _, found in batch for sentence in found]
        tasks = _tasks(sentences, threads)
        inputs = [[sentences[index] for index in task] for task in tasks]
        parallel = threads > 1 and len(tasks) > 1
        results = map(Future.result, [pool.submit(work, part) for part in inputs]) if parallel else map(work, inputs)
        return _regrouped(batch, tasks, results)

    try:
        for item in _rounds(documents):
            if isinstance(item, Exception):
                yield from chain(*pending)
                raise item
            # The threads work on one round while the next is read and segmented.
            pending.append(start(item))
            if len(pending) > 1 or threads == 1:
                yield from pending.popleft()
        yield from chain(*pending)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _rounds(documents: Iterable[tuple[D, list[Unread]]]) -> Iterator[list[tuple[D, list[Unread]]] | Exception]:
    batch, size, wanted = [], 0, 256
    try:
        for document in documents:
            batch.append(document)
            size += 4 + sum(len(sentence.segment.words) for sentence in document[1])
            if size >= wanted:
                yield batch
                batch, size, wanted = [], 0, min(4 * wanted, ROUND_TOKENS)
    except Exception as error:
        yield batch
        yield error
    else:
        yield batch


def _tasks(sentences: list[Unread], threads: int) -> list[list[int]]:
    lengths = [len(sentence.segment.words) for sentence in sentences]
    wanted = min(TASK_TOKENS, max(SMALLEST_TASK, sum(lengths) / threads))
    tasks: list[list[int]] = []
    size = wanted
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if size >= wanted:
            tasks.append([])
            size = 0
        tasks[-1].append(index)
        size += lengths[index]
    return tasks


def _regrouped(
    batch: list[tuple[D, list[Unread]]], tasks: list[list[int]], results: Iterable[Sequence[R]]
) -> Iterator[tuple[D, list[R]]]:
    by_index = dict(zip(chain(*tasks), chain.from_iterable(results), strict=True))
    ordered = (by_index[index] for index in range(len(by_index)))
    for document, sentences in batch:
        yield document, [next(ordered) for _ in sentences]
