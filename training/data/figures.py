"""The sentences whose figures of speech a language model labelled, by the guide in `training/labels`."""

import csv
import gzip
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from training.data.corpus import text_of
from training.data.paths import LABELS

FIGURES, HELD_OUT, SENSES, EDITS = (LABELS / name for name in ("figures", "held-out", "senses", "edits"))
SPARED_EVERY = 9
NO_SENSE = 0
"""In place of a sense's key: the figure has none of the lexicon's senses."""


class Mark(NamedTuple):
    """One labelled figure. The offsets count in its sentence, and a label that does not apply is empty."""

    start: int
    end: int
    form: str
    wording: str
    """What can stand in its place or, after "=", its meaning."""
    frame: str
    target: str
    topic: str


class Marked(NamedTuple):
    file: str
    offset: int
    text: str
    marks: list[Mark]

    @property
    def is_spared(self) -> bool:
        """Whether the network never trains on it, so that the heads above can learn how far to trust the network."""
        return zlib.crc32(f"{self.file} {self.offset}".encode()) % SPARED_EVERY == 0

    def key(self, mark: Mark) -> tuple[str, int]:
        return self.file, self.offset + mark.start


def read_packed(path: Path) -> Iterator[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t")


def read_marked(*paths: Path) -> Iterator[Marked]:
    for path in paths:
        for (file, offset, length), rows in groupby(read_packed(path), key=lambda row: tuple(row.values())[:3]):
            marks = [Mark(int(row["start"]), int(row["end"]), *tuple(row.values())[5:]) for row in rows if row["start"]]
            yield Marked(file, int(offset), text_of(file)[int(offset) : int(offset) + int(length)], marks)


def training_sentences(pattern: str = "*") -> list[Marked]:
    """The labelled sentences, without the film reviews' that only check each batch."""
    marked = read_marked(*sorted(FIGURES.glob(f"{pattern}.tsv.gz")))
    return [sentence for sentence in marked if not sentence.file.startswith("films_dev")]


def held_out(split: str) -> list[Marked]:
    """Labelled twice, with the differences resolved. Every other sentence is dev."""
    return list(read_marked(*sorted(HELD_OUT.glob("resolved-*.tsv.gz"))))[split == "test" :: 2]


@cache
def sense_labels() -> dict[tuple[str, int], int]:
    """The key of each labelled figure's sense in the lexicon, by the figure's file and offset."""
    rows = (row for path in sorted(SENSES.glob("*.tsv.gz")) for row in read_packed(path))
    return {(row["file"], int(row["offset"])): int(row["sense"], 16) for row in rows}
