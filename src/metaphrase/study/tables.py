"""The study's tables. docs/study.md describes their columns."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from metaphrase.study import inference
from metaphrase.study.columns import natural_order
from metaphrase.study.counts import Counts
from metaphrase.study.examples import Chain
from metaphrase.study.features import IDIOMS, KINDS, METAPHORS, Feature
from metaphrase.study.inference import Sums
from metaphrase.study.passages import Excerpt
from metaphrase.study.timeline import Timeline

NAMES = (
    *("overall", *(f"{kind}s" for kind in KINDS), "sentences", "novel", "extended", "documents"),
    *("groups", "comparison", "trends", "group_trends", "changes", "validation"),
)
_EXCERPT = ["id", "group", "start", "left", "marked", "right", "origin"]


def tables(counts: Counts, timeline: Timeline | None) -> dict[str, pd.DataFrame]:
    everyone = np.zeros(len(counts.words), dtype=int)
    made = {"overall": _rates(counts, [METAPHORS, IDIOMS], everyone).drop(columns="kind")}
    for kind in KINDS:
        made[f"{kind}s"] = _ranking(counts, kind, everyone)
    made |= {"sentences": _sentences(counts), "novel": _novel(counts), "extended": _extended(counts)}
    made["documents"] = _documents(counts, timeline)
    names = sorted(counts.tally.groups.names, key=natural_order)
    groups = np.array([*map(names.index, counts.tally.groups.names), -1])[np.asarray(counts.tally.group_codes)]
    if names:
        made["groups"] = _rates(counts, [METAPHORS, IDIOMS], groups, {"group": names}).drop(columns="kind")
        made["comparison"] = _tests(counts, groups, names)
    if timeline:
        periods = {"period": timeline.labels, "start": list(timeline.starts)}
        features = [METAPHORS, IDIOMS, *counts.of_kind("source", "target", "topic")]
        made["trends"] = _rates(counts, features, timeline.periods, periods)
        if names:
            made["group_trends"] = _group_trends(counts, groups, names, timeline)
        changes = _tests(counts, timeline.sides, ["earlier", "later"]).query("group == 'later'")
        changes = changes.rename(columns={"rate": "rate_later", "rate_elsewhere": "rate_earlier"})
        made["changes"] = changes.drop(columns="group").reset_index(drop=True)
    return made


def _long(
    counts: Counts,
    features: list[Feature],
    sets: np.ndarray,
    labels: Mapping[str, Sequence],
    infer: Callable[[Sums, Sums], dict[str, np.ndarray]],
) -> pd.DataFrame:
    """A row for each set of documents and each feature. `infer` is given the sums of each set and of its rest."""
    size = max(map(len, labels.values()), default=1)
    sums = counts.document_sums(features, sets, size)
    whole = {"documents": sums.units, "words": sums.words, "count": sums.count, "used_in": sums.used_in}
    if counts.tally.design.unit:
        sums, rest = counts.unit_sums(features, sets, size)
        whole["units"] = sums.units
    else:
        rest = sums.rest()
    numbers = {name: part.astype(int) for name, part in whole.items()} | infer(sums, rest)
    columns: dict[str, ArrayLike] = {
        name: pd.Series(label).repeat(len(features)).to_numpy() for name, label in labels.items()
    }
    columns |= {name: [getattr(one, name) for one in features] * size for name in Feature._fields}
    return pd.DataFrame(
        columns | {name: np.broadcast_to(part, sums.count.shape).ravel() for name, part in numbers.items()}
    )


def _rates(
    counts: Counts, features: list[Feature], sets: np.ndarray, labels: Mapping[str, Sequence] | None = None
) -> pd.DataFrame:
    return _long(counts, features, sets, labels or {}, lambda sums, _: inference.rates(sums))


def _ranking(counts: Counts, kind: str, everyone: np.ndarray) -> pd.DataFrame:
    features = counts.of_kind(kind)
    table = _rates(counts, features, everyone).drop(columns=["kind", "documents", "words", "units"], errors="ignore")
    table.insert(2, "share", table["count"] / counts.totals[IDIOMS if kind == "idiom" else METAPHORS])
    for side in {"mapping": ("source", "target"), "frame": ("source",)}.get(kind, ()):
        table.insert(1, side, [getattr(counts.usual(feature), side) for feature in features])
    if kind != "idiom":
        lemmas = list(map(counts.lemmas, features))
        table["typical_words"] = [", ".join(own[:6]) for own in lemmas]
        table["different_words"] = list(map(len, lemmas))
    return table


def _tests(counts: Counts, sets: np.ndarray, names: list[str]) -> pd.DataFrame:
    features = counts.tested()
    table = _long(counts, features, sets, {"group": names}, inference.contrasts)
    # Two groups give each test twice, once from each side, which leaves the adjusted values as they would be.
    table["q"] = inference.corrected(table["p"].to_numpy())
    table["significant"] = table["q"] < inference.LEVEL
    order = np.lexsort((-table["count"], table["p"], np.repeat(range(len(names)), len(features))))
    return table.iloc[order].reset_index(drop=True)


def _group_trends(counts: Counts, groups: np.ndarray, names: list[str], timeline: Timeline) -> pd.DataFrame:
    known, size = (groups >= 0) & (timeline.periods >= 0), len(timeline.labels)
    sets = np.full(len(groups), -1)
    cells, sets[known] = np.unique(groups[known] * size + timeline.periods[known], return_inverse=True)
    labels = {
        "group": [names[cell // size] for cell in cells],
        "period": [timeline.labels[cell % size] for cell in cells],
        "start": list(timeline.starts[cells % size]),
    }
    return _rates(counts, [METAPHORS], sets, labels).drop(columns=["kind", "name"])


def _documents(counts: Counts, timeline: Timeline | None) -> pd.DataFrame:
    table = pd.DataFrame({"id": counts.tally.ids})
    if counts.tally.groups.names:
        table["group"] = pd.Categorical.from_codes(counts.tally.group_codes, pd.Index(counts.tally.groups.names))
    if counts.tally.design.unit:
        table["unit"] = counts.units + 1
    if timeline:
        table["date"] = timeline.days
    table["words"] = counts.words
    table[["metaphors", "idioms"]] = counts.by_document([METAPHORS, IDIOMS]).toarray()
    return table


def _cells(excerpt: Excerpt) -> list:
    text, start, end = excerpt.text, excerpt.marks[0][0], excerpt.marks[-1][1]
    parts = (" ".join(part.split()) for part in (text[:start], text[start:end], text[end:]))
    return [excerpt.id, excerpt.group, excerpt.start, *parts, excerpt.origin]


def _sentences(counts: Counts) -> pd.DataFrame:
    features = counts.of_kind(*KINDS)
    rows = [[*feature, *_cells(excerpt)] for feature in features for excerpt in counts.sentences(feature)]
    return pd.DataFrame(rows, columns=[*Feature._fields, *_EXCERPT])


def _novel(counts: Counts) -> pd.DataFrame:
    rows = [
        [found.lemma, found.novelty, found.score, found.paraphrase, str(found.mapping or ""), *_cells(excerpt)]
        for _, (found, excerpt) in counts.tally.novel.ranked
    ]
    return pd.DataFrame(rows, columns=["lemma", "novelty", "score", "paraphrase", "mapping", *_EXCERPT])


def ranked_chains(counts: Counts) -> list[tuple[float, str, Chain]]:
    """Extended metaphors by surprise: a common source such as OBJECT forms long chains by chance alone."""
    ranked, words = [], counts.words.sum()
    for source, kept in counts.tally.extended.by_source.items():
        rate = counts.totals[Feature("source", source)] / words
        for _, chain in kept.ranked:
            chance = stats.poisson.sf(len(chain.lemmas) - 1, rate * chain.words)
            ranked.append((-np.log10(max(chance, 1e-300)), source, chain))
    return sorted(ranked, key=lambda entry: -entry[0])


def _extended(counts: Counts) -> pd.DataFrame:
    rows = [
        [source, ", ".join(chain.lemmas), len(chain.lemmas), surprise, *_cells(chain.excerpt)]
        for surprise, source, chain in ranked_chains(counts)
    ]
    return pd.DataFrame(rows, columns=["source", "lemmas", "different_words", "surprise", *_EXCERPT])
