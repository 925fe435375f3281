"""The tally as a matrix of documents by features: all metaphors, all idioms, and each domain, mapping and idiom."""

from collections import Counter, defaultdict
from functools import reduce
from heapq import nsmallest
from operator import add, itemgetter
from typing import NamedTuple

import numpy as np
from scipy import sparse

from metaphrase.records import Mapping
from metaphrase.study.examples import SAMPLE
from metaphrase.study.inference import Sums
from metaphrase.study.passages import Excerpt
from metaphrase.study.tally import SAMPLED_GROUPS, Item, Tally

_DOCUMENTS_AT_ONCE = 50_000


class Feature(NamedTuple):
    kind: str
    name: str


METAPHORS, IDIOMS = Feature("all", "metaphors"), Feature("all", "idioms")


class Counts:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.words = np.asarray(tally.words)
        self.mappings = {_mapping(item): item for item in tally.items if item.source}
        self._items: dict[Feature, list[int]] = defaultdict(list, {METAPHORS: [], IDIOMS: []})
        for item, number in tally.items.items():
            for feature in _features(item):
                self._items[feature].append(number)
        parts = tuple(map(np.asarray, (tally.counts, tally.columns, tally.row_starts)))
        self._matrix = sparse.csr_array(parts, shape=(len(self.words), len(tally.items)))
        by_item = self._matrix.sum(axis=0)
        totals = {feature: int(by_item[items].sum()) for feature, items in self._items.items()}
        self.totals = dict(sorted(totals.items(), key=lambda entry: (-entry[1], entry[0])))
        """Each feature's count, the commonest first."""

    def of_kind(self, *kinds: str) -> list[Feature]:
        return [feature for feature in self.totals if feature.kind in kinds]

    def by_document(self, features: list[Feature]) -> sparse.csr_array:
        return self._matrix @ self._projection(features)

    def sums(self, features: list[Feature], sets: np.ndarray, size: int) -> Sums:
        """The features' sums over each set of documents."""
        projection = self._projection(features).astype(float)
        slices = (slice(start, start + _DOCUMENTS_AT_ONCE) for start in range(0, len(sets), _DOCUMENTS_AT_ONCE))
        return reduce(add, (Sums.of(self._matrix[at] @ projection, self.words[at], sets[at], size) for at in slices))

    def _projection(self, features: list[Feature]) -> sparse.csr_array:
        rows = np.array([item for feature in features for item in self._items[feature]], dtype=int)
        columns = np.repeat(np.arange(len(features)), [len(self._items[feature]) for feature in features] or 0)
        return sparse.csr_array((np.ones_like(rows), (rows, columns)), shape=(self._matrix.shape[1], len(features)))

    def typical_words(self, feature: Feature) -> str:
        lemmas: Counter[str] = Counter()
        for item in self._items[feature]:
            lemmas.update(self.tally.lemmas.get(item))
        return ", ".join(lemma for lemma, _ in lemmas.most_common(6))

    def sentences(self, feature: Feature, group: str | None = None) -> list[Excerpt]:
        """A random sample of the feature's sentences, from one group or from all."""
        names = self.tally.groups.names
        shared = range(-1, min(len(names), SAMPLED_GROUPS + 1))
        codes = shared if group is None else [min(names.index(group), SAMPLED_GROUPS)]
        samples = filter(
            None, (self.tally.samples.get((item, code)) for item in self._items[feature] for code in codes)
        )
        ranked = (entry for sample in samples for entry in sample.ranked)
        if group is not None:
            ranked = (entry for entry in ranked if entry[1].group.casefold() == group.casefold())
        return [excerpt for _, excerpt in nsmallest(SAMPLE, ranked, key=itemgetter(0))]


def _mapping(item: Item) -> str:
    return str(Mapping(item.target, item.source))


def _features(item: Item) -> list[Feature]:
    if item.idiom:
        return [IDIOMS, Feature("idiom", item.idiom)]
    names = {"source": item.source, "target": item.target, "mapping": _mapping(item)} if item.source else {}
    return [METAPHORS, *(Feature(*entry) for entry in names.items())]
