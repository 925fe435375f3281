"""The unlabelled text: each file's last tenth is held out, and a seeded sample of the rest is distilled on."""

import lzma
import random
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from metaphrase.text.segments import Segment, segment
from training.data.paths import DATA, LABELS, read_rows

HELD_OUT_SHARE = 0.1
GENRES = {
    "news": ("news-bbc", "news-wikinews", "news-onestop"),
    "editorials": ("news-editorials",),
    "film reviews": ("reviews-films",),
    "product reviews": ("reviews-products",),
    "forums": ("forum-goemotions",),
    "social media": ("social-tweeteval",),
    "speeches": ("speech-sotu",),
    "mixed": ("mixed-gum",),
    "fiction": ("fiction-eltec",),
    "medical and technical": ("medical-medquad", "technical-pydocs"),
}
GENRE_OF = {file: genre for genre, files in GENRES.items() for file in files}


class Line(NamedTuple):
    """A sentence, and its character offset in a corpus file."""

    file: str
    offset: int
    text: str


def paragraphs(name: str, *, held_out: bool = False) -> list[str]:
    """The paragraphs of a corpus file, such as "news-onestop". No training step may read the held-out ones."""
    with lzma.open(DATA / "corpus" / f"{name}.txt.xz", "rt", encoding="utf-8") as file:
        lines = [text for line in file if (text := line.strip())]
    cut = round(len(lines) * (1 - HELD_OUT_SHARE))
    return lines[cut:] if held_out else lines[:cut]


def lines(file: str, *, held_out: bool = False) -> list[Line]:
    """A file's distinct sentences of ordinary length, in a seeded random order."""
    found = list(re.finditer(r"\S[^\n]*", text_of(file)))
    cut = round(len(found) * (1 - HELD_OUT_SHARE))
    spans = (
        (paragraph, part.starts[0], part.starts[-1] + len(part.words[-1]))
        for paragraph in (found[cut:] if held_out else found[:cut])
        for part in segment(paragraph[0])
    )
    every = {each[0][start:end]: each.start() + start for each, start, end in spans}
    kept = [
        Line(file, offset, text)
        for text, offset in every.items()
        if 4 <= len(text.split()) <= 45 and text.isprintable()
    ]
    random.Random(file).shuffle(kept)
    return kept


def sample(name: str, tokens: int, *, held_out: bool = False) -> Iterator[Segment]:
    """Distinct sentences of ordinary length from random paragraphs, up to a number of tokens."""
    texts = paragraphs(name, held_out=held_out)
    random.Random(name).shuffle(texts)
    seen = set()
    for text in texts:
        for sentence in segment(text):
            key = " ".join(sentence.words)
            if 3 <= len(sentence.words) <= 64 and key not in seen:
                seen.add(key)
                tokens -= len(sentence.words)
                yield sentence
        if tokens <= 0:
            return


@cache
def text_of(file: str) -> str:
    """The text that a label's offsets count in: a corpus file, the written sentences, a review or a MAGPIE row."""
    kind, _, row = file.partition("/")
    if kind == "written":
        return (LABELS / "sentences.txt").read_text(encoding="utf-8").replace("*", "")
    if kind in ("films_dev", "magpie"):
        return _texts(kind)[row]
    with lzma.open(DATA / "corpus" / f"{file}.txt.xz", "rt", encoding="utf-8", newline="") as lines:
        return lines.read()


@cache
def _texts(kind: str) -> dict[str, str]:
    if kind == "magpie":
        return {row["id"]: " ".join(row["tokens"]) for row in read_rows("idioms/magpie")}
    return {str(number): row["text"] for number, row in enumerate(read_rows("figurative/films_dev"))}
