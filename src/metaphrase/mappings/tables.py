"""The tables built from WordNet and Wikipedia by `python -m training.mappings.tables`."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from metaphrase.model.folder import DATA

WORDS, ASSOCIATIONS = DATA / "concepts" / "words.tsv.gz", DATA / "concepts" / "associations.tsv.gz"
SUBJECT_VERB, VERB_OBJECT, ADJECTIVE_NOUN = RELATIONS = ("subject-verb", "verb-object", "adjective-noun")
CANDIDATES = 3
SUPERSENSES = 45


class Entry(NamedTuple):
    """What WordNet says of a word. A missing string is empty."""

    frequency: int
    supersense: int
    physical: int
    """How much of a noun's use is for physical things, from 0 to 9."""
    concept: str
    source: str
    target: str


@cache
def _lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().split("\n")


def _row(path: Path, word: str, kind: str) -> list[str]:
    """The lines are sorted, so a search costs less than parsing them all at start-up would."""
    lines, key = _lines(path), f"{word}\t{kind}\t"
    at = bisect_left(lines, key)
    return lines[at].split("\t")[2:] if at < len(lines) and lines[at].startswith(key) else []


@lru_cache(maxsize=50_000)
def entry(lemma: str, pos: str) -> Entry | None:
    row = _row(WORDS, lemma, pos)
    return Entry(int(row[0]), int(row[1]), int(row[2]), *row[3:]) if row else None


def concept(noun: str, pos: str = "NOUN") -> str | None:
    """The noun's knee concept (Eq. 2)."""
    found = entry(noun, pos)
    return found.concept if found else None


@lru_cache(maxsize=50_000)
def associations(word: str, relation: str) -> tuple[str, ...]:
    """The nouns that most often stand in the relation to a verb or adjective.

    A word that was never seen in it borrows from its other relations, and failing that stands for itself if it is
    also a noun ("steamroller").
    """
    rows = (_row(ASSOCIATIONS, word, other) for other in (relation, VERB_OBJECT, SUBJECT_VERB, ADJECTIVE_NOUN))
    return tuple(next(filter(None, rows), [word] if entry(word, "NOUN") else []))


@lru_cache(maxsize=50_000)
def candidates(word: str, relation: str) -> tuple[str, ...]:
    """The distinct concepts of the word's associations, the commonest association's first."""
    return tuple(dict.fromkeys(filter(None, map(concept, associations(word, relation)))))
