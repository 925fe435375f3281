"""JSON Lines and JSON. A rewrite adds its field to the file's own text, so that nothing else changes."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from metaphrase.corpus.formats import nesting
from metaphrase.corpus.items import Item, plain, unused
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.files import limits
from metaphrase.files.decoding import has_bad_bytes
from metaphrase.files.header import SAMPLE_ROWS

# Legal in JSON, but some programs end a line at them, a terminal obeys them, or UTF-8 cannot hold them.
_RISKY = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_ONE_VALUE = re.compile(r"\s*(?:\[|\{[^\r\n]*(?<![}\s])(?<=[{\[,:])[ \t]*[\r\n])")
_STRING_OR_CLOSER = re.compile(r'"(?:[^"\\]++|\\.)*+"|(\})', re.DOTALL)
_NO_OBJECT = "not a JSON object"
_dumps = json.JSONEncoder(ensure_ascii=False).encode


class _Chunk(NamedTuple):
    """A line of JSON Lines, or a whole JSON file."""

    line: int
    text: str
    records: Sequence[Any] = ()
    objects: Sequence[dict[str, Any]] = ()
    """Every object at any depth, in the order of their closing braces."""
    problem: str | None = None


def dumps(value: Any) -> str:
    text = _dumps(value)
    return text if text.isascii() else _RISKY.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def is_one_value(source: Source) -> bool:
    """Whether the file is an array, or one object over several lines, and so not JSON Lines."""
    return _ONE_VALUE.match(source.beginning()) is not None


def read(source: Source, wanted: str | None) -> Iterator[Item]:
    chunks = _chunks(source)
    sample = list(islice(chunks, 1))
    if not any(
        isinstance(record, dict) and isinstance(record.get(wanted or "text"), str)
        for chunk in sample
        for record in chunk.records[:1]
    ):
        sample += islice(chunks, SAMPLE_ROWS)
    records = (record for chunk in sample for record in chunk.records if isinstance(record, dict))
    path = nesting.text_path(list(islice(records, SAMPLE_ROWS)), wanted)
    for chunk in chain(sample, chunks):
        yield from _items(source, chunk, path)


def objects(source: Source) -> Iterator[Item]:
    """An item for each object, whatever its fields."""
    for chunk in _chunks(source):
        if chunk.problem:
            yield Item(source, chunk.line, problem=chunk.problem)
        for record in chunk.records:
            is_object = isinstance(record, dict)
            yield Item(source, chunk.line, record) if is_object else Item(source, chunk.line, problem=_NO_OBJECT)


def write_lines(names: Sequence[str], table: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    file.writelines(_object(names, row) + b"\n" for row in table)


def write_array(names: Sequence[str], table: Iterable[Sequence[Any]], file: IO[bytes]) -> None:
    file.write(b"[")
    file.writelines((b",\n" if number else b"\n") + _object(names, row) for number, row in enumerate(table))
    file.write(b"\n]\n")


def _object(names: Sequence[str], row: Sequence[Any]) -> bytes:
    return dumps(plain(dict(zip(names, row, strict=True)))).encode()


def _chunks(source: Source) -> Iterator[_Chunk]:
    whole = is_one_value(source)
    lines = source.lines()
    if whole:
        held, size = list[str](), 0
        while size <= limits.WHOLE_BYTES and (line := next(lines, "")):
            held.append(line)
            size += len(line)
        if size > limits.WHOLE_BYTES:
            raise InputError(f"a JSON file is limited to {limits.WHOLE_BYTES:,} characters; JSON Lines is not")
        chunk = _parsed(source, 1, "".join(held), whole=True)
        if not chunk.problem:
            yield chunk
            return
        if not any(line.startswith("{") and line.rstrip().endswith("}") for line in held[-2:]):
            raise InputError(chunk.problem)
        lines = iter(held)  # JSON Lines with a bad first line
    for number, line in enumerate(lines, 1):
        yield _parsed(source, number, line, whole=False)


def _parsed(source: Source, line: int, text: str, whole: bool) -> _Chunk:
    def note(found: dict[str, Any]) -> dict[str, Any]:
        every.append(found)
        return found

    every: list[dict[str, Any]] = []
    if has_bad_bytes(text):
        return _Chunk(line, text, problem=source.encoding.complaint)
    if not text.strip():
        return _Chunk(line, text)
    try:
        value = json.loads(text.lstrip("\ufeff"), strict=False, object_hook=note)  # `cat` keeps each file's mark
    except (ValueError, RecursionError) as error:
        return _Chunk(line, text, problem=f"not valid JSON: {error if whole else getattr(error, 'msg', error)}")
    return _Chunk(line, text, value if whole and isinstance(value, list) else [value], every)


def _items(source: Source, chunk: _Chunk, path: str) -> Iterator[Item]:
    """An item for each text. Their `verbatim` texts add up to the chunk, and each ends where its field goes in."""
    text = chunk.text
    if len(chunk.objects) == 1 and isinstance(chunk.records[0], dict) and len(chunk.records) == 1:
        closers = [text.rindex("}")]
    else:
        closers = [found.start() for found in _STRING_OR_CLOSER.finditer(text) if found[1]] if chunk.objects else []
    closer_of = dict(zip(map(id, chunk.objects), closers, strict=True))
    items, done, line = list[Item](), 0, chunk.line
    for record in chunk.records:
        found = list(nesting.holders(record, path)) if isinstance(record, dict) else []
        if not found:
            items.append(Item(source, line, problem=f"no field {path!r}" if isinstance(record, dict) else _NO_OBJECT))
        for holder, cells in sorted(found, key=lambda pair: closer_of[id(pair[0])]):
            before = text[done : closer_of[id(holder)]].rstrip()
            done, line = done + len(before), line + before.count("\n")
            item = Item(source, line, cells, path, before, partial(_with_field, before, unused("literal", holder)))
            if not isinstance(cells[path], str | None):
                item.problem = f"the field {path!r} is not a string"
            items.append(item)
    if items:
        last, rest, splice = items[-1], text[done:], items[-1].splice
        last.verbatim, last.splice = last.verbatim + rest, lambda literal: splice(literal) + rest
    yield from items or [Item(source, line, verbatim=text, problem=chunk.problem)]


def _with_field(before: str, name: str, literal: str) -> str:
    return f"{before}, {dumps(name)}: {dumps(literal)}"
