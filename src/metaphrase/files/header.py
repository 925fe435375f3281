"""Find a table's header: its first row, unless what stands above it is plainly a title."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import zip_longest
from typing import Any

from metaphrase.files.cells import Cells, filled, is_blank, key

SAMPLE_ROWS = 200
TEXT_NAME = re.compile(
    r"(?:text|sentence|paragraph|passage|body|content|review|tweet|post|comment|message|speech|transcript"
    r"|utterance|headline|title|summary|abstract|article|description|response|answer|quote|feedback)s?"
)
"""The usual names of a column of texts."""

_TITLE_ROWS = 30
_NUMBER = re.compile(r"[-+$€£]?\d[-+\d.,:/ TZ]*(?:%|[AaPp][Mm])?(?: (?:GMT|UTC)[-+\d:]*)?")
_YEAR = re.compile(r"(?:19|20)\d\d(?:\.0)?")
_NO_VALUE = frozenset({"na", "n/a", "#n/a", "nan", "null", "none", "-", "?", "."})
_REQUEST = re.compile(r"\s*(?:Q\d|(?:Please|Describe|Explain|Tell us|List|Briefly|In your)\b)")
_SURVEY_SUBLABELS = frozenset({"response", "open-ended response", "other (please specify)"})
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Header:
    labels: Cells
    """As the file has them; empty if it has no header."""
    names: list[str]
    """One for each column, all different."""
    titles: int
    """How many rows above it are not empty."""
    index: int | None
    """The index of its row."""
    body: int
    """The index of the first row of data."""
    named: bool = False
    """Whether it holds the names that were looked for, or a usual name for texts."""
    sure: bool = True
    """False if its row might be data."""

    def cells(self, row: Cells) -> dict[str, Any]:
        """A row by name. An empty cell under no label is only a margin."""
        return {
            name: cell
            for name, label, cell in zip_longest(self.names, self.labels, row[: len(self.names)], fillvalue="")
            if not (is_blank(label) and is_blank(cell))
        }

    def report(self, table: str, repeats: int) -> None:
        """Tell the user of each row that is not read as data, given how many repeat the header."""
        counts = {
            "above the table": self.titles,
            "of a survey tool's labels": 0 if self.index is None else self.body - self.index - 1,
            "repeating the header": repeats,
        }
        if left := [f"{count:,} row{'s' * (count > 1)} {kind}" for kind, count in counts.items() if count]:
            _log.warning("%s: left out %s", table, " and ".join(left))
        if not self.sure:
            _log.warning("%s: took the row '%.80s' for the header", table, ", ".join(self.names))


def find_header(rows: Sequence[Cells], wanted: Collection[str] = ()) -> Header:
    """The header among a table's first rows. `wanted` are names that it is known to hold."""
    counts = [filled(row) for row in rows]
    top = [index for index, count in enumerate(counts) if count][: _TITLE_ROWS + 1]
    if not top:
        return Header([], [], 0, None, 0)
    keys = set(map(key, wanted))
    found = next((at for at in top if keys and keys <= set(map(key, rows[at])) and _may_head(rows, counts, at)), None)
    index = _below_titles(rows, counts, top) if found is None else found
    row, titles = rows[index], top.index(index)
    named = found is not None or (not keys and _has_text_name(row))
    body = index + 1 + _survey_rows(row, rows[index + 1 : index + 3])
    is_header = True if found is not None or body > index + 1 else _is_header(row, rows[index + 1 :])
    if is_header is False:
        return Header([], _names([None] * max(map(len, rows[index:]))), titles, None, index)
    # A survey tool labels the further columns of one question in the row below.
    below = rows[index + 1] if body > index + 1 else []
    labels = [second if is_blank(first) else first for first, second in zip_longest(row, below[: len(row)])]
    return Header(row, _names(labels), titles, index, body, named, bool(is_header))


def _may_head(rows: Sequence[Cells], counts: list[int], index: int) -> bool:
    """False for a row in the midst of the data that happens to hold a wanted name."""
    if index == 0 or not counts[index - 1] or any(map(_is_import_row, rows[index + 1 : index + 2])):
        return True
    return all(counts[above] < counts[index] or _is_comment(rows[above]) for above in range(index))


