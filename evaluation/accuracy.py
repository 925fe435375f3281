"""Accuracy of the metaphor scores, novelty, tags and arcs, from raw text. Name PARTS to run only those."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate

import click
import numpy as np
from scipy.stats import spearmanr

import metaphrase
from evaluation import syntax
from evaluation.common import Row, evaluation_only, limit_option, limited, percent, print_table, split_option
from metaphrase import Metaphor
from metaphrase.analyzer import Analyzer
from metaphrase.model.scoring import score
from metaphrase.text.tags import CONTENT_POS
from training.data.paths import read_rows

Found = list[list[Metaphor]]
"""For each of a data set's tokens, the reported words that overlap it."""

HEADER = ("Tokens", "Metaphors", "Precision", "Recall", "F1")
CALIBRATION_BINS = 10
STYLES: dict[str, Callable[[str], str]] = {
    "Capitals": str.upper,
    "Title case": lambda token: token if token == "n't" else token[:1].upper() + token[1:],
}
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}


class Run:
    """The analyzers and what they found. A sentence that several sets share is analyzed once."""

    def __init__(self, model: str | None, split: str, limit: int | None) -> None:
        self.model, self.split, self.limit = model, split, limit
        self._found: dict[str, tuple[Metaphor, ...]] = {}
        self._complete: set[str] = set()

    @cached_property
    def analyzer(self) -> Analyzer:
        return metaphrase.load(self.model, all_words=True)

    @cached_property
    def _every_word(self) -> Analyzer:
        return metaphrase.load(self.model, threshold=0)

    def vua(self, name: str) -> list[Row]:
        return limited(read_rows(f"vua/{name}_{self.split}"), self.limit)

    def found(self, sentences: Sequence[Sequence[str]], *, every_word: bool = False) -> Found:
        texts = [" ".join(tokens) for tokens in sentences]
        known = self._complete if every_word else self._found
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            analyses = (self._every_word if every_word else self.analyzer).analyze_many(new)
            self._found |= {analysis.text: analysis.metaphors for analysis in analyses}
            self._complete.update(new if every_word else ())
        return [
            [word for word in self._found[text] if word.start < start + len(token) and word.end > start]
            for text, tokens in zip(texts, sentences, strict=True)
            for token, start in zip(tokens, accumulate((len(token) + 1 for token in tokens), initial=0), strict=False)
        ]

    def flagged(self, sentences: Sequence[Sequence[str]], *, content_only: bool = False) -> np.ndarray:
        threshold = self.analyzer.threshold
        return np.array(
            [
                any(word.score >= threshold and (not content_only or word.pos in CONTENT_POS) for word in words)
                for words in self.found(sentences)
            ]
        )


def _tokens(rows: list[Row]) -> list[list[str]]:
    return [row["tokens"] for row in rows]


def _column(rows: list[Row], key: str) -> np.ndarray:
    return np.array([value for row in rows for value in row[key]])


def _line(name: str, gold: np.ndarray, flagged: np.ndarray, chosen: np.ndarray | slice = slice(None)) -> list[str]:
    gold, flagged = gold[chosen], flagged[chosen]
    return [name, f"{len(gold):,}", f"{gold.sum():,}", *map(percent, score(gold, flagged))]


