"""Cut a text into sentences of words with exact offsets."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from metaphrase.errors import InputError
from metaphrase.text.words import fold, tokenize

# A run-on is cut after this many tokens, so that no later step meets a sentence of unbounded length.
LONGEST_SENTENCE = 2_000
# Nobody wraps text at a greater width, so a longer line ends where its writer ended it.
WIDEST_WRAP = 132

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]*(?:\r\n|.|\Z)", re.DOTALL)
_LIST_ITEM = re.compile(r"\s*(?:[-*•#|]+|\d{1,3}[.)])\s")
_STOP = re.compile(r"[.!?。！？…]+")
_CLOSERS = frozenset("\"')]}»*_")
# Abbreviations that may also end a sentence, by what must follow for the sentence to go on.
_BEFORE_NAME = frozenset({"capt", "cmdr", "col", "cpl", "det", "fr", "hon", "insp", "lt", "maj", "pres", "sgt", "supt"})
_BEFORE_NUMBER = frozenset({"approx", "art", "ch", "eq", "fig", "figs", "no", "nos", "pp", "rs", "sec", "vol"})
_BEFORE_LOWER_CASE = frozenset({"al", "approx", "cf", "dept", "etc", "ft", "govt", "jr", "lb", "lbs", "oz", "sq", "sr"})
_UNFINISHED = re.compile(
    r"(?:[,;(&-]|\b(?:a|an|the|and|or|but|of|to|in|at|by|for|from|with|that|as|my|our|his|their|its|is|are|mrs?\.))$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Segment:
    """One sentence: its tokens, with curly quotes made straight, and where each starts in the text."""

    words: list[str]
    starts: list[int]


def segment(text: str) -> list[Segment]:
    """The sentences of a text. A hard-wrapped line does not end one."""
    return _sentences(text, *tokenize(text))


def segment_tokens(tokens: Sequence[str], spaces: Sequence[bool] | None = None) -> tuple[str, list[Segment]]:
    """The text that a caller's own tokens spell, and its sentences. By default one space parts the tokens."""
    if spaces is None:
        spaces = [index < len(tokens) - 1 for index in range(len(tokens))]
    if len(spaces) != len(tokens):
        raise InputError(f"there are {len(tokens)} tokens but {len(spaces)} values in spaces")
    parts = [token + " " * space for token, space in zip(tokens, spaces, strict=True)]
    text = "".join(parts)
    offsets = accumulate(map(len, parts), initial=0)
    kept = [(word, start) for word, start in zip(map(fold, tokens), offsets, strict=False) if word.strip()]
    return text, _sentences(text, [word for word, _ in kept], [start for _, start in kept])


def _sentences(text: str, words: list[str], starts: list[int]) -> list[Segment]:
    cuts = {0, len(words), *_after_stops(words, starts), *(bisect_left(starts, at) for at in _block_starts(text))}
    segments = []
    for first, last in pairwise(sorted(cuts)):
        for start in range(first, last, LONGEST_SENTENCE):
            end = min(last, start + LONGEST_SENTENCE)
            segments.append(Segment(words[start:end], starts[start:end]))
    return segments


def _after_stops(words: list[str], starts: list[int]) -> Iterator[int]:
    """The index of each token that follows the punctuation at the end of a sentence."""
    for index, word in enumerate(words):
        if not _STOP.fullmatch(word):
            continue
        after = index + 1
        while after < len(words) and words[after] in _CLOSERS and _touches(words, starts, after):
            after += 1
        if after == len(words):
            continue
        following = words[after]
        if _STOP.fullmatch(following) or following in (",", ";", ":"):
            continue
        # '"Why?" he asked' and 'well ... maybe' go on; lower-case chat does end at a bare stop.
        if following[0].islower() and (after > index + 1 or word not in (".", "!", "?")):
            continue
        if not (index and word == "." and after == index + 1 and _is_abbreviation(words[index - 1], following)):
            yield after


def _is_abbreviation(word: str, following: str) -> bool:
    lower = word.lower()
    return (
        (lower in _BEFORE_NAME and word[0].isupper())
        or (lower in _BEFORE_NUMBER and following[0].isdigit())
        or (lower in _BEFORE_LOWER_CASE and following[0].islower())
    )


def _touches(words: list[str], starts: list[int], index: int) -> bool:
    return starts[index] == starts[index - 1] + len(words[index - 1])


def _block_starts(text: str) -> Iterator[int]:
    """The offset of each line that does not continue the line above it."""
    paragraph: list[tuple[int, str]] = []
    for found in _LINE.finditer(text):  # the last match is empty, which closes the last paragraph
        if line := found[0].rstrip():
            paragraph.append((found.start(), line))
        elif paragraph:
            yield paragraph[0][0]
            width = max(len(line) for _, line in paragraph)
            # A line that starts in lower case shows that the paragraph is wrapped, however ragged editing has left it.
            is_ragged = any(line.lstrip()[0].islower() for _, line in paragraph[1:])
            for (_, above), (start, below) in pairwise(paragraph):
                if not _is_wrapped(above, below, width, is_ragged):
                    yield start
            paragraph = []


def _is_wrapped(above: str, below: str, width: int, is_ragged: bool) -> bool:
    if _LIST_ITEM.match(below) or above.startswith("# ") or above.startswith("##"):
        return False
    first = below.split(maxsplit=1)[0]
    if _UNFINISHED.search(above[-8:]):
        return True
    if width > WIDEST_WRAP:
        return first[0].islower() and len(above) <= WIDEST_WRAP
    return not first[0].isupper() or len(above) + 1 + len(first) > width / (1 + is_ragged)
