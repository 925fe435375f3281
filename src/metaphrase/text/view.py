"""A text with some spans swapped for what a reader sees there, and the way back to the original's offsets."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from metaphrase.records import Edit

Span = tuple[int, int]

_PART = re.compile(r"\w+|\W")


class Swap(NamedTuple):
    start: int
    end: int
    shown: str = ""
    stays: bool = True
    """A tag stays when the words around it are replaced. An entity or a ligature goes with its word."""
    depth: int = 0
    """1 if it opens an emphasis or an element, and -1 if it closes one."""


class View:
    def __init__(self, original: str, swaps: list[Swap]) -> None:
        """The swaps are in order and do not overlap. Without any, `text` is the original object."""
        self.swaps = swaps
        self._starts, self._ends = list[int](), list[int]()
        parts, done, size = [], 0, 0
        for swap in swaps:
            parts += [original[done : swap.start], swap.shown]
            self._starts.append(size := size + swap.start - done)
            self._ends.append(size := size + len(swap.shown))
            done = swap.end
        self.text = "".join([*parts, original[done:]]) if swaps else original

    def offset(self, at: int) -> int:
        """Where an offset of the original lies in `text`."""
        return at - self._shift(bisect_right(self.swaps, at, key=lambda swap: swap.end))

    def span(self, start: int, end: int) -> Span:
        """Where a span of `text` lies in the original. An empty span keeps to the word that it touches."""
        if start < end:
            return self._start(start), self._end(end)
        at = self._end(end) if self.text[end - 1 : end].strip() else self._start(start)
        return at, at

    def edits(self, edit: Edit) -> list[Edit]:
        """The edits of the original that make one edit of `text`. Words that it keeps also keep their markup."""
        start, end = self.span(edit.start, edit.end)
        if not any(swap.stays for swap in self._within(start, end)):
            return [replace(edit, start=start, end=end)]
        return [own for change in self._changes(edit) for own in self._around_markup(change)]

    def _shift(self, passed: int) -> int:
        return self.swaps[passed - 1].end - self._ends[passed - 1] if passed else 0

    def _start(self, at: int) -> int:
        passed = bisect_right(self._ends, at)
        inside = passed < len(self.swaps) and self._starts[passed] <= at
        return self.swaps[passed].start if inside else at + self._shift(passed)

    def _end(self, at: int) -> int:
        begun = bisect_left(self._starts, at)
        return self.swaps[begun - 1].end if begun and at <= self._ends[begun - 1] else at + self._shift(begun)

    def _within(self, start: int, end: int) -> list[Swap]:
        return self.swaps[bisect_left(self.swaps, (start,)) : bisect_left(self.swaps, (end,))]

    def _changes(self, edit: Edit) -> Iterator[Edit]:
        from difflib import SequenceMatcher

        old, new = _PART.findall(self.text, edit.start, edit.end), _PART.findall(edit.text)
        offsets = list(accumulate(map(len, old), initial=edit.start))
        for change, first, last, low, high in SequenceMatcher(lambda part: not part.isalnum(), old, new).get_opcodes():
            if change != "equal":
                yield replace(edit, start=offsets[first], end=offsets[last], text="".join(new[low:high]))

    def _around_markup(self, edit: Edit) -> Iterator[Edit]:
        """The new words go into the most deeply nested stretch, so that an emphasis is not left empty."""
        start, end = self.span(edit.start, edit.end)
        stretches, depth = [], 0
        for swap in self._within(start, end):
            if swap.stays:
                stretches.append((start, swap.start, depth))
                start, depth = swap.end, depth + swap.depth
        stretches.append((start, end, depth))
        chosen = max(stretches, key=lambda stretch: (stretch[0] < stretch[1], stretch[2]))
        for stretch in stretches:
            text = edit.text if stretch is chosen else ""
            if text or stretch[0] < stretch[1]:
                yield replace(edit, start=stretch[0], end=stretch[1], text=text)
