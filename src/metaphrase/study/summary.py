"""What a study found, in sentences: which differences hold, in which direction, how large and how sure."""

from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd

from metaphrase.study.counting import Counting
from metaphrase.study.counts import Counts
from metaphrase.study.features import METAPHORS, Feature
from metaphrase.study.numerals import interval, number, p_value, plural
from metaphrase.study.passages import Excerpt
from metaphrase.study.timeline import Timeline

MOST_STATED = 8
"""Differences of one table of tests. The report's sections and the tables have the others."""

_NAMED = {
    "source": "metaphors from the source domain {}",
    "frame": "metaphors from the frame {}",
    "target": "metaphors about the target domain {}",
    "topic": "metaphors on the topic {}",
    "mapping": "the mapping {}",
    "idiom": "the idiom “{}”",
    "all": "{}",
}


class Statement(NamedTuple):
    text: str
    holds: bool = False
    """Whether it states a difference that is beyond chance."""
    example: Excerpt | None = None


def summary(counts: Counts, timeline: Timeline | None, tables: dict[str, pd.DataFrame]) -> list[Statement]:
    stated = [_overall(counts, tables)]
    if names := counts.tally.groups.names:
        tests = tables["comparison"]
        if len(names) == 2:  # each test is there twice, once from each side
            tests = tests[(tests["ratio"] > 1) | ((tests["ratio"] == 1) & (tests["group"] == names[0]))]

        def sides(row: Any) -> tuple[str, str]:
            other = f"those of “{names[row.group == names[0]][:80]}”" if len(names) == 2 else "the other groups’"
            return f"The documents of “{row.group[:80]}”", other

        stated += _differences(counts, tests, sides, "between the groups")
    if timeline:
        tests = tables["changes"].rename(columns={"rate_later": "rate", "rate_earlier": "rate_elsewhere"})
        later = f"The {plural(timeline.later, 'document')} from {timeline.turn} on"
        earlier = f"the {plural(timeline.earlier, 'earlier one')}"
        stated += _differences(counts, tests.assign(group=None), lambda _: (later, earlier), "over time")
    return stated


def _overall(counts: Counts, tables: dict[str, pd.DataFrame]) -> Statement:
    row = tables["overall"].iloc[0]
    what = "noticed metaphor" if counts.tally.run.counting is Counting.NOTICED else "metaphorical word"
    spread = f" (95% interval {interval(row['low'], row['high'])})" if pd.notna(row["low"]) else ""
    text = (
        f"In {plural(row['documents'], 'document')}, the study counts {plural(row['count'], what)}: "
        f"{number(row['rate'])} per 1,000 words{spread}."
    )
    if len(top := tables["sources"].head(3)) > 1:
        shares = ", ".join(f"{name} ({share:.0%})" for name, share in zip(top["name"], top["share"], strict=True))
        text += f" The commonest source domains are {shares}."
    return Statement(text)


def _differences(
    counts: Counts, tests: pd.DataFrame, sides: Callable[[Any], tuple[str, str]], scope: str
) -> list[Statement]:
    tests = tests.dropna(subset="p").sort_values("p", kind="stable")
    if tests.empty:
        return [Statement(f"There is too little to test for differences {scope}.")]
    is_overall = (tests["kind"] == METAPHORS.kind) & (tests["name"] == METAPHORS.name)
    overall, others = tests[is_overall], tests[~is_overall]
    # Of many groups, the highest and the lowest rate are stated, and any other that stands out.
    extreme = overall["ratio"].isin([overall["ratio"].min(), overall["ratio"].max()])
    overall = overall[overall["significant"] | (extreme & ~overall["ratio"].duplicated())].head(MOST_STATED)
    stated = [Statement(_sentence(row, *sides(row)), row.significant) for row in overall.itertuples()]
    holding = others[others["significant"]]
    # A mapping that is all of its source in one group is the same finding under another name.
    broadest_first = holding.sort_values("kind", key=lambda kinds: kinds.map(list(_NAMED).index), kind="stable")
    distinct = broadest_first.drop_duplicates(["group", "rate", "rate_elsewhere", "p"]).sort_values("p", kind="stable")
    for row in distinct.head(MOST_STATED).itertuples():
        group = row.group if row.ratio > 1 else None
        example = next(iter(counts.sentences(Feature(row.kind, row.name), group)), None) if group else None
        stated.append(Statement(_sentence(row, *sides(row)), True, example))
    if len(holding) > min(len(distinct), MOST_STATED):
        total = f"{len(holding):,} of the {len(others):,} tested differences {scope} hold, and some overlap"
        stated.append(Statement(f"In all, {total}; the sections below and the tables list them."))
    elif holding.empty and len(others):
        row = next(others.itertuples())
        tested = plural(len(tests), "test")
        none = f"No domain, topic, mapping or idiom differs {scope} beyond what chance could give, in {tested}."
        stated.append(Statement(f"{none} This came closest. {_sentence(row, *sides(row))}"))
    return stated


def _sentence(row: Any, own: str, other: str) -> str:
    what = _NAMED[row.kind].format(row.name)
    rates = f"{number(row.rate)} against {number(row.rate_elsewhere)} per 1,000 words"
    spread = interval(row.ratio_low, row.ratio_high)
    if not row.rate:
        claim = f"{own} never use {what}, unlike {other}: {rates} (95% interval of the ratio {spread})."
    elif not row.rate_elsewhere:
        claim = f"{own} use {what}, which {other} never do: {rates} (95% interval of the ratio {spread})."
    else:
        direction = "more often than" if row.ratio > 1 else "less often than" if row.ratio < 1 else "as often as"
        overall = " overall" * (row.kind == "all")
        ratio = f"a ratio of {number(row.ratio)} (95% interval {spread})"
        claim = f"{own} use {what}{overall} {direction} {other}: {rates}, {ratio}."
    verdict = "The difference holds" if row.significant else "That may be chance"
    return f"{claim} {verdict} (corrected p {p_value(row.q)})."
