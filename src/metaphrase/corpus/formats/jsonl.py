"""JSON Lines, and JSON files that hold a list of objects."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from metaphrase.corpus import columns
from metaphrase.corpus.items import Item, unused
from metaphrase.corpus.sources import Source
from metaphrase.errors import InputError
from metaphrase.files import limits
from metaphrase.files.decoding import has_bad_bytes

# Legal in JSON, but some programs end a line at them, a terminal obeys them, or UTF-8 cannot hold them.
_RISKY = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_dumps = json.JSONEncoder(ensure_ascii=False).encode


def dumps(value: Any) -> str:
    text = _dumps(value)
    return text if text.isascii() else _RISKY.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def read(source: Source, wanted: str | None) -> Iterator[Item]:
    items = objects(source)
    sample = list(islice(items, 1))
    if not (sample and (wanted or "text") in (sample[0].cells or ())):
        sample += islice(items, columns.SAMPLE_ROWS)
    rows = [item.cells for item in sample if item.cells]
    names = list(dict.fromkeys(chain(*rows)))
    column = columns.text_column(names, rows, wanted) if rows else wanted or "text"
    for item in chain(sample, items):
        if item.cells is not None:
            item.column = column
            item.splice = partial(_with_literal, item.verbatim, unused("literal", item.cells))
            if column not in item.cells:
                item.problem = f"no field {column!r}"
            elif not isinstance(item.cells[column], str | None):
                item.problem = f"the field {column!r} is not a string"
        yield item


def objects(source: Source) -> Iterator[Item]:
    """An item for each line, or for each item if the whole file is one JSON value."""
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
        item = Item(source, number, verbatim=line)
        if has_bad_bytes(line):
            item.problem = source.encoding.complaint
        elif line.strip():
            try:
                value = json.loads(line.lstrip("\ufeff"), strict=False)  # files joined by `cat` keep their marks
                item.cells, item.problem = (value, None) if isinstance(value, dict) else (None, "not a JSON object")
            except (ValueError, RecursionError) as error:
                item.problem = f"not valid JSON: {getattr(error, 'msg', error)}"
        yield item


def _with_literal(line: str, name: str, literal: str) -> str:
    end = line.rindex("}")
    return f"{line[:end]}, {dumps(name)}: {dumps(literal)}{line[end:]}"
