"""Draw random replacements for a judge who cannot see whose they are, and count the verdicts."""

import csv
import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from scipy.stats import binomtest

import metaphrase
from evaluation.common import percent, print_table, sentences_of, split_option
from metaphrase import Analysis, Edit, Idiom, Metaphor
from metaphrase.analyzer import Analyzer
from metaphrase.records import apply_edits
from training.data import corpus

GENRES = {
    "news": ("news-onestop", "news-wikinews"),
    "fiction": ("fiction-eltec",),
    "speech": ("speech-sotu",),
    "conversation": ("conversation-topicalchat",),
}
POOL = 5
"""Replacements gathered for each one drawn, so that few of those drawn share a paragraph."""
SHEET, KEY = "sheet.txt", "key.tsv"
INSTRUCTIONS = """\
Each item is a sentence before and after one expression, marked ⟦so⟧, was replaced to make it literal.
For each, write a line of five tab-separated numbers:
  the item's number
  1 if the replacement is grammatical and keeps the meaning, else 0
  coherence, 1-5: it fits its context
  completeness, 1-5: it keeps all of the original's meaning
  literality, 1-5: it is literal
"""


class Item(NamedTuple):
    system: str
    genre: str
    kind: str
    text: str
    edits: Sequence[Edit]

    def shown(self, *, rewritten: bool) -> str:
        marks = [
            Edit(edit.start, edit.end, f"⟦{edit.text if rewritten else self.text[edit.start : edit.end]}⟧")
            for edit in self.edits
        ]
        return " ".join(apply_edits(self.text, marks).split())


def replacements(analysis: Analysis) -> list[tuple[str, list[Edit]]]:
    """Each replaced word or phrasal verb with its edits, without the clauses that explain idioms."""
    # A word's edits may reach the article before it and the preposition after it, even within a phrasal verb.
    words = [word for word in analysis.metaphors if word.paraphrase is not None]
    phrasal = [idiom for idiom in analysis.idioms if idiom.phrasal]
    groups: dict[Metaphor | Idiom, list[Edit]] = {}
    for edit in analysis.edits:
        old = analysis.text[edit.start : edit.end].lower()
        owners: list[Metaphor | Idiom] = [word for word in words if word.start < edit.end and edit.start < word.end]
        owners += [word for word in words if old in ("a", "an") and 0 < word.start - edit.end <= 3]
        owners += [idiom for idiom in phrasal if idiom.start <= edit.start < idiom.end]
        if old and not owners:
            owners = [*words, *phrasal]
            owners.sort(key=lambda span: max(span.start - edit.end, edit.start - span.end))
        if owners:
            groups.setdefault(owners[0], []).append(edit)
    return [("phrasal verb" if isinstance(owner, Idiom) else "word", edits) for owner, edits in groups.items()]


def _sentences(genre: str, split: str, rng: random.Random) -> Iterator[str]:
    paragraphs = sorted({text for name in GENRES[genre] for text in corpus.paragraphs(name, held_out=split == "test")})
    rng.shuffle(paragraphs)
    return sentences_of(paragraphs)


def _drawn(items: Iterator[Item], count: int, pool: int, rng: random.Random) -> list[Item]:
    gathered = list(islice(items, pool * count))
    if len(gathered) < count:
        raise click.ClickException(f"the text has only {len(gathered)} replacements, and {count} are wanted")
    return rng.sample(gathered, count)


def _ours(analyzer: Analyzer, genre: str, sentences: Iterator[str]) -> Iterator[Item]:
    for analysis in analyzer.analyze_many(sentences):
        yield from (Item("metaphrase", genre, kind, analysis.text, edits) for kind, edits in replacements(analysis))


