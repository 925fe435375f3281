"""The unlabelled text: each file's last tenth is held out, and a seeded sample of the rest is distilled on."""

import lzma
import random
from collections.abc import Iterator
from functools import cache

from metaphrase.text.segments import Segment, segment
from training.data.paths import DATA, LABELS, read_rows

HELD_OUT_SHARE = 0.1


def paragraphs(name: str, *, held_out: bool = False) -> list[str]:
    """The paragraphs of a corpus file, such as "news-onestop". No training step may read the held-out ones."""
    with lzma.open(DATA / "corpus" / f"{name}.txt.xz", "rt", encoding="utf-8") as file:
        lines = [text for line in file if (text := line.strip())]
    cut = round(len(lines) * (1 - HELD_OUT_SHARE))
    return lines[cut:] if held_out else lines[:cut]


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
    """The text that a label's offsets count in: a corpus file, the model-written sentences, a review or a MAGPIE row."""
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
