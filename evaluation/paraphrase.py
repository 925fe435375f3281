"""How often a word's top alternative is a substitute that people gave for it (MUNCH)."""

from collections.abc import Sequence

import click
import numpy as np

import metaphrase
from evaluation.common import Row, limit_option, limited, percent, print_table, split_option
from metaphrase import Metaphor
from metaphrase.analyzer import Analyzer
from training.data.paths import read_rows


def _words(analyzer: Analyzer, rows: list[Row]) -> list[Metaphor | None]:
    """The reported word that is each row's metaphor. A part of a hyphenated word is not that word."""
    analyses = analyzer.analyze_many(sorted({row["sentence"] for row in rows}))
    found = {(analysis.text, word.start, word.end): word for analysis in analyses for word in analysis.metaphors}
    return [found.get((row["sentence"], row["start"], row["end"])) for row in rows]


def _is_right(row: Row, substitute: str | None) -> bool:
    return substitute is not None and substitute.lower() in map(str.lower, row["substitutes"])


def _ranking(name: str, rows: list[Row], ranked: Sequence[Sequence[str]]) -> list[str]:
    ranks = [
        next((rank for rank, text in enumerate(texts, 1) if _is_right(row, text)), np.inf)
        for row, texts in zip(rows, ranked, strict=True)
    ]
    offered = sum(map(bool, ranked)) / len(rows)
    mean_reciprocal = f"{np.mean(1 / np.array(ranks)):.3f}" if max(map(len, ranked)) > 1 else ""
    return [name, percent(offered), percent(ranks.count(1) / len(rows)), mean_reciprocal]


def _of_recipe(analyzer: Analyzer, rows: list[Row]) -> list[str | None]:
    """The recipe's substitute for each row's word, flagged or not."""
    from evaluation.recipe import Recipe, Target  # PyTorch is slow to import

    targets = {
        number: Target.at(sentence, index)
        for number, (row, found) in enumerate(
            zip(rows, analyzer.reader.sentences([row["sentence"] for row in rows]), strict=True)
        )
        for sentence in found
        for index, span in enumerate(zip(sentence.starts, sentence.ends, strict=True))
        if span == (row["start"], row["end"])
    }
    edits = dict(zip(targets, Recipe().edits(list(targets.values())), strict=True))
    return [edit.text if (edit := edits.get(number)) else None for number in range(len(rows))]


@click.command(help=__doc__)
@split_option
@limit_option
@click.option("--recipe", is_flag=True, help="Score the paper's recipe too.")
def main(split: str, limit: int | None, recipe: bool) -> None:
    rows = limited([row for row in read_rows("paraphrase/munch") if row["split"] == split], limit)
    words = _words(analyzer := metaphrase.load(threshold=0), rows)
    ranking = [
        _ranking("metaphrase", rows, [[each.text for each in word.alternatives] if word else [] for word in words])
    ]
    if recipe:
        ranking.append(
            _ranking("The paper's recipe", rows, [[text] if text else [] for text in _of_recipe(analyzer, rows)])
        )
    title = f"MUNCH {split}, {len(rows):,} rows: top alternative"
    print_table(title, ("", "Rows with one", "Is a person's word", "MRR@10"), ranking)


if __name__ == "__main__":
    main()