def _of_recipe(analyzer: Analyzer, split: str, count: int, seed: int) -> Iterator[Item]:
    from evaluation.recipe import Recipe, flagged  # PyTorch is slow to import

    recipe = Recipe()
    for genre in GENRES:
        rng = random.Random(f"recipe {genre} {seed}")
        texts = list(islice(_sentences(genre, split, rng), 4 * POOL * count))
        places = [(text, each) for text, found in zip(texts, flagged(analyzer, texts), strict=True) for each in found]
        rng.shuffle(places)
        replaced = (
            Item("recipe", genre, "word", text, [edit])
            for part in (places[start : start + count] for start in range(0, len(places), count))
            for (text, _), edit in zip(part, recipe.edits([target for _, target in part]), strict=True)
            if edit
        )
        yield from _drawn(replaced, count, 1, rng)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@split_option
@click.option("--limit", default=50, type=click.IntRange(2), help="Ours in each genre; the recipe gets half as many.")
@click.option("--seed", default=0)
@click.option("--recipe/--no-recipe", default=True, help="Mix in the recipe's replacements.")
def sample(folder: Path, split: str, limit: int, seed: int, recipe: bool) -> None:
    """Write sheet.txt for a judge, and key.tsv, in a new FOLDER. "test" is the corpus's held-out text."""
    if folder.exists():
        raise click.ClickException(f"{folder} exists already")
    analyzer, items = metaphrase.load(), []
    for genre in GENRES:
        rng = random.Random(f"{genre} {seed}")
        items += _drawn(_ours(analyzer, genre, _sentences(genre, split, rng)), limit, POOL, rng)
    items += _of_recipe(analyzer, split, limit // 2, seed) if recipe else ()
    random.Random(seed).shuffle(items)
    numbered = list(enumerate(items, 1))
    sheet = [
        f"{at}. original:  {item.shown(rewritten=False)}\n{at}. rewritten: {item.shown(rewritten=True)}\n"
        for at, item in numbered
    ]
    key = ["number\tsystem\tgenre\tkind", *(f"{at}\t{item.system}\t{item.genre}\t{item.kind}" for at, item in numbered)]
    folder.mkdir(parents=True)
    (folder / SHEET).write_text("\n".join([INSTRUCTIONS, *sheet]), encoding="utf-8")
    (folder / KEY).write_text("\n".join([*key, ""]), encoding="utf-8")
    print(f"{len(items)} items of {analyzer.model.id}, seed {seed}, are in {folder / SHEET}. Show the judge only that.")


def _verdicts(path: Path) -> dict[str, list[int]]:
    verdicts = {}
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        if line[:1].isdigit():  # anything else is a header
            if not re.match(r"\d+\s+[01](\s+[1-5]){3}(\s+\D|\s*$)", line):
                raise click.ClickException(f"{path}: {line!r} is not a number, 0 or 1, and three ratings from 1 to 5")
            number, *values = line.split()[:5]
            verdicts[number] = list(map(int, values))
    return verdicts


@click.command()
@click.argument("key", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("verdicts", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def tally(key: Path, verdicts: Path) -> None:
    """Count a judge's VERDICTS, written as the sheet asks, by the sample's KEY."""
    rows = list(csv.DictReader(key.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    given = _verdicts(verdicts)
    if unmatched := given.keys() ^ {row["number"] for row in rows}:
        raise click.ClickException(f"the key and the verdicts differ in items {', '.join(sorted(unmatched, key=int))}")
    groups: dict[tuple[str, int, str], list[list[int]]] = {}
    for row in rows:
        for order, part in enumerate(("all", row["genre"], row["kind"])):
            groups.setdefault((row["system"], order, part), []).append(given[row["number"]])
    lines = []
    for (system, _, part), found in sorted(groups.items()):
        right, *ratings = np.sum(found, 0)
        low, high = binomtest(right, len(found)).proportion_ci(method="wilson")
        share = f"{percent(right / len(found))} ({percent(low)} to {percent(high)})"
        lines.append([system, part, len(found), share, *(f"{total / len(found):.2f}" for total in ratings)])
    header = ("", "", "Items", "Grammatical and meaning kept (95% interval)", "Coherence", "Completeness", "Literality")
    print_table("Judged replacements", header, lines)
