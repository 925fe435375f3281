"""The tables built from WordNet and Wikipedia by `python -m training.mappings.tables`."""

from functools import lru_cache
from typing import NamedTuple

from metaphrase.files.shipped import DATA, SortedTable

WORDS, ASSOCIATIONS = (SortedTable(DATA / "concepts" / f"{name}.tsv") for name in ("words", "associations"))
SUBJECT_VERB, VERB_OBJECT, ADJECTIVE_NOUN = RELATIONS = ("subject-verb", "verb-object", "adjective-noun")
CANDIDATES = 3
SUPERSENSES = 45


class WordNetWord(NamedTuple):
    """What WordNet says of a word. A missing string is empty."""

    frequency: int
    supersense: int
    physical: int
    """How much of a noun's use is for physical things, from 0 to 9."""
    concept: str
    source: str
    target: str


@lru_cache(maxsize=50_000)
def wordnet_word(lemma: str, pos: str) -> WordNetWord | None:
    row = WORDS.find(lemma, pos)
    return WordNetWord(int(row[0]), int(row[1]), int(row[2]), *row[3:]) if row else None


def concept(noun: str, pos: str = "NOUN") -> str | None:
    """The noun's knee concept (Eq. 2)."""
    found = wordnet_word(noun, pos)
    return found.concept if found else None


@lru_cache(maxsize=50_000)
def associations(word: str, relation: str) -> tuple[str, ...]:
    """The nouns that most often stand in the relation to a verb or adjective.

    A word that was never seen in it borrows from its other relations, and failing that stands for itself if it is
    also a noun ("steamroller").
    """
    rows = (ASSOCIATIONS.find(word, other) for other in (relation, VERB_OBJECT, SUBJECT_VERB, ADJECTIVE_NOUN))
    return tuple(next(filter(None, rows), [word] if wordnet_word(word, "NOUN") else []))


@lru_cache(maxsize=50_000)
def candidates(word: str, relation: str) -> tuple[str, ...]:
    """The distinct concepts of the word's associations, the commonest association's first."""
    return tuple(dict.fromkeys(filter(None, map(concept, associations(word, relation)))))
