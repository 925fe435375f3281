"""Analyses with known contents, for testing the study apart from the model."""

import re
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np

from metaphrase import Analysis, Idiom, Mapping, Metaphor

_MARK = re.compile(r"\[([^|\]]+)\|([^|\]]*)\|([^|\]]*)(?:\|([^|\]]*))?\]")
SOURCES = ["WAR", "JOURNEY", "PLANT", "FIRE", "LIGHT", "BUILDING", "DISEASE", "GAME"]
TARGETS = ["ECONOMY", "POLITICS", "LIFE"]
DETAILS = {
    "strangling": {"frame": "CHOKING", "topic": "TAXATION", "name": "TAXATION IS CHOKING", "target_word": "Taxes"},
    "flood": {"frame": "FLOOD", "topic": "IMMIGRATION", "name": "IMMIGRATION IS A FLOOD", "target_word": "immigrants"},
}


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


def figures(marked, id="1", **meta):
    """A record that tells worn findings, marked `[~word|...]`, from noticed ones. An idiom's first word is listed."""
    plain = record(marked.replace("[~", "["), id, settings={"worn": False}, **meta)
    worn = set(re.findall(r"\[~([^|]+)", marked))

    def framed(found):
        mapping = found.mapping and replace(found.mapping, **DETAILS.get(found.text, {}))
        return replace(found, worn=found.text in worn, mapping=mapping)

    idioms, metaphors = list(map(framed, plain.idioms)), list(map(framed, plain.metaphors))
    for idiom in idioms:
        word = idiom.text.split()[0]
        span = idiom.start, idiom.start + len(word), word
        metaphors.append(Metaphor(*span, word, "VERB", 0.9, 0, None, (), idiom.mapping, idiom.idiom, idiom.worn))
    return replace(plain, metaphors=tuple(sorted(metaphors, key=lambda found: found.start)), idioms=tuple(idioms))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(attributes)

    def handle_data(self, data):
        self.text += data


def rows(table, *columns):
    return table[list(columns)].to_numpy().tolist()


SPEECHES = [
    figures(
        "Taxes are [strangling|DIFFICULTY|VIOLENCE|0.5] firms at the border, so we [~took|THINKING|OBJECT] a decision. "
        "We were there. They [hit the road|LIFE|JOURNEY].",
        id="a",
        speaker="Ann",
        party="Left",
        topic="tax",
    ),
    figures("A [flood|MIGRATION|LIQUID|0.2] of immigrants came.", id="b", speaker="Bo", party="Right", topic="aid"),
    figures("Nothing happened here.", id="c", speaker="Bo", party="Right", topic="aid"),
]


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
