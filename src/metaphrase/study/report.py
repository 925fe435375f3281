"""The report: one HTML page, which loads nothing. Its only script searches the concordance."""

import atexit
import os
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib import import_module
from importlib.resources import files
from shutil import rmtree
from tempfile import mkdtemp
from types import ModuleType

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from metaphrase.display.html import highlight
from metaphrase.study import examples, numerals
from metaphrase.study.counts import FEWEST_TESTED, Counts
from metaphrase.study.features import Feature
from metaphrase.study.methods import scope
from metaphrase.study.passages import Excerpt
from metaphrase.study.summary import Statement
from metaphrase.study.tables import ranked_chains
from metaphrase.study.timeline import Timeline

ROWS = 12
GROUPS = 24
"""The report shows the groups with the most words; the tables hold them all."""
PANELS = 6


def page(
    counts: Counts,
    timeline: Timeline | None,
    tables: dict[str, pd.DataFrame],
    summary: list[Statement],
    methods: list[str],
    notes: list[str],
) -> str:
    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters |= {"number": numerals.number, "p": numerals.p_value, "plural": numerals.plural}
    environment.filters |= {"marked": _marked, "rows": _rows}
    script = (files(__package__) / "templates/search.js").read_text(encoding="utf-8")
    tally, charts = counts.tally, _charts()
    with charts.style(), pd.option_context("mode.string_storage", "python"):
        return environment.get_template("report.html").render(
            tables=tables,
            summary=summary,
            methods=methods,
            notes=notes,
            scope=scope(tally.design),
            tally=tally,
            design=tally.design,
            timeline=timeline,
            charts=charts,
            examples=examples,
            interval=numerals.interval,
            sentences=lambda kind, name, group=None: counts.sentences(Feature(kind, name), group),
            grid=_grid(counts, tables),
            has_own_names=any(item.mapping != f"{item.target} IS {item.source}" for item in tally.items if item.source),
            groups=_groups(tables) if "groups" in tables else None,
            plotted=_plotted,
            chains=_varied(ranked_chains(counts)),
            lines=sorted(
                (line for _, line in tally.lines.ranked), key=lambda line: (line.document, line.excerpt.start)
            ),
            all_lines=int(counts.by_item.sum()),
            script=Markup(script),
            script_hash=Markup(b64encode(sha256(script.encode()).digest()).decode()),
            ROWS=ROWS,
            PANELS=PANELS,
            FEWEST_TESTED=FEWEST_TESTED,
        )


@cache
def _charts() -> ModuleType:
    """Matplotlib keeps its list of fonts in the home folder, unless it is given another when it is first imported."""
    folder, given = mkdtemp(), os.environ.get("MPLCONFIGDIR")
    atexit.register(rmtree, folder, ignore_errors=True)
    os.environ["MPLCONFIGDIR"] = given or folder
    try:
        return import_module("metaphrase.study.charts")
    finally:
        if not given:
            del os.environ["MPLCONFIGDIR"]


def _grid(counts: Counts, tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    grid = pd.DataFrame(0, index=list(tables["sources"]["name"][:15]), columns=list(tables["targets"]["name"][:10]))
    for item, number in counts.tally.items.items():
        if item.source in grid.index and item.target in grid.columns:
            grid.at[item.source, item.target] += counts.by_item[number]
    return grid


def _groups(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return tables["groups"].query("name == 'metaphors'").nlargest(GROUPS, "words").sort_index()


def _plotted(tests: pd.DataFrame) -> pd.DataFrame:
    """For each group, the source domains with the strongest evidence of a difference; the targets if there is one."""
    kind = "source" if tests.query("kind == 'source'")["name"].nunique() > 1 else "target"
    shown = tests[(tests["kind"] == kind) & tests["ratio"].notna()]
    return (shown.groupby("group") if "group" in shown else shown).head(ROWS)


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
