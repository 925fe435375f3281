"""Figures of speech that readers notice: finding, replacing and mapping them. Name PARTS to run only those."""

import json
import re
import statistics
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from pathlib import Path

import click
from sklearn.metrics import f1_score

import metaphrase
from evaluation.common import Span, overlaps, percent, print_table, split_option
from metaphrase import Analysis, Idiom, Metaphor
from metaphrase.analyzer import Analyzer
from training.data.corpus import GENRE_OF
from training.data.figures import held_out, sense_labels
from training.data.paths import DATA, read_rows
from training.lexicon.rows import read_senses
from training.lexicon.update import key_of

HARD_CASES = DATA.parent / "inputs" / "rewrites.jsonl"


def span(found: Metaphor | Idiom) -> Span:
    return found.start, found.end


def whole_figures(analysis: Analysis) -> list[Metaphor | Idiom]:
    """Those that are not worn, without the words that belong to an idiom."""
    return [found for found in analysis.figures() if isinstance(found, Idiom) or not found.idiom]


def changed(analysis: Analysis) -> list[Span]:
    """The figures that are replaced or glossed."""
    glossed = {edit.start for edit in analysis.edits if edit.kind == "gloss"}
    return [span(found) for found in analysis.figures() if found.paraphrase or found.end in glossed]


def share(hits: Iterable[bool]) -> str:
    found = list(hits)
    return f"{percent(sum(found) / len(found))} of {len(found):,}"


def _touched(spans: Iterable[Span], others: Sequence[Span]) -> list[bool]:
    return [any(overlaps(one, other) for other in others) for one in spans]


def films(analyzer: Analyzer, split: str) -> None:
    """The corpus's other half is held back, so there is one split."""
    reviews = read_rows("figurative/films_dev")
    scores, aimed, reached = [], [], []
    for review, analysis in zip(reviews, analyzer.analyze_many(review["text"] for review in reviews), strict=True):
        marks = [(mark["start"], mark["end"]) for mark in review["marks"]]
        tokens = [token.span() for token in re.finditer(r"\S+", review["text"])]
        found = _touched(tokens, list(map(span, analysis.figures())))
        scores.append(f1_score(_touched(tokens, marks), found, average="macro"))
        replaced = [(edit.start, edit.end) for edit in analysis.edits if edit.kind == "replace"]
        aimed += _touched((token for token, hit in zip(tokens, _touched(tokens, replaced), strict=True) if hit), marks)
        reached += _touched(marks, changed(analysis))
    lines = [
        ["The median review's macro-F1 over tokens", f"{statistics.median(scores):.3f}"],
        ["Replaced words that linguists marked, %", share(aimed)],
        ["Their marks that are replaced or glossed, %", share(reached)],
    ]
    print_table(f"{len(reviews)} film reviews that linguists marked", ("", "Measured"), lines)


