"""Draw random edits or mappings for an independent judge, and count the verdicts.

A draw writes a sheet into the cache, which is all that the judge sees, and its key, by offset, into `judged/`. The
judge's verdicts go beside the key.
"""

import csv
import json
import os
import random
import re
import subprocess
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click
from scipy.stats import binomtest

import metaphrase
from evaluation.common import percent, print_table, split_option
from evaluation.figures import whole_figures
from metaphrase.files.shipped import read_tsv
from metaphrase.options import Options
from training.data import corpus
from training.data.corpus import GENRE_OF, GENRES, Line
from training.data.paths import CACHE

JUDGED = Path(__file__).with_name("judged")
SHEETS = CACHE / "judging"
BANDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9)
DEV_EVERY = 4
SENTENCES, MAPPED_SENTENCES = 5_000, 750
"""Of each genre."""
TECHNICAL = "medical and technical"
EVERYDAY = [genre for genre in GENRES if genre not in ("fiction", TECHNICAL)]

EDITS = """\
Each item is a sentence before and after an automatic edit, marked ⟦so⟧, that should make a figure of speech plain.
Read both whole, as the sentence's author would, and be strict. For each item write a line of its number and one letter:
  H  harmful: the meaning changed, the grammar was broken, or a gloss is false
  U  useful: not harmful, and a figure of speech became plain, or got a true explanation
  S  a mere synonym: not harmful, but no reader would have seen a figure there, or the new words are no plainer
"""
MAPPINGS = """\
Each item is a sentence with an expression marked ⟦so⟧, and a label for the conceptual metaphor behind it. Would a
researcher in metaphor studies print this label over this example?
For each item write a line of its number and one letter:
  P  printable as it stands
  D  defensible domains, but a label that would need rewording before it could be printed
  W  wrong: the source or the target is not that of this example, or the expression is not figurative
"""
_BASELINE = """
import json, sys, metaphrase
for analysis in metaphrase.load().analyze_many(json.load(sys.stdin)):
    print(json.dumps([[edit.start, edit.end, edit.text] for edit in analysis.edits]))
"""

Change = Sequence[tuple[int, int, str]]


class Item(NamedTuple):
    system: str
    line: Line
    change: Change
    """The edits of one figure, or a figure's span with its mapping."""
    score: float | None = None


def marked(text: str, change: Change, *, after: bool) -> str:
    for start, end, new in reversed(change):
        text = f"{text[:start]}⟦{new if after else text[start:end]}⟧{text[end:]}"
    return text


def _by_figure(text: str, edits: Change) -> Iterator[Change]:
    """A mended article goes with the edit after it, and a dropped particle with the one before."""
    groups: list[list[tuple[int, int, str]]] = []
    for edit in edits:
        is_article = bool(groups) and text[groups[-1][-1][0] : groups[-1][-1][1]].lower() in ("a", "an")
        if groups and (is_article or not edit[2]):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return iter(groups)


def _sentences(genre: str, split: str) -> list[Line]:
    """A part of the held-out text."""
    every = [line for file in GENRES[genre] for line in corpus.lines(file, held_out=True)]
    return [line for line in every if (zlib.crc32(line.text.encode()) % DEV_EVERY == 0) == (split == "dev")]


def _edits(lines: list[Line], **options: float) -> list[Item]:
    items = []
    for line, analysis in zip(
        lines, metaphrase.load(None, **options).analyze_many(line.text for line in lines), strict=True
    ):
        scores = {edit.start: edit.score for edit in analysis.edits}
        changes = _by_figure(line.text, [(edit.start, edit.end, edit.text) for edit in analysis.edits])
        items += [Item("metaphrase", line, change, scores[change[0][0]]) for change in changes]
    return items


def _baseline_edits(lines: list[Line], checkout: Path) -> list[Item]:
    texts, settings = json.dumps([line.text for line in lines]), os.environ | {"PYTHONPATH": str(checkout / "src")}
    run = subprocess.run(
        [sys.executable, "-c", _BASELINE], input=texts, env=settings, text=True, capture_output=True, check=True
    )
    edits = zip(lines, map(json.loads, run.stdout.splitlines()), strict=True)
    return [Item("baseline", line, change) for line, own in edits for change in _by_figure(line.text, own)]


def _write(name: str, instructions: str, items: list[Item], shown: Sequence[str]) -> None:
    SHEETS.mkdir(parents=True, exist_ok=True)
    JUDGED.mkdir(exist_ok=True)
    sheet = "\n".join([instructions, *(f"{number}. {text}" for number, text in enumerate(shown, 1)), ""])
    with (JUDGED / f"{name}.tsv").open("x", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_NONE, quotechar=None)
        writer.writerow(["number", "system", "file", "offset", "length", "shown", "score"])
        for number, (system, line, change, score) in enumerate(items, 1):
            writer.writerow([number, system, *line[:2], len(line.text), json.dumps(change), score])
    (SHEETS / f"{name}.txt").write_text(sheet, encoding="utf-8")
    print(f"{len(items)} items of {metaphrase.load().model.id} are in {SHEETS / name}.txt. Show the judge only that.")


