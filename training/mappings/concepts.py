"""A noun's concept: the hypernym at the knee of its rating curve (Ge et al. 2022, Eqs. 1-2)."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from typing import TypeVar

from kneed import KneeLocator

from training import wordnet
from training.wordnet import HYPERNYM, INSTANCE_OF, Key, Synset

Node = TypeVar("Node", bound=Hashable)
Word = tuple[str, str]
"""A lemma and its part of speech."""
RARE = 0.4
"""A sense is rare if it has less than this share of the commonest one's use."""


@cache
def words() -> dict[Word, list[Synset]]:
    """WordNet's single words. Names are kept apart, so that "bush" is no president and "Bush" no shrub."""
    found = defaultdict(list)
    for (lemma, pos), senses in wordnet.senses().items():
        for sense in senses if "_" not in lemma else ():
            found[lemma, "PROPN" if pos == "NOUN" and lemma not in sense.lemmas else pos].append(sense)
    return dict(found)


def sense_weights(word: Word) -> list[float]:
    """How often the word has each sense; WordNet's order stands in where it has no counts."""
    counts = wordnet.counts()
    return [counts.get((word[0], sense.key), 0) + 1 / rank for rank, sense in enumerate(words()[word], 1)]


def ratings(paths: Sequence[Sequence[Node]]) -> dict[Node, float]:
    """Eq. 1. Each path runs from a direct hypernym to the root."""
    scores: dict[Node, float] = defaultdict(float)
    for path in paths:
        for index, node in enumerate(path, 1):
            scores[node] += index / len(path)
    return scores


@cache
def _knee(scores: tuple[float, ...]) -> int | None:
    return KneeLocator(range(len(scores)), scores, curve="convex", direction="increasing").knee


def concept(paths: Sequence[Sequence[Node]]) -> Node:
    """Eq. 2: the most concrete hypernym that lies on as many paths as the knee.

    It must lie on the first path, the commonest sense's. Failing that, or with no knee, that path's first node serves.
    """
    scores = ratings(paths)
    ranked = sorted(scores, key=scores.__getitem__)
    knee = _knee(tuple(scores[node] for node in ranked)) if len(paths) > 1 and len(ranked) > 2 else None
    if not knee:
        return paths[0][0]
    coverage = Counter(node for path in paths for node in path)
    return next((node for node in paths[0] if coverage[node] == coverage[ranked[knee]]), paths[0][0])


@cache
def paths_above(key: Key) -> list[tuple[Key, ...]]:
    parents = wordnet.synsets()[key].linked(HYPERNYM, INSTANCE_OF)
    return [(parent.key, *path) for parent in parents for path in paths_above(parent.key)] or [()]


def concept_of(word: Word) -> Synset:
    """Rare senses do not vote: with them, "night" is a TWILIGHT and "France" a WRITER."""
    weights = sense_weights(word)
    senses = [sense for sense, weight in zip(words()[word], weights, strict=True) if weight >= RARE * max(weights)]
    paths = [path or (sense.key,) for sense in senses for path in paths_above(sense.key)]
    return wordnet.synsets()[concept(paths)]


def name_of(synset: Synset) -> str:
    return synset.lemmas[0].upper()


@cache
def wu_palmer(first: Key, second: Key) -> float:
    """Eq. 9, over the pair of paths that gives the highest similarity."""
    ones, others = ([{key, *path} for path in paths_above(key)] for key in (first, second))
    return max(2 * len(one & other) / (len(one) + len(other)) for one in ones for other in others)
