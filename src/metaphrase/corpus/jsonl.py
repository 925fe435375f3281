"""JSON Lines, and JSON files that hold a list of objects."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from metaphrase.corpus import columns, limits
from metaphrase.corpus.decoding import has_bad_bytes
from metaphrase.corpus.entries import Entry, unused
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError

# Legal in JSON, but some programs end a line at them, a terminal obeys them, or UTF-8 cannot hold them.
_RISKY = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_dumps = json.JSONEncoder(ensure_ascii=False).encode


def dumps(value: Any) -> str:
    text = _dumps(value)
    return text if text.isascii() else _RISKY.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def read(source: Source, wanted: str | None) -> Iterator[Entry]:
    entries = objects(source)
    sample = list(islice(entries, 1))
    if not (sample and (wanted or "text") in (sample[0].cells or ())):
        sample += islice(entries, columns.SAMPLE_ROWS)
    rows = [entry.cells for entry in sample if entry.cells]
    names = list(dict.fromkeys(chain(*rows)))
    column = columns.text_column(names, rows, wanted) if rows else wanted or "text"
    for entry in chain(sample, entries):
        if entry.cells is not None:
            entry.column = column
            entry.splice = partial(_with_literal, entry.verbatim, unused("literal", entry.cells))
            if column not in entry.cells:
                entry.problem = f"no field {column!r}"
            elif not isinstance(entry.cells[column], str | None):
                entry.problem = f"the field {column!r} is not a string"
        yield entry


def objects(source: Source) -> Iterator[Entry]:
    """An entry for each line, or for each item if the whole file is one JSON value."""
    lines = source.lines()
    first = next(lines, "")
    if first.strip() == "{" or first.lstrip().startswith("["):
        held, size = [first], len(first)
        while size <= limits.WHOLE_BYTES and (line := next(lines, "")):
            held.append(line)
            size += len(line)
        if size > limits.WHOLE_BYTES:
            raise InputError(f"a JSON array is limited to {limits.WHOLE_BYTES:,} characters; JSON Lines is not")
        try:
            value = json.loads("".join(held))
            lines = (dumps(item) + "\n" for item in (value if isinstance(value, list) else [value]))
        except (ValueError, RecursionError) as error:
            if first.strip() in ("[", "{"):
                raise InputError(f"not valid JSON: {error}") from error
            lines = iter(held)
    else:
        lines = chain([first], lines)
    for number, line in enumerate(lines, 1):
        entry = Entry(source, number, verbatim=line)
        if has_bad_bytes(line):
            entry.problem = source.encoding.complaint
        elif line.strip():
            try:
                value = json.loads(line.lstrip("\ufeff"), strict=False)  # files joined by `cat` keep their marks
                entry.cells, entry.problem = (value, None) if isinstance(value, dict) else (None, "not a JSON object")
            except (ValueError, RecursionError) as error:
                entry.problem = f"not valid JSON: {getattr(error, 'msg', error)}"
        yield entry


def _with_literal(line: str, name: str, literal: str) -> str:
    end = line.rindex("}")
    return f"{line[:end]}, {dumps(name)}: {dumps(literal)}{line[end:]}"
