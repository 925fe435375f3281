"""The sentence around a finding."""

import re
from bisect import bisect_left, bisect_right

from metaphrase.text.segments import segment

CONTEXT_CHARACTERS = 400
"""On either side. It bounds the cost of a run-on sentence."""


def sentence_starts(text: str) -> list[int]:
    return [sentence.starts[0] for sentence in segment(text)]


def around(text: str, starts: list[int], start: int, end: int) -> tuple[str, str]:
    """What stands before and after a span in its sentence."""
    before, after = bisect_right(starts, start) - 1, bisect_left(starts, end)
    first, last = starts[before] if before >= 0 else 0, starts[after] if after < len(starts) else len(text)
    left, right = text[max(first, start - CONTEXT_CHARACTERS) : start], text[end : min(last, end + CONTEXT_CHARACTERS)]
    if len(left) < start - first:
        left = re.sub(r"^\S*\s*", "", left)
    if len(right) < last - end:
        right = right.rpartition(" ")[0]
    return left, right.rstrip()
