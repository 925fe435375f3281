"""Turn words into a network's input: subword pieces, letter-case shapes, and windows that fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from tokenizers import Tokenizer

WINDOW = 128
"""Pieces in one pass, the two end markers included."""
MARGIN = 24
"""Pieces at a window's cut edge that serve only as context; the neighbouring window scores them."""
PIECES_PER_WORD = 8


class Shape(IntEnum):
    """What an uncased vocabulary loses. INSIDE marks every piece but a word's first."""

    INSIDE = 0
    LOWER = 1
    TITLE = 2
    UPPER = 3
    HYPHEN = 4


@dataclass(frozen=True, slots=True)
class Window:
    """A run of a sentence's words, ready for the network."""

    ids: list[int]
    shapes: list[int]
    offset: int
    """The sentence's index of the window's first word."""
    owned: range
    """The sentence's indices of the words that take their results from this window."""


class Pieces:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._first, self._last = tokenizer.encode("").ids
        tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text is text
        self._unknown = tokenizer.encode("\ufffd_", add_special_tokens=False).ids[-1:]
        self._of_word = lru_cache(maxsize=100_000)(self._encode_word)

    def _encode_word(self, word: str) -> tuple[list[int], list[int]]:
        # A byte-level vocabulary tells a word's start by the space before it; WordPiece ignores the space.
        ids = self._tokenizer.encode(" " + word[:64], add_special_tokens=False).ids[:PIECES_PER_WORD] or self._unknown
        shape = Shape.UPPER if word.isupper() and len(word) > 1 else Shape.TITLE if word[0].isupper() else Shape.LOWER
        return ids, [int(shape)] + [0] * (len(ids) - 1)

    def windows(self, words: Sequence[str], starts: Sequence[int]) -> list[Window]:
        """One window for an ordinary sentence; overlapping ones, which own every word once, for a long one."""
        encoded = list(map(self._of_word, words))
        if "-" in words:
            for index in range(1, len(words)):
                if words[index] == "-" and starts[index] == starts[index - 1] + len(words[index - 1]):
                    encoded[index] = (encoded[index][0][:1], [int(Shape.HYPHEN)])
        windows = []
        for seen, owned in _spans([len(ids) for ids, _ in encoded]):
            ids, shapes = [self._first], [0]
            for word_ids, word_shapes in encoded[seen.start : seen.stop]:
                ids += word_ids
                shapes += word_shapes
            windows.append(Window([*ids, self._last], [*shapes, 0], seen.start, owned))
        return windows


def _spans(sizes: list[int]) -> Iterator[tuple[range, range]]:
    """For each window, the words it sees and the words it owns."""
    if sum(sizes) <= WINDOW - 2:
        yield range(len(sizes)), range(len(sizes))
        return

    def fitting(indices: range, room: int) -> int:
        for count, index in enumerate(indices):
            room -= sizes[index]
            if room < 0:
                return count
        return len(indices)

    done = 0
    while done < len(sizes):
        start = done - fitting(range(done - 1, -1, -1), MARGIN)
        stop = start + fitting(range(start, len(sizes)), WINDOW - 2)
        owned = range(done, stop if stop == len(sizes) else stop - fitting(range(stop - 1, done, -1), MARGIN))
        yield range(start, stop), owned
        done = owned.stop
