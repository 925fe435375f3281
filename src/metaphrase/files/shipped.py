"""The tab-separated tables that ship in the package."""

import csv
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

DATA = Path(__file__).parent.with_name("data")

_BLOCK = 32


def read_tsv(*paths: Path) -> Iterator[dict[str, str]]:
    """The rows of small files, by the names in each one's header."""
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


class Lines:
    """The lines of a large table, each split into cells only when it is asked for."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        ends = np.flatnonzero(np.frombuffer(content, np.uint8) == ord("\n"))
        self._starts = np.concatenate([[0], ends + 1]).data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> list[str]:
        return self._content[self._starts[number] : self._starts[number + 1] - 1].decode().split("\t")

    def find(self, *key: str) -> list[str]:
        """In sorted lines, the cells that follow the given first cells, or none."""
        wanted, content = "\t".join((*key, "")).encode(errors="replace"), self._content
        # The line is the first of the next block, or it lies in the block before that.
        block = bisect_left(self._firsts, wanted)
        if block < len(self._firsts) and self._firsts[block].startswith(wanted):
            return self[block * _BLOCK][len(key) :]
        start, end = self._starts[max(block - 1, 0) * _BLOCK], self._starts[min(block * _BLOCK, len(self))]
        if (at := content.find(b"\n" + wanted, start, end)) < 0:
            return []
        return content[at + 1 + len(wanted) : content.find(b"\n", at + 1)].decode().split("\t")

    @cached_property
    def _firsts(self) -> list[bytes]:
        return [self._content[start : self._content.find(b"\n", start)] for start in self._starts[:-1:_BLOCK]]


class SortedTable:
    """A file of sorted lines without a header. It is read at the first look-up, and never parsed as a whole."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.path.read_bytes())

    def find(self, *key: str) -> list[str]:
        return self._lines.find(*key)

    def write(self, rows: Iterator[list[str]] | list[list[str]]) -> None:
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_bytes(b"".join(sorted(("\t".join(row) + "\n").encode() for row in rows)))
