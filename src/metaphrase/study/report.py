"""The report: one HTML page with no script, which loads nothing."""

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from metaphrase.display.html import highlight
from metaphrase.study import charts, examples
from metaphrase.study.counts import Counts, Feature
from metaphrase.study.passages import Excerpt
from metaphrase.study.tables import FEWEST_TESTED, ranked_chains
from metaphrase.study.timeline import Timeline

ROWS = 12
GROUPS = 24
"""The report shows the groups with the most words; the tables hold them all."""
PANELS = 6


def page(counts: Counts, timeline: Timeline | None, tables: dict[str, pd.DataFrame], methods: list[str]) -> str:
    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters |= {"number": _number, "p": _p, "marked": _marked, "rows": _rows}
    with charts.style():
        return environment.get_template("report.html").render(
            tables=tables,
            methods=methods,
            tally=counts.tally,
            design=counts.tally.design,
            timeline=timeline,
            charts=charts,
            examples=examples,
            sentences=lambda kind, name, group=None: counts.sentences(Feature(kind, name), group),
            grid=_grid(tables),
            groups=_groups(tables) if "groups" in tables else None,
            chains=_varied(ranked_chains(counts)),
            ROWS=ROWS,
            PANELS=PANELS,
            FEWEST_TESTED=FEWEST_TESTED,
        )


def _grid(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    grid = tables["mappings"].pivot(index="source", columns="target", values="count")
    return grid.loc[tables["sources"]["name"][:15], tables["targets"]["name"][:10]].fillna(0).astype(int)


def _groups(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return tables["groups"].query("name == 'metaphors'").nlargest(GROUPS, "words").sort_index()


def _varied(chains: list[tuple[float, str, examples.Chain]]) -> list[tuple[str, examples.Chain]]:
    """The most surprising passages, at most two of a source."""
    shown: list[tuple[str, examples.Chain]] = []
    for _, source, chain in chains:
        if len(shown) < ROWS and sum(source == other for other, _ in shown) < 2:
            shown.append((source, chain))
    return shown


def _rows(table: pd.DataFrame) -> list[dict]:
    return table.to_dict("records")


def _marked(excerpt: Excerpt) -> Markup:
    return Markup(highlight(excerpt.text, excerpt.marks))


def _number(value: float) -> str:
    """A count in full; any other number with the digits that matter."""
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if not value < 1e6:
        return "–" if np.isnan(value) else "∞"
    if value >= 10:
        return f"{value:,.{int(value < 100)}f}"
    return (
        f"{value:.2f}" if value >= 0.1 else np.format_float_positional(round(value, 6), 2, fractional=False, trim="-")
    )


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"= {value:.3f}"
