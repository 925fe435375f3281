"""Fields of nested JSON, named by dotted paths. A path that leads through a list names a field of each element."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from metaphrase.corpus.columns import text_column
from metaphrase.files import limits
from metaphrase.files.header import SAMPLE_ROWS

Record = dict[str, Any]


def text_path(records: Sequence[Record], wanted: str | None) -> str:
    """The path of the text. A nested field, such as the author's profile, gives way to a longer one at the top."""
    leaves = [leaf for record in records for leaf in _leaves(record, "", 0)]
    sizes = Counter[str]()
    for path, value in leaves:
        sizes[path] += len(value.split()) if isinstance(value, str) else 0
    top = {name for record in records for name in record}
    longest = max((size for path, size in sizes.items() if path in top), default=0)
    rows = [{path: value} for path, value in leaves if wanted or path in top or sizes[path] >= longest]
    return text_column(rows, wanted)


def holders(record: Record, path: str, depth: int = 0) -> Iterator[tuple[Record, Record]]:
    """For each value at the path: the record or the list's element that holds it, and the fields around it by path."""
    if path in record:
        yield record, record
        return
    for name, value in record.items():
        if path.startswith(f"{name}.") and depth < limits.NESTING:
            others = {other: field for other, field in record.items() if other != name}
            for inner in _objects(value):
                for holder, cells in holders(inner, path[len(name) + 1 :], depth + 1):
                    named = {f"{name}.{field}": cell for field, cell in cells.items()}
                    yield record if holder is value else holder, others | named


def _leaves(record: Record, prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        inner = _objects(value) if depth < limits.NESTING else []
        for each in islice(inner, SAMPLE_ROWS):
            yield from _leaves(each, f"{prefix}{name}.", depth + 1)
        if not inner:
            yield prefix + name, value


def _objects(value: Any) -> list[Record]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]
