"""Draw sheets of sentences to label: at random, or where the shipped model finds figures but is unsure of them."""

import random
import re
from collections.abc import Iterable

import click

import metaphrase
from metaphrase.model.reader import whole
from training.data import corpus
from training.data.corpus import Line
from training.data.figures import training_sentences
from training.data.paths import read_rows
from training.labelling.sheets import FILMS, SHOWN_REVIEWS, write_sheet

SHEET_CHARACTERS, SHEET_LINES = 70_000, 700
CHECKS = 100


def check_lines() -> list[Line]:
    """The sentences that every batch holds, which `training.labelling.checks` scores against the linguists' marks."""
    found = [
        Line(f"{FILMS}/{number}", line.start(), line[0])
        for number, review in enumerate(read_rows(f"figurative/{FILMS}"))
        for line in re.finditer(r"\S[^\n]*\S", review["text"])
        if number not in SHOWN_REVIEWS and 6 <= len(line[0].split()) <= 45
    ]
    return random.Random(0).sample(found, CHECKS)


def doubts(lines: list[Line]) -> Iterable[float]:
    """For each sentence, the doubt about its figures, for its length. A figure without an entry counts fully."""
    pipeline = metaphrase.load().pipeline
    for start in range(0, len(lines), 1_000):
        sentences = pipeline.reader.read([whole(line.text) for line in lines[start : start + 1_000]])
        unsure = [[index for index, logit in enumerate(each.noticed) if logit > -2] for each in sentences]
        for sentence, figures in zip(sentences, pipeline.finder.find(sentences, unsure), strict=True):
            each = (own.noticed * (4 * (1 - own.noticed) if own.uses else 1.5) for own in figures if own.noticed > 0.15)
            yield sum(each) / (len(sentence) + 16)


def write_batches(name: str, lines: list[Line], sheets_in_a_batch: int) -> None:
    sheets: list[list[Line]] = [[]]
    for line in sorted(lines, key=lambda line: line.file):
        if len(sheets[-1]) >= SHEET_LINES or sum(len(each.text) for each in sheets[-1]) > SHEET_CHARACTERS:
            sheets.append([])
        sheets[-1].append(line)
    count = -(-len(sheets) // sheets_in_a_batch)
    for batch in range(count):
        own = sheets[batch::count]
        for number, sheet in enumerate(own):
            write_sheet(f"{name}{batch + 1:02}-{number + 1}", sheet + check_lines() * (number == len(own) // 2))
        print(f"{name}{batch + 1:02}: {len(own)} sheets")


@click.command(help=__doc__)
@click.argument("name")
@click.argument("files", nargs=-1, required=True)
@click.option("--count", default=5_000)
@click.option("--unsure", is_flag=True, help="Take the sentences with the most doubt, not random ones.")
@click.option("--sheets", default=6, help="In a batch.")
def main(name: str, files: tuple[str, ...], count: int, unsure: bool, sheets: int) -> None:
    done = {sentence[:2] for sentence in training_sentences()}
    lines = [line for file in files for line in corpus.lines(file) if line[:2] not in done]
    random.Random(name).shuffle(lines)
    if unsure:
        lines = [line for _, line in sorted(zip(doubts(lines), lines, strict=True), reverse=True)]
    write_batches(name, lines[:count], sheets)


if __name__ == "__main__":
    main()
