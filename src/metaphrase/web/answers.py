"""The JSON of each answer, made lazily. An empty piece marks a place where the work can be stopped."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from pydantic_core import to_json

from metaphrase.analyzer import Analyzer
from metaphrase.records import Document
from metaphrase.web import limits
from metaphrase.web.layout import Layout
from metaphrase.web.parts import analyze_in_parts, joined

_json = partial(to_json, inf_nan_mode="null")  # a number such as 1e999 in `meta` is read as infinite


def result(work: Callable[[], Any]) -> Iterator[bytes]:
    yield _json(work())


def lines(values: Iterable[Any]) -> Iterator[bytes]:
    return (_json(value) + b"\n" for value in values)


def record(analyzer: Analyzer, document: Document) -> Iterator[bytes]:
    if not isinstance(document.text, str) or len(document.text) <= limits.SHORT_BYTES:
        yield _json(analyzer.analyze(document).to_dict())
        return
    parts = []
    for part in analyze_in_parts(analyzer, document, Layout(document.text)):
        parts.append(part)
        yield b""
    yield _json(joined(parts).to_dict())


def records(analyzer: Analyzer, documents: list[Document]) -> Iterator[bytes]:
    yield b"["
    for number, group in enumerate(_groups(documents)):
        yield b"," if number else b""
        if len(group) == 1:
            yield from record(analyzer, group[0])
        else:
            yield b",".join(_json(analysis.to_dict()) for analysis in analyzer.analyze_many(group))
    yield b"]"


def _groups(documents: list[Document]) -> list[list[Document]]:
    """Runs of short documents that are analyzed together. A long one stands alone."""
    groups: list[list[Document]] = []
    size = 0
    for document in documents:
        size += len(document.text)
        if not groups or size > limits.SHORT_BYTES:
            groups.append([])
            size = len(document.text)
        groups[-1].append(document)
    return groups
