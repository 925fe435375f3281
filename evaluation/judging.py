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
from training.data import corpus
from training.data.corpus import GENRE_OF, GENRES, Line
from training.data.figures import training_sentences
from training.data.paths import CACHE

JUDGED = Path(__file__).with_name("judged")
SHEETS = CACHE / "judging"
SENTENCES = 1_200
"""Of each genre."""
TECHNICAL = "medical and technical"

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
    """The held-out text or, for dev, the rest without the sentences that the network trained on."""
    trained = set() if split == "test" else {each[:2] for each in training_sentences() if not each.is_spared}
    every = (line for file in GENRES[genre] for line in corpus.lines(file, held_out=split == "test"))
    return [line for line in every if line[:2] not in trained]


def _edits(lines: list[Line], baseline: Path | None) -> list[Item]:
    texts = [line.text for line in lines]
    if baseline:
        settings = os.environ | {"PYTHONPATH": str(baseline / "src")}
        run = subprocess.run(
            [sys.executable, "-c", _BASELINE],
            input=json.dumps(texts),
            env=settings,
            text=True,
            capture_output=True,
            check=True,
        )
        edits = list(map(json.loads, run.stdout.splitlines()))
    else:
        edits = [
            [(edit.start, edit.end, edit.text) for edit in each.edits] for each in metaphrase.load().analyze_many(texts)
        ]
    system = "baseline" if baseline else "metaphrase"
    return [
        Item(system, line, change)
        for line, own in zip(lines, edits, strict=True)
        for change in _by_figure(line.text, own)
    ]


def _write(name: str, instructions: str, items: list[Item], shown: Sequence[str]) -> None:
    SHEETS.mkdir(parents=True, exist_ok=True)
    JUDGED.mkdir(exist_ok=True)
    sheet = "\n".join([instructions, *(f"{number}. {text}" for number, text in enumerate(shown, 1)), ""])
    (SHEETS / f"{name}.txt").write_text(sheet, encoding="utf-8")
    with (JUDGED / f"{name}.tsv").open("x", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n", quoting=csv.QUOTE_NONE, quotechar=None)
        writer.writerow(["number", "system", "file", "offset", "length", "shown"])
        for number, (system, line, change) in enumerate(items, 1):
            writer.writerow([number, system, *line[:2], len(line.text), json.dumps(change)])
    print(f"{len(items)} items of {metaphrase.load().model.id} are in {SHEETS / name}.txt. Show the judge only that.")


def _write_edits(name: str, items: list[Item]) -> None:
    random.Random(name).shuffle(items)
    shown = [
        f"{marked(line.text, change, after=False)}\n   {marked(line.text, change, after=True)}"
        for _, line, change in items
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
def edits(name: str, split: str, count: int, baseline: Path | None) -> None:
    """Random edits under default options, in the eight genres of everyday modern text."""
    rng, items = random.Random(name), []
    for genre in (genre for genre in GENRES if genre not in ("fiction", TECHNICAL)):
        every = _sentences(genre, split)
        lines = rng.sample(every, min(SENTENCES, len(every)))
        for found, wanted in (
            (_edits(lines, None), count),
            (_edits(lines[:200], baseline) if baseline else [], count // 4),
        ):
            items += rng.sample(found, min(wanted, len(found)))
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
    _write_edits(name, _edits(lines, None))


@main.command()
@click.argument("name")
@split_option
@click.option("--count", default=25, help="In each genre.")
def mappings(name: str, split: str, count: int) -> None:
    """Random mappings of figures that are not worn, in the same eight genres."""
    rng, items = random.Random(name), []
    for genre in (genre for genre in GENRES if genre not in ("fiction", TECHNICAL)):
        every = _sentences(genre, split)
        lines = rng.sample(every, min(SENTENCES // 2, len(every)))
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
        [f"{marked(line.text, change, after=False)}  => {change[0][2]}" for _, line, change in items],
    )


@main.command()
@click.argument("names", nargs=-1)
def tally(names: tuple[str, ...]) -> None:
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
            for part in ("All", *[GENRE_OF[row["file"]]] * (row["system"] == "metaphrase")):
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
