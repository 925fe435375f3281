"""The reader of CSV and TSV, for inputs, concordances and users' lexicons."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from metaphrase.files import limits
from metaphrase.files.cells import filled
from metaphrase.files.header import SAMPLE_ROWS, Header, find_header

_SAMPLE_CHARACTERS = 1_000_000
_DECLARATION = re.compile(r'"?sep=([,;\t|])"?\s*')


@dataclass(slots=True)
class Row:
    line: int
    raw: str
    """As the file has it, with its line end."""
    cells: list[str]
    well_quoted: bool = True
    is_header: bool = False
    named: dict[str, Any] | None = None
    """For a row of data, its cells by name."""
    problem: str | None = None


class Table:
    """The rows of a file, once, with whichever separator it uses. A note counts those that are not read as data."""

    def __init__(self, name: str, lines: Iterator[str], wanted: Collection[str] = (), tabs: bool = False) -> None:
        """`wanted` are names that the header is known to hold, and `tabs` says that the file is called a TSV file."""
        csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
        self._name, self._lines, self._wanted, self._sample = name, lines, wanted, _sample(lines)
        self._declared = _DECLARATION.fullmatch(self._sample[0]) if self._sample else None
        self._spaced = False
        self.separator = self._declared[1] if self._declared else max("\t,;|" if tabs else ",;\t|", key=self._merit)
        self.header = self._parsed(self.separator)[1]
        labels = self.header.labels
        if len(labels) > 1 and labels[0][:1] != " " and all(label[:1] == " " for label in labels[1:]):
            self._spaced = True
            self.header = self._parsed(self.separator)[1]

    def __iter__(self) -> Iterator[Row]:
        header, width, repeats = self.header, len(self.header.names), 0
        for index, row in enumerate(self._rows(chain(self._sample, self._lines), self.separator)):
            row.is_header = index == header.index
            if index < header.body or not filled(row.cells):
                pass
            elif row.cells == header.labels:
                repeats += 1
            elif width == 1:  # nothing needs quoting where there is nothing to separate
                row.named = header.cells([row.raw.rstrip("\r\n")] if len(row.cells) > 1 else row.cells)
            elif not row.well_quoted and len(row.cells) != width:
                row.problem = "a quotation mark is not closed"
            elif filled(row.cells[width:]):
                row.problem = f"more cells than the header's {width}; is a {self.separator!r} outside quotes?"
            else:
                row.named = header.cells(row.cells)
            yield row
        header.report(self._name, repeats)

    def _parsed(self, separator: str) -> tuple[list[Row], Header]:
        rows = list(islice(self._rows(self._sample, separator), SAMPLE_ROWS))
        return rows, find_header([row.cells for row in rows], self._wanted)

    def _merit(self, separator: str) -> tuple:
        """How much the sample looks like a table with this separator."""
        rows, header = self._parsed(separator)
        width = len(header.names)
        body = [row for row in rows[header.body :] if row.cells]
        even = sum(len(row.cells) == width and row.well_quoted for row in body) / max(1, len(body))
        # Sentences have commas, but with a space after them.
        sure = header.named or (bool(header.labels) and header.sure)
        labelled = sure or (header.labels and not re.search(r"[.!?]\W*$", header.labels[-1][-9:]))
        prose = width > 1 and not labelled and all(cell[:1] == " " for row in body for cell in row.cells[1:])
        is_table = width > 1 and not prose and (even > 0.5 or sure)
        return header.named and not header.titles, is_table, even, not prose, -header.titles, width

    def _rows(self, lines: Iterable[str], separator: str) -> Iterator[Row]:
        """Where quotation marks do not pair up, as in a TSV file that quotes nothing, one line is one row."""
        unread, again, taken = iter(lines), deque[str](), list[str]()

        def feed() -> Iterator[str]:
            while line := (again.popleft() if again else next(unread, "")):
                taken.append(line)
                yield line

        number = 1
        if self._declared:
            yield Row(number, next(unread), [])
            number += 1
        while True:
            try:
                for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=self._spaced, strict=True):
                    if separator == "\t" and len(taken) > 1 and _are_whole_rows(taken, len(cells)):
                        break
                    yield Row(number, "".join(taken), cells)
                    number += len(taken)
                    taken.clear()
                else:
                    return
            except csv.Error:
                pass
            yield Row(number, taken[0], taken[0].rstrip("\r\n").split(separator), well_quoted=False)
            number += 1
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _are_whole_rows(lines: list[str], width: int) -> bool:
    """Whether the lines that quotation marks would join each have all their tabs, so that the marks are only text."""
    return width > 1 and all(line.count("\t") == width - 1 for line in lines if line.strip())


def _sample(lines: Iterator[str]) -> list[str]:
    sample, size = list[str](), 0
    while len(sample) < 5 * SAMPLE_ROWS and (size < _SAMPLE_CHARACTERS or len(sample) < 5):
        if not (line := next(lines, "")):
            break
        sample.append(line)
        size += len(line)
    return sample
