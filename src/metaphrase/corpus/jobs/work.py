"""Analyze a stream of items, so that one document that fails does not take the others with it."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

from metaphrase.corpus.items import Item
from metaphrase.errors import MetaphraseError
from metaphrase.records import Analysis, Document, Syntax, apply_edits

if TYPE_CHECKING:
    from metaphrase.analyzer import Analyzer

Render = Callable[[Analysis, list[Syntax]], str]
"""Turns a result into what is kept of it. It runs where the analysis does, which on a cluster is the worker."""


class Task(NamedTuple):
    document: Document
    hidden: list[tuple[int, int]]


class Failure(NamedTuple):
    reason: str


Outcome = str | Failure
Engine = Callable[[Iterable[Task]], Iterator[Outcome]]


def outcomes(analyzer: "Analyzer", render: Render, tasks: Iterable[Task]) -> Iterator[Outcome]:
    """One outcome for each task, in order."""
    unread, pending = iter(tasks), deque[Task]()

    def documents() -> Iterator[Document]:
        for task in unread:
            pending.append(task)
            yield _masked(task)

    while True:
        try:
            for analysis, syntax in analyzer.parse_many(documents()):
                outcome = render(_unmasked(analysis, pending[0]), syntax)
                pending.popleft()
                yield outcome
            return
        except Exception:
            if not pending:
                raise
        # A batch fails as a whole, so only trying each of its documents alone tells which is at fault.
        while pending:
            task = pending.popleft()
            try:
                [(analysis, syntax)] = analyzer.parse_many([_masked(task)])
                yield render(_unmasked(analysis, task), syntax)
            except Exception as error:
                yield Failure(str(error) if isinstance(error, MetaphraseError) else f"the analysis failed: {error!r}")


def _masked(task: Task) -> Document:
    """The document with white space in place of its code, so that offsets hold."""
    if not task.hidden:
        return task.document
    text = str(task.document.text)
    bounds = [0, *chain(*task.hidden), len(text)]
    parts = [text[start:end] for start, end in pairwise(bounds)]
    parts[1::2] = [re.sub(r"\S", " ", part) for part in parts[1::2]]
    return replace(task.document, text="".join(parts))


def _unmasked(analysis: Analysis, task: Task) -> Analysis:
    if not task.hidden:
        return analysis
    text = str(task.document.text)
    return replace(analysis, text=text, literal=apply_edits(text, analysis.edits))


def paired(items: Iterable[Item], engine: Engine) -> Iterator[tuple[Item, str | None]]:
    """Each item with its result. An error in reading is raised after the results of all that came before it."""
    waiting, errors = deque[Item](), list[Exception]()

    def tasks() -> Iterator[Task]:
        try:
            for item in items:
                waiting.append(item)
                # An item without a document goes through as an empty one: a run of them must not pile up here.
                yield Task(item.document, item.hidden) if item.document else Task(Document("", ""), [])
        except Exception as error:
            errors.append(error)

    for outcome in engine(tasks()):
        item = waiting.popleft()
        if isinstance(outcome, Failure):
            item.problem = item.problem or outcome.reason
            yield item, None
        else:
            yield item, outcome if item.document else None
    if errors:
        raise errors[0]
