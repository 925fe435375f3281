"""The tally as a matrix of documents by features, and its sums over sets of documents."""

from collections import Counter, defaultdict
from functools import reduce
from heapq import nsmallest
from operator import add, itemgetter

import numpy as np
from scipy import sparse

from metaphrase.study.examples import SAMPLE
from metaphrase.study.features import IDIOMS, METAPHORS, Feature, Item
from metaphrase.study.inference import Sums
from metaphrase.study.passages import Excerpt
from metaphrase.study.tally import SAMPLED_GROUPS, Tally

FEWEST_TESTED = 10
"""A rarer feature could hardly show a difference, and testing it would cost the others power."""

_ROWS_AT_ONCE = 50_000


class Counts:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.words = np.asarray(tally.words, dtype=np.int64)
        codes = np.asarray(tally.unit_codes)
        self.units = np.where(codes >= 0, codes, len(tally.units) + np.cumsum(codes < 0) - 1)
        """Each document's unit. One that has none is a unit of its own."""
        self._all_items = list(tally.items)
        self._items: dict[Feature, list[int]] = defaultdict(list, {METAPHORS: [], IDIOMS: []})
        for number, features in enumerate(tally.features):
            for feature in features:
                self._items[feature].append(number)
        parts = tuple(map(np.asarray, (tally.counts, tally.columns, tally.row_starts)))
        self._matrix = sparse.csr_array(parts, shape=(len(self.words), len(tally.items)))
        self.by_item = self._matrix.sum(axis=0)
        totals = {feature: int(self.by_item[items].sum()) for feature, items in self._items.items()}
        self.totals = dict(sorted(totals.items(), key=lambda entry: (-entry[1], entry[0])))
        """Each feature's count, the commonest first."""

    def of_kind(self, *kinds: str) -> list[Feature]:
        return [feature for feature in self.totals if feature.kind in kinds]

    def tested(self) -> list[Feature]:
        """The features that are common enough, without those that a filter or a lone frame makes a second name for."""
        fixed = {side for side, names in self.tally.design.filters.items() if len(names) == 1}
        repeated = {"mapping"} if fixed & {"source", "target"} else set()
        return [
            feature
            for feature, total in self.totals.items()
            if total >= FEWEST_TESTED
            and feature.kind not in repeated
            and not (feature.kind in fixed and total == self.totals[METAPHORS])
            and not (feature.kind == "frame" and total == self.totals[Feature("source", self.usual(feature).source)])
        ]

    def usual(self, feature: Feature) -> Item:
        """The feature's commonest item."""
        return self._all_items[max(self._items[feature], key=self.by_item.__getitem__)]

    def by_document(self, features: list[Feature]) -> sparse.csr_array:
        return self._matrix @ self._projection(features)

    def document_sums(self, features: list[Feature], sets: np.ndarray, size: int) -> Sums:
        """The features' sums over each set of documents."""
        return self._sums(self._matrix, self.words, features, sets, size)

    def unit_sums(self, features: list[Feature], sets: np.ndarray, size: int) -> tuple[Sums, Sums]:
        """The sums over each set and over the rest, when a unit's documents on one side are joined into one."""
        [kept] = np.nonzero(sets >= 0)
        cells, cell_of = np.unique(self.units[kept] * size + sets[kept], return_inverse=True)
        units, cell_sets = np.divmod(cells, size)
        own, own_words = _joined(self._matrix[kept], self.words[kept], cell_of)
        whole, whole_words = _joined(own, own_words, units)
        sums = self._sums(own, own_words, features, cell_sets, size)
        # A set's rest is all the units, less those that it has a share in, plus what they have outside it.
        everyone = self._sums(whole, whole_words, features, np.where(whole_words > 0, 0, -1), 1)
        inside = self._sums(whole[units], whole_words[units], features, cell_sets, size)
        left = whole_words[units] - own_words
        outside = self._sums(whole[units] - own, left, features, np.where(left > 0, cell_sets, -1), size)
        return sums, everyone - inside + outside

    def _sums(
        self, matrix: sparse.csr_array, words: np.ndarray, features: list[Feature], sets: np.ndarray, size: int
    ) -> Sums:
        projection = self._projection(features).astype(float)
        slices = (slice(start, start + _ROWS_AT_ONCE) for start in range(0, len(sets), _ROWS_AT_ONCE))
        return reduce(add, (Sums.of(matrix[at] @ projection, words[at], sets[at], size) for at in slices))

    def _projection(self, features: list[Feature]) -> sparse.csr_array:
        rows = np.array([item for feature in features for item in self._items[feature]], dtype=int)
        columns = np.repeat(np.arange(len(features)), [len(self._items[feature]) for feature in features] or 0)
        return sparse.csr_array((np.ones_like(rows), (rows, columns)), shape=(self._matrix.shape[1], len(features)))

    def lemmas(self, feature: Feature) -> list[str]:
        """The different words and idioms of a feature, the commonest first."""
        lemmas: Counter[str] = Counter()
        for item in self._items[feature]:
            lemmas.update(self.tally.lemmas[item])
        return [lemma for lemma, _ in lemmas.most_common()]

    def sentences(self, feature: Feature, group: str | None = None) -> list[Excerpt]:
        """A random sample of the feature's sentences, from one group or from all."""
        names = self.tally.groups.names
        shared = range(-1, min(len(names), SAMPLED_GROUPS + 1))
        codes = shared if group is None else [min(names.index(group), SAMPLED_GROUPS)]
        samples = filter(None, (self.tally.samples.get((feature, code)) for code in codes))
        ranked = (entry for sample in samples for entry in sample.ranked)
        if group is not None:
            ranked = (entry for entry in ranked if entry[1].group.casefold() == group.casefold())
        return [excerpt for _, excerpt in nsmallest(SAMPLE, ranked, key=itemgetter(0))]


def _joined(matrix: sparse.csr_array, words: np.ndarray, labels: np.ndarray) -> tuple[sparse.csr_array, np.ndarray]:
    """The rows with one label, added up."""
    member = sparse.csr_array((np.ones_like(labels), (labels, np.arange(len(labels)))))
    return member @ matrix, member @ words
