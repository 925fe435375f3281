"""A text cut into rows of one sentence each, which together hold every character."""

import re
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from metaphrase.text.markup import Prose
from metaphrase.text.segments import WIDEST_WRAP, segment

_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_SPACE = re.compile(r"\s+")


class Row(NamedTuple):
    start: int
    end: int
    breaks: int
    """The line ends before it: 0, 1, or 2 for more."""


class Layout:
    """Offsets are the original's, unless they are said to be the prose's."""

    def __init__(self, text: str) -> None:
        self.text, self.prose = text, Prose(text)
        self.sentences = [
            self.prose.span(found.starts[0], found.starts[-1] + len(found.words[-1]))
            for found in segment(self.prose.text)
        ]
        cuts = [(0, 2), *(self._cut(end, start) for (_, end), (start, _) in pairwise(self.sentences)), (len(text), 2)]
        self.rows = [Row(start, end, breaks) for (start, breaks), (end, _) in pairwise(cuts)]

    def _cut(self, end: int, start: int) -> tuple[int, int]:
        """Between two sentences there may be markup too. What closes goes with the first, as a rule."""
        if line_ends := list(_LINE_END.finditer(self.text, end, start)):
            return line_ends[-1].end(), min(2, len(line_ends))
        space = _SPACE.search(self.text, end, start)
        return space.end() if space else start, 0

    def rows_in(self, start: int, end: int) -> list[Row]:
        return self.rows[bisect_left(self.rows, (start,)) : bisect_left(self.rows, (end,))]

    def in_prose(self, offset: int) -> int:
        if self.prose.is_original:
            return offset
        return bisect_left(range(len(self.prose.text)), offset, key=lambda at: self.prose.span(at, at + 1)[0])

    def paragraph_starts(self, start: int, end: int) -> set[int]:
        """The rows of a stretch that follow an empty line, or a line that its writer ended before it was full."""
        width = max(map(len, _LINE_END.split(self.text[start:end])))

        def is_full(row: Row) -> bool:
            above = _LINE_END.split(self.text[max(0, row.start - 2 * WIDEST_WRAP) : row.start].rstrip())[-1]
            word = "".join(self.text[row.start : row.end].split(maxsplit=1)[:1])
            return len(above) <= width <= WIDEST_WRAP and len(above) + 1 + len(word) >= width

        return {row.start for row in self.rows_in(start, end) if row.breaks == 2 or (row.breaks and not is_full(row))}
