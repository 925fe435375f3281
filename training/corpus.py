"""The unlabelled text: each file's last tenth is held out, and a seeded sample of the rest is distilled on."""

import lzma
import random
from collections.abc import Iterator

from metaphrase.text.segments import Segment, segment
from training.paths import DATA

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
