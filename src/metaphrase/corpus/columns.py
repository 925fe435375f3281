"""Find a table's header and its text column."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from metaphrase.errors import InputError

SAMPLE_ROWS = 200
_TITLE_ROWS = 30
_USUAL_NAME = re.compile(
    r"(?:.* )?(?:text|sentence|paragraph|passage|body|content|review|tweet|post|comment|message|speech|transcript"
    r"|utterance|headline|title|summary|abstract|article|description|response|answer|quote|feedback)s?"
)

Row = Sequence[Any]


def key(name: Any) -> str:
    """A column's name without its letter case, spacing and underscores."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().replace("_", " ").split())


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def filled(row: Row) -> int:
    return sum(not is_blank(cell) for cell in row)


@dataclass(frozen=True)
class Header:
    labels: Row
    """As the file has them; empty if it has no header."""
    names: list[str]
    """One for each column, all different."""
    body: int
    """The index of the first row below it."""
    sure: bool
    """Whether it holds a name that was looked for."""

    def cells(self, row: Row) -> dict[str, Any]:
        """A row by name. An empty cell under no label is only a margin."""
        return {
            name: cell
            for name, label, cell in zip_longest(self.names, self.labels, row[: len(self.names)], fillvalue="")
            if not (is_blank(label) and is_blank(cell))
        }


def find_header(rows: Sequence[Row], wanted: str | None) -> Header:
    """The header among a table's first rows. Titles and notes may stand above it."""
    counts = [filled(row) for row in rows]
    usual = max(Counter(filter(None, counts)).items(), key=lambda item: (item[0] * item[1], item[0]), default=(0, 0))[0]
    top = [index for index in range(min(len(rows), _TITLE_ROWS)) if counts[index]]
    for index in top:
        if _is_named(rows[index], wanted) and (counts[index] > usual / 2 or len(rows[index]) == 1 == index + 1):
            return _header(rows[index], len(rows[index]), index + 1, sure=True)
    # A table saved from a data frame has no label over its first column.
    wide = [i for i in top if counts[i] + (counts[i] > 0 and is_blank(rows[i][0])) >= usual]
    index = next((i for i in wide if i + 1 == len(rows) or counts[i + 1] or usual > 2), (wide or top or [0])[0])
    if not top or (wanted is None and any(map(_is_statement, rows[index]))):
        return _header([], max(map(len, rows), default=0), top[0] if usual == 1 else index, sure=False)
    return _header(rows[index], len(rows[index]), index + 1, sure=False)


def _is_named(row: Row, wanted: str | None) -> bool:
    if wanted is not None:
        return key(wanted) in map(key, row)
    names = [key(cell) for cell in row if isinstance(cell, str) and len(cell) < 40]
    usual = any(
        len(name.split()) < 4 and _USUAL_NAME.fullmatch(name) and not re.search("[,;|]", name) for name in names
    )
    return usual and not any(map(_is_statement, row)) and not any("\t" in str(cell) for cell in row)


def _is_statement(cell: Any) -> bool:
    """Whether a cell is too much like a sentence to be a label. A survey's labels are questions and requests."""
    if not isinstance(cell, str) or "?" in cell or re.match(r"\s*(?:Q\d|Please\b)", cell):
        return False
    words = len(cell.split())
    return words > 5 or (words > 1 and re.search(r"\w{3}[.!][\"'”’]?\s*$", cell[-20:]) is not None)


def _header(labels: Row, width: int, body: int, sure: bool) -> Header:
    names, seen = [], Counter[str]()
    for number, label in zip_longest(range(1, width + 1), labels):
        name = f"column {number}" if is_blank(label) else str(label).strip()
        while seen[name]:
            seen[name] += 1
            name = f"{name}_{seen[name]}"
        seen[name] += 1
        names.append(name)
    return Header(labels, names, body, sure)


def text_column(names: Sequence[str], rows: Sequence[dict[str, Any]], wanted: str | None) -> str:
    """The column that was asked for, or the one named "text", or the only one that holds prose."""
    if wanted is not None and wanted in names:
        return wanted
    if found := [name for name in names if key(name) == key(wanted or "text")]:
        return found[0]
    if wanted is not None:
        raise InputError(f"no column {wanted!r}; the columns are {_listed(names)}")
    texts = {name: [row[name] for row in rows if isinstance(row.get(name), str) and row[name]] for name in names}
    usual = [name for name in names if _USUAL_NAME.fullmatch(key(name))]
    prose = [name for name in names if _is_prose(texts[name], name in usual)]
    worded = [name for name in names if any(re.search(r"[^\W\d]", text) for text in texts[name])]
    empty = [name for name in usual if all(is_blank(row.get(name)) for row in rows)]
    candidates = prose or [name for name in usual if name in worded] or empty or worded
    if len(candidates) == 1:
        return candidates[0]
    raise InputError(f"which column holds the text? Give --text-column, one of {_listed(candidates or names)}")


def _is_prose(texts: list[str], usual_name: bool) -> bool:
    """Names of people and places have several words too, but few in lower case."""
    words = [word for text in texts for word in text[:500].split() if word[0].isalpha()]
    if usual_name:
        return len(words) > 1.5 * len(texts)
    lower = sum(word[0].islower() for word in words)
    return len(words) > 5 * len(texts) or (len(words) >= 2 * len(texts) and lower > len(words) / 3)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"{name!r:.60}" for name in names[:30]) + (", ..." if len(names) > 30 else "")
