"""Analyses with known contents, for testing the study apart from the model."""

import re

import numpy as np

from metaphrase import Analysis, Idiom, Mapping, Metaphor

_MARK = re.compile(r"\[([^|\]]+)\|([^|\]]*)\|([^|\]]*)(?:\|([^|\]]*))?\]")
SOURCES = ["WAR", "JOURNEY", "PLANT", "FIRE", "LIGHT", "BUILDING", "DISEASE", "GAME"]
TARGETS = ["ECONOMY", "POLITICS", "LIFE"]


def record(marked, id="1", model="toy@0", settings=None, **meta):
    """`[word|TARGET|SOURCE]` or `[word|TARGET|SOURCE|novelty]` is a metaphor; with a space in the word, an idiom."""
    text, done, metaphors, idioms = "", 0, [], []
    for found in _MARK.finditer(marked):
        word, target, source, novelty = found.groups()
        text += marked[done : found.start()]
        place, mapping = (len(text), len(text) + len(word), word), Mapping(target, source) if source else None
        if " " in word:
            idioms.append(Idiom(*place, word, "a meaning", 0.9, mapping))
        else:
            metaphors.append(Metaphor(*place, word.lower(), "VERB", 0.9, float(novelty or 0), None, (), mapping))
        text, done = text + word, found.end()
    text += marked[done:]
    words = len(re.findall(r"\w+", text))
    return Analysis(1, model, id, meta, words, text, text, (), tuple(metaphors), tuple(idioms), settings or {})


def corpus(metas, boost=lambda meta: 1, seed=0, words=300):
    """A document for each meta. Each has tastes of its own, and uses WAR `boost(meta)` times as often as usual."""
    random = np.random.default_rng(seed)
    for number, meta in enumerate(metas):
        rates = random.gamma(6, 1 / 6, len(SOURCES)) * 0.01
        rates[0] *= boost(meta)
        drawn = random.choice([*SOURCES, ""], words, p=[*rates, 1 - rates.sum()])
        tokens = [
            f"[{source.lower()}{random.integers(4)}|{random.choice(TARGETS)}|{source}]" if source else "word"
            for source in drawn
        ]
        sentences = [f"The {' '.join(tokens[start : start + 15])}." for start in range(0, words, 15)]
        yield record(" ".join(sentences), id=str(number), **meta)