def labelled(analyzer: Analyzer, split: str) -> None:
    sentences, meanings = held_out(split), {key_of(sense): sense.meaning for sense in read_senses()}
    hits: dict[str, list[bool]] = defaultdict(list)
    for sentence, analysis in zip(sentences, analyzer.analyze_many(each.text for each in sentences), strict=True):
        figures, marks = whole_figures(analysis), [mark[:2] for mark in sentence.marks]
        for genre in ("All", GENRE_OF[sentence.file]):
            hits[f"precision {genre}"] += _touched(map(span, figures), marks)
            hits[f"recall {genre}"] += _touched(marks, list(map(span, figures)))
        hits["Labelled figures that are replaced or glossed"] += _touched(marks, changed(analysis))
        hits["Found figures that get a mapping"] += [found.mapping is not None for found in figures]
        for mark in sentence.marks:
            meaning = meanings.get(sense_labels().get(sentence.key(mark), 0))
            hits["Labelled figures whose sense is in the lexicon"].append(meaning is not None)
            own = [found for found in figures if overlaps(span(found), mark[:2])]
            if meaning and own:
                hits["Of those that are found, the right sense"].append(any(found.meaning == meaning for found in own))
            if own and own[0].mapping:
                for name in ("frame", "target", "topic"):
                    is_right = (getattr(own[0].mapping, name) or "") == getattr(mark, name)
                    hits[f"Found figures with the labelled {name}"].append(is_right)
    lines = []
    for genre in (name.partition(" ")[2] for name in sorted(hits) if name.startswith("recall")):
        precision, recall = (statistics.fmean(hits[f"{name} {genre}"] or [0]) for name in ("precision", "recall"))
        lines.append(
            [
                genre,
                len(hits[f"recall {genre}"]),
                *map(percent, (precision, recall, statistics.harmonic_mean([precision, recall]))),
            ]
        )
    title = f"{len(sentences):,} model-labelled sentences, {split}"
    print_table(f"{title}: finding figures, by overlap", ("Genre", "Figures", "Precision", "Recall", "F1"), lines)
    print_table(
        f"{title}: senses, edits and mappings",
        ("", "%"),
        [[name, share(own)] for name, own in hits.items() if name[0].isupper()],
    )


def impli(analyzer: Analyzer, split: str) -> None:
    """How often the rewrite changes the words that a person's literal version changes."""
    rows, hits = read_rows("figurative/impli"), defaultdict(list)
    for row, analysis in zip(rows, analyzer.analyze_many(row["text"] for row in rows), strict=True):
        tokens = list(re.finditer(r"\w+", row["text"]))
        matcher = SequenceMatcher(
            None, [token[0].lower() for token in tokens], re.findall(r"\w+", row["literal"].lower())
        )
        gone = [
            token.span()
            for kind, start, end, _, _ in matcher.get_opcodes()
            if kind != "equal"
            for token in tokens[start:end]
        ]
        hits[row["kind"]].append(any(_touched(gone, changed(analysis))))
    print_table(
        "IMPLI: sentences whose figure is replaced or glossed",
        ("", "%"),
        [[kind, share(own)] for kind, own in hits.items()],
    )


def missed_cases(analyzer: Analyzer, path: Path) -> tuple[list[str], int]:
    """The rewrites that fail their row, and the number of rows.

    Each phrase in a row's `plain` must be replaced or glossed, each in `keeps` must stay, an `unchanged` text must stay
    whole, and a `literal` must be the rewrite.
    """
    rows, missed = list(map(json.loads, path.read_text(encoding="utf-8").splitlines())), []
    for row, analysis in zip(rows, analyzer.analyze_many(row["text"] for row in rows), strict=True):
        places = [(start := row["text"].index(phrase), start + len(phrase)) for phrase in row.get("plain", ())]
        is_kept = all(phrase in analysis.literal for phrase in row.get("keeps", ()))
        expected = row["text"] if row.get("unchanged") else row.get("literal", analysis.literal)
        if not (all(_touched(places, changed(analysis))) and is_kept and analysis.literal == expected):
            missed.append(analysis.literal)
    return missed, len(rows)


def hard_cases(analyzer: Analyzer, split: str) -> None:
    """Sentences that release 0.1.0 got wrong, which lie beside the research data."""
    missed, count = missed_cases(analyzer, HARD_CASES)
    click.echo("".join(f"missed: {literal!r}\n" for literal in missed), err=True)
    line = ["Rewritten, or left, as they should be", f"{percent(1 - len(missed) / count)} of {count}"]
    print_table("Sentences that release 0.1.0 mostly got wrong", ("", "%"), [line])


PARTS = {part.__name__: part for part in (films, labelled, impli, hard_cases)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@split_option
def main(parts: tuple[str, ...], split: str) -> None:
    analyzer = metaphrase.load()
    for name in parts or [name for name in PARTS if split == "test" or name != "impli"]:
        PARTS[name](analyzer, split)


if __name__ == "__main__":
    main()