def calibration(run: Run) -> None:
    rows = run.vua("all_pos")
    found = run.found(_tokens(rows), every_word=True)
    gold = _column(rows, "labels")[[bool(words) for words in found]]  # punctuation has no score, and would flatter
    scores = np.array([max(word.score for word in words) for words in found if words])
    bins = np.minimum(scores * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    groups = {f"From {index / CALIBRATION_BINS:.1f}": bins == index for index in np.unique(bins)}
    error = sum(abs((scores - gold)[chosen].sum()) for chosen in groups.values()) / len(gold)
    print_table(
        f"Calibration on VUA all-POS {run.split}: expected error {100 * error:.2f} points",
        ("Score", "Words", "Mean score", "Share of metaphors"),
        [[name, f"{at.sum():,}", percent(scores[at].mean()), percent(gold[at].mean())] for name, at in groups.items()],
    )


def novelty(run: Run) -> None:
    rows = limited([row for row in read_rows("vua/novelty") if row["split"] == run.split], run.limit)
    rated = zip(_column(rows, "novelty"), run.found(_tokens(rows), every_word=True), strict=True)
    pairs = [
        (gold, max(words, key=lambda word: word.score).novelty) for gold, words in rated if gold is not None and words
    ]
    correlation = spearmanr(np.array(pairs)).statistic
    print_table(f"Novelty, {run.split}", ("Rated metaphors", "Spearman"), [[f"{len(pairs):,}", f"{correlation:.3f}"]])


def vua(run: Run) -> None:
    for name, title in (("all_pos", "all-POS"), ("open_class", "open-class")):
        rows = run.vua(name)
        gold, flagged, pos = _column(rows, "labels"), run.flagged(_tokens(rows)), _column(rows, "pos")
        genres = np.array([row["genre"] for row in rows for _ in row["tokens"]])
        scored = _column(rows, "scored") == 1 if name == "open_class" else np.full(len(gold), True)
        lines = [_line("All", gold, flagged, scored)]
        if name == "open_class":
            lines.append(_line("All, without --all-words", gold, run.flagged(_tokens(rows), content_only=True), scored))
            lines.append(_line("The shared task's verbs", gold, flagged, _column(rows, "scored_verb") == 1))
        lines += [_line(genre.capitalize(), gold, flagged, scored & (genres == genre)) for genre in np.unique(genres)]
        tags = ("VERB", "NOUN", "ADJ", "ADV", *(("ADP", "DET") if name == "all_pos" else ()))
        lines += [_line(tag, gold, flagged, scored & (pos == tag)) for tag in tags]
        print_table(f"VUA {title} {run.split}", ("", *HEADER), lines)


def case(run: Run) -> None:
    rows = run.vua("all_pos")
    gold, usual = _column(rows, "labels"), run.flagged(_tokens(rows))
    styled = {name: run.flagged([list(map(style, row["tokens"])) for row in rows]) for name, style in STYLES.items()}
    lines = [
        [*_line(name, gold, flagged), percent(score(gold, usual).f1 - score(gold, flagged).f1)]
        for name, flagged in ({"As written": usual} | styled).items()
    ]
    print_table(f"Letter case, VUA all-POS {run.split}", ("", *HEADER, "F1 lost"), lines)


def verbs(run: Run) -> None:
    lines = []
    for name, title in (("trofi", "TroFi"), ("mohx", "MOH-X")):
        rows = limited(evaluation_only(f"pairs/{name}", run.split), run.limit)
        flagged = run.flagged([[_BRACKETS.get(token, token) for token in row["tokens"]] for row in rows])
        is_verb = [index == row["verb_index"] for row in rows for index in range(len(row["tokens"]))]
        lines.append(_line(title, np.array([row["label"] for row in rows]), flagged[is_verb]))
    print_table(f"Verbs in sentences from other sources, {run.split}", ("", *HEADER), lines)


def tags(run: Run) -> None:
    syntax.treebank_accuracy(run.analyzer, run.split, run.limit)


def arcs(run: Run) -> None:
    syntax.spacy_agreement(run.analyzer, run.limit)


# The parts that need every word's score come first, so that the others can reuse their pass.
PARTS = {part.__name__: part for part in (calibration, novelty, vua, case, verbs, tags, arcs)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--model", metavar="DIR", help="A model folder. Tags and arcs always come from the shipped model.")
@split_option
@limit_option
def main(parts: tuple[str, ...], model: str | None, split: str, limit: int | None) -> None:
    run = Run(model, split, limit)
    print(f"Model {run.analyzer.model.id}, threshold {run.analyzer.threshold}\n")
    for name, part in PARTS.items():
        if name in parts or not parts:
            part(run)


if __name__ == "__main__":
    main()
