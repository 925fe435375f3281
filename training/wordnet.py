"""Read WordNet 3.0's database files, without the glosses."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from training.data.paths import WORDNET

_FILES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adj", "ADV": "adv"}
_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
HYPERNYM, INSTANCE_OF, SIMILAR, ANTONYM = "@", "@i", "&", "!"

Key = tuple[str, int]
"""A synset's part of speech and offset."""


@dataclass(frozen=True)
class Synset:
    key: Key
    lemmas: tuple[str, ...]
    """As WordNet spells them: names capitalized, with underscores for spaces."""
    supersense: int
    links: dict[str, list[Key]]

    def linked(self, *symbols: str) -> list["Synset"]:
        return [synsets()[key] for symbol in symbols for key in self.links.get(symbol, ())]


def _entries(name: str) -> list[list[str]]:
    lines = (WORDNET / name).read_text(encoding="utf-8").splitlines()
    return [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]


@cache
def synsets() -> dict[Key, Synset]:
    found = {}
    for pos, name in _FILES.items():
        for offset, supersense, _, size, *rest in _entries(f"data.{name}"):
            end = 2 * int(size, 16)
            links = defaultdict(list)
            for at in range(end + 1, end + 1 + 4 * int(rest[end]), 4):
                links[rest[at]].append((_POS[rest[at + 2]], int(rest[at + 1])))
            lemmas = tuple(lemma.partition("(")[0] for lemma in rest[:end:2])
            found[pos, int(offset)] = Synset((pos, int(offset)), lemmas, int(supersense), dict(links))
    return found


@cache
def senses() -> dict[tuple[str, str], list[Synset]]:
    """The synsets of each (lower-case lemma, part of speech), commonest first."""
    return {
        (fields[0], pos): [synsets()[pos, int(offset)] for offset in fields[-int(fields[2]) :]]
        for pos, name in _FILES.items()
        for fields in _entries(f"index.{name}")
    }


@cache
def counts() -> dict[tuple[str, Key], int]:
    """How often each (lemma, synset) occurs in WordNet's sense-tagged texts."""
    found = {}
    for key, offset, _, count in _entries("index.sense"):
        lemma, _, rest = key.partition("%")
        found[lemma, (_POS[" nvars"[int(rest[0])]], int(offset))] = int(count)
    return found