def _write_edits(name: str, items: list[Item]) -> None:
    random.Random(name).shuffle(items)
    shown = [
        f"{marked(line.text, change, after=False)}\n   {marked(line.text, change, after=True)}"
        for _, line, change, _ in items
    ]
    _write(name, EDITS, items, shown)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("name")
@split_option
@click.option("--count", default=50, help="Of ours, in each genre.")
@click.option("--baseline", type=click.Path(exists=True, path_type=Path), help="Mix in this checkout's edits.")
@click.option("--min-confidence", default=Options().min_confidence)
def edits(name: str, split: str, count: int, baseline: Path | None, min_confidence: float) -> None:
    """Random edits, in the eight genres of everyday modern text."""
    rng, items, for_baseline = random.Random(name), [], []
    for genre in EVERYDAY:
        every = _sentences(genre, split)
        lines = rng.sample(every, min(SENTENCES, len(every)))
        found = _edits(lines, min_confidence=min_confidence)
        items += rng.sample(found, min(count, len(found)))
        for_baseline += lines[: 2 * count]
    if baseline:
        items += rng.sample(_baseline_edits(for_baseline, baseline), 2 * count)
    _write_edits(name, items)


@main.command()
@click.argument("name")
@split_option
@click.option("--words", default=20_000)
def technical(name: str, split: str, words: int) -> None:
    """Every edit in so many words of medical and technical text, half of each."""
    lines = []
    for file in GENRES[TECHNICAL]:
        left = words // 2
        for line in (line for line in _sentences(TECHNICAL, split) if line.file == file):
            if (left := left - len(line.text.split())) < 0:
                break
            lines.append(line)
    print(f"{sum(len(line.text.split()) for line in lines):,} words")
    _write_edits(name, _edits(lines))


@main.command()
@click.argument("name")
@split_option
@click.option("--count", default=25, help="In each genre.")
def mappings(name: str, split: str, count: int) -> None:
    """Random mappings of figures that are not worn, in the same eight genres."""
    rng, items = random.Random(name), []
    for genre in EVERYDAY:
        every = _sentences(genre, split)
        lines = rng.sample(every, min(MAPPED_SENTENCES, len(every)))
        found = [
            Item("metaphrase", line, [(figure.start, figure.end, str(figure.mapping))])
            for line, analysis in zip(lines, metaphrase.load().analyze_many(line.text for line in lines), strict=True)
            for figure in whole_figures(analysis)
            if figure.mapping
        ]
        items += rng.sample(found, min(count, len(found)))
    rng.shuffle(items)
    _write(
        name,
        MAPPINGS,
        items,
        [f"{marked(line.text, change, after=False)}  => {change[0][2]}" for _, line, change, _ in items],
    )


@main.command()
@click.argument("names", nargs=-1)
@click.option("--by-score", is_flag=True, help="Count the edits from each confidence up, too.")
def tally(names: tuple[str, ...], by_score: bool) -> None:
    """Count the verdicts of the named draws, or of all."""
    for name in names or sorted(path.stem for path in JUDGED.glob("*.tsv")):
        rows = list(read_tsv(JUDGED / f"{name}.tsv"))
        verdicts = dict(
            re.findall(r"^(\d+)\W+([A-Z])\b", (JUDGED / f"{name}.verdicts").read_text("utf-8"), re.MULTILINE)
        )
        if unmatched := verdicts.keys() ^ {row["number"] for row in rows}:
            raise click.ClickException(
                f"{name}: the key and the verdicts differ in items {sorted(map(int, unmatched))}"
            )
        groups: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for row in rows:
            parts = ["All", *[GENRE_OF[row["file"]]] * (row["system"] == "metaphrase")]
            parts += [f"with a score from {least}" for least in BANDS if by_score and float(row["score"] or 0) >= least]
            for part in parts:
                groups[row["system"], part][verdicts[row["number"]]] += 1
        kinds = {"P": "Printable", "D": "Defensible", "W": "Wrong"}
        kinds = kinds if kinds.keys() & set(verdicts.values()) else {"U": "Useful", "S": "Mere synonym", "H": "Harmful"}
        lines = []
        for key, counts in sorted(groups.items()):
            low, high = binomtest(counts[[*kinds][-1]], counts.total()).proportion_ci(method="wilson")
            shares = [percent(counts[kind] / counts.total()) for kind in kinds]
            lines.append([*key, counts.total(), *shares, f"{percent(low)} to {percent(high)}"])
        header = ("", "Genre", "Items", *(f"{kind}, %" for kind in kinds.values()), "Its 95% interval")
        print_table(f"Judged by a model: {name}", header, lines)


if __name__ == "__main__":
    main()