def _below_titles(rows: Sequence[Cells], counts: list[int], top: list[int]) -> int:
    """The first row that is not plainly a title: much narrower than the table, or narrower and set apart from it."""
    usual = max(Counter(filter(None, counts)).items(), key=lambda pair: (pair[0] * pair[1], pair[0]))[0]
    start = 0
    for above, index in enumerate(top[1:], 1):
        if index > top[above - 1] + 1:  # an empty row lies between them
            narrower = all(counts[at] < min(usual, counts[index]) for at in top[:above])
            # In a table of one column, only a usual name shows that the row above it is a title.
            first = rows[top[0]]
            over_name = (
                above == 1 == counts[top[0]] and _has_text_name(rows[index]) and not any(map(_is_question, first))
            )
            if (
                (narrower or over_name)
                and not _has_text_name(first)
                and _is_header(rows[index], rows[index + 1 :]) is not False
            ):
                start = above
    for index, below in zip(top[start:], top[start + 1 :], strict=False):
        own, under = _extent(rows[index]), _extent(rows[below])
        width = max(usual, counts[below] if _is_header(rows[below], rows[below + 1 :]) else 0)
        # A table saved from a data frame has no label over its first column.
        lone = counts[index] == 1 < width and not (width == 2 and own[0] == under[1] == under[0] + 1)
        pair = counts[index] == 2 and own[1] - own[0] == 1 and own[0] <= under[0] and width > 3
        if not (lone or pair or (_is_comment(rows[index]) and counts[index] != usual)):
            return index
    return top[-1] if len(top) <= _TITLE_ROWS else top[0]


def _is_header(row: Cells, below: Sequence[Cells]) -> bool | None:
    """Whether a row is made of labels, or None if nothing tells."""
    columns = zip_longest(row, *(other for other in below[:_TITLE_ROWS] if other != row))
    pairs = [(first, [cell for cell in rest if _has_value(cell)]) for first, *rest in columns if _has_value(first)]
    over_numbers = [first for first, rest in pairs if sum(map(_is_number, rest)) > 0.8 * len(rest)]
    if not all(map(_is_number, over_numbers)):
        return not any(map(_is_statement, row)) or None
    if any(not _YEAR.fullmatch(str(first)) for first in over_numbers):
        return False
    # A column of groups repeats its values, and its label is none of them.
    in_groups = [first in rest for first, rest in pairs if len(set(rest)) < 0.7 * len(rest)]
    if statements := list(filter(_is_statement, row)):
        return None if in_groups and not any(in_groups) and not any(map(_ends_a_sentence, statements)) else False
    if _has_text_name(row):
        return not any(in_groups) or None
    return False if any(in_groups) else None


def _survey_rows(labels: Cells, below: Sequence[Cells]) -> int:
    """How many more header rows follow: Qualtrics spells out its labels, and SurveyMonkey names the kind of answer."""
    for count, row in enumerate(below, 1):
        if _is_import_row(row):
            return count
    for row in below[:1]:
        same = {key(a).replace(" ", "") for a in labels} & {key(b).replace(" ", "") for b in row}
        qualtrics = bool(same & {"startdate", "responseid"}) and list(row) != list(labels)
        return qualtrics or (bool(row) and is_blank(row[0]) and not _SURVEY_SUBLABELS.isdisjoint(map(key, row)))
    return 0


def _is_import_row(row: Cells) -> bool:
    return any(isinstance(cell, str) and re.match("""{["']ImportId["']""", cell) for cell in row[:3])


def _extent(row: Cells) -> tuple[int, int]:
    places = [at for at, cell in enumerate(row) if not is_blank(cell)]
    return places[0], places[-1]


def _is_comment(row: Cells) -> bool:
    return str(row[0]).startswith("# ")


def _has_text_name(row: Cells) -> bool:
    return any(isinstance(cell, str) and len(cell) < 40 and TEXT_NAME.fullmatch(key(cell)) for cell in row)


def _has_value(cell: Any) -> bool:
    return not is_blank(cell) and str(cell).strip().lower() not in _NO_VALUE


def _is_number(cell: Any) -> bool:
    """Dates and times count too."""
    if isinstance(cell, str):
        return len(cell) < 40 and _NUMBER.fullmatch(cell.strip()) is not None
    return isinstance(cell, int | float | date | time | timedelta)


def _is_question(cell: Any) -> bool:
    return isinstance(cell, str) and ("?" in cell or _REQUEST.match(cell) is not None)


def _is_statement(cell: Any) -> bool:
    """Whether a cell is too much like a sentence to be a label. A survey's labels are questions and requests."""
    if not isinstance(cell, str) or _is_question(cell):
        return False
    words = len(cell[:200].split())
    return words > 5 or (words > 1 and _ends_a_sentence(cell))


def _ends_a_sentence(cell: str) -> bool:
    return re.search(r"\w{3}[.!][\"'”’]?\s*$", cell[-20:]) is not None


def _names(labels: Cells) -> list[str]:
    names, seen = [], Counter[str]()
    for number, label in enumerate(labels, 1):
        name = f"column {number}" if is_blank(label) else str(label).strip()
        while seen[name]:
            seen[name] += 1
            name = f"{name}_{seen[name]}"
        seen[name] += 1
        names.append(name)
    return names
