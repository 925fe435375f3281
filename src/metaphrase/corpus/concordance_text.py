"""A document's text as far as its concordance holds it: the sentences with a finding, at their offsets."""

import re
from collections.abc import Container, Iterable, Iterator

_GAP_SIGNS = ("\n\n[…]\n\n", "\n\n…\n\n", "\n\n", "")


def laid_out(contexts: Iterable[tuple[int, str]]) -> str:
    """The pieces at their offsets. What is missing between two of them is white space, with a sign in it."""
    parts, done = list[str](), 0
    for start, piece in sorted(contexts):
        if start > done:
            sign = next(sign for sign in _GAP_SIGNS if len(sign) <= start - done) if parts else ""
            parts.append(sign.ljust(start - done))
        parts.append(piece[max(0, done - start) :])
        done = max(done, start + len(piece))
    return "".join(parts)


def overlaid(text: str, pieces: Iterable[tuple[int, str]]) -> str:
    parts, done = [], 0
    for start, piece in sorted(pieces):
        parts += [text[done:start], piece[max(0, done - start) :]]
        done = max(done, start + len(piece))
    return "".join([*parts, text[done:]])


def occurrences(text: str, phrase: str) -> Iterator[re.Match[str]]:
    """A phrase that someone has typed, as whole words, whatever its letter case, spacing and apostrophes."""
    pattern = re.sub("['’]", "['’]", r"\s+".join(map(re.escape, phrase.split())))
    return re.finditer(rf"(?:(?<!\w)|(?!\w)){pattern}(?:(?!\w)|(?<!\w))", text, re.IGNORECASE)


def located(text: str, left: str, word: str, right: str, taken: Container[int]) -> tuple[int, int] | None:
    """Where an added row's word stands. Its context may be typed around it, or be that of a row that was copied."""
    sides = [[found.span() for found in occurrences(text, side)] if side.strip() else [] for side in (left, right)]
    spans = [found.span() for found in occurrences(text, word)]
    if left.strip() or right.strip():
        ends, starts = {end for _, end in sides[0]}, {start for start, _ in sides[1]}
        for start, end in spans:
            fits_left = not left.strip() or not ends.isdisjoint((start, start - 1))
            if fits_left and (not right.strip() or not starts.isdisjoint((end, end + 1))):
                return start, end
        spans = [span for span in spans if any(a <= span[0] and span[1] <= b for side in sides for a, b in side)]
    return min(spans, key=lambda span: span[0] in taken, default=None)
