"""Analyze a stream of items, so that one document that fails does not take the others with it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from metaphrase.corpus.formats import jsonl
from metaphrase.corpus.items import Item, Mask
from metaphrase.errors import MetaphraseError
from metaphrase.records import Analysis, Document, Syntax, apply_edits

if TYPE_CHECKING:
    from metaphrase.analyzer import Analyzer

Render = Callable[[Analysis, list[Syntax], int], str]
"""Turns a result and its document's number into what is kept of it. On a cluster it runs on the worker."""


class Task(NamedTuple):
    document: Document
    mask: Mask | None
    number: int


class Done(NamedTuple):
    rendered: str
    skipped: int


class Failure(NamedTuple):
    reason: str


Outcome = Done | Failure
Engine = Callable[[Iterable[Task]], Iterator[Outcome]]


def render_edits(analysis: Analysis, *_: object) -> str:
    """All that a rewrite keeps. With this, the rest of the analysis is not computed."""
    return jsonl.dumps([[edit.start, edit.end, edit.text] for edit in analysis.edits]) + "\n"


def outcomes(analyzer: "Analyzer", render: Render, tasks: Iterable[Task]) -> Iterator[Outcome]:
    """One outcome for each task, in order."""
    unread, pending = iter(tasks), deque[Task]()
    parse = partial(analyzer.parse_many, edits_only=render is render_edits)

    def documents() -> Iterator[Document]:
        for task in unread:
            pending.append(task)
            yield _masked(task)

    while True:
        try:
            for analysis, syntax in parse(documents()):
                outcome = _done(render, analysis, syntax, pending[0])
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
                [(analysis, syntax)] = parse([_masked(task)])
                yield _done(render, analysis, syntax, task)
            except Exception as error:
                yield Failure(str(error) if isinstance(error, MetaphraseError) else f"the analysis failed: {error!r}")


def _masked(task: Task) -> Document:
    return replace(task.document, text=task.mask.shown) if task.mask else task.document


def _done(render: Render, analysis: Analysis, syntax: list[Syntax], task: Task) -> Done:
    if task.mask:
        text = str(task.document.text)
        analysis = replace(
            analysis,
            text=text,
            literal=apply_edits(text, analysis.edits),
            metaphors=tuple(replace(found, text=text[found.start : found.end]) for found in analysis.metaphors),
            idioms=tuple(replace(found, text=text[found.start : found.end]) for found in analysis.idioms),
            skipped=analysis.skipped + task.mask.skipped,
        )
    return Done(render(analysis, syntax, task.number), analysis.skipped)


def paired(items: Iterable[Item], engine: Engine, numbers: Iterator[int]) -> Iterator[tuple[Item, Done | None]]:
    """Each item with its result. An error in reading is raised after the results of all that came before it."""
    waiting, errors = deque[Item](), list[Exception]()

    def tasks() -> Iterator[Task]:
        try:
            for item in items:
                waiting.append(item)
                # An item without a document goes through as an empty one: a run of them must not pile up here.
                yield (
                    Task(item.document, item.mask, next(numbers)) if item.document else Task(Document("", ""), None, 0)
                )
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
