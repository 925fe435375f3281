"""The mappings' figures: the pair model, and agreement with MetaNet."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import click

import metaphrase
from evaluation import pair_model
from metaphrase.files.shipped import read_tsv
from metaphrase.records import Analysis, Idiom, Metaphor
from training.data.paths import read_rows

FRAMES = Path(__file__).with_name("data") / "metanet-frames.tsv"
SETTINGS: dict[str, dict[str, Any]] = {
    "defaults with --worn": {"worn": True},
    "with --all-words, as MetaNet marks prepositions too": {"all_words": True},
    "every word taken as a metaphor": {"threshold": 0},
}
PAPER_PAIRS = {
    "verb-object": ["steamroller bill"],
    "subject-verb": ["son drift", "wine breathe", "story lend", "government bow"],
    "adjective-noun": [
        *("blind alley", "raw emotion", "weak password", "rough draft", "steep discount"),
        *("bitter night", "sour trade", "clear definition", "warm gratitude", "clean datum"),
    ],
}


@click.group(help=__doc__)
def main() -> None:
    pass


main.add_command(pair_model.pairs)
main.add_command(pair_model.ablation)


def _source_of(analysis: Analysis, words: str) -> str | None:
    """The source of the idiom, or else of the likeliest metaphor, at MetaNet's marked words, which may be lemmas."""
    found = re.search(rf"\b{re.escape(words.strip())}", analysis.text, re.IGNORECASE)
    spans = [found.span()] if found else [(m.start, m.end) for m in analysis.metaphors if m.lemma in words.split()]
    ranked: list[Idiom | Metaphor] = [*analysis.idioms, *sorted(analysis.metaphors, key=lambda m: -m.score)]
    marked = (item for item in ranked if any(item.start < end and item.end > start for start, end in spans))
    return next((item.mapping.source for item in marked if item.mapping), None)


@main.command()
@click.option("--split", type=click.Choice(["dev", "test"]), default="dev")
@click.option("--misses", is_flag=True, help="List the rows that disagree.")
def metanet(split: str, misses: bool) -> None:
    """How often the source domain agrees with MetaNet's source frame. No mapping counts as wrong."""
    domains = {row["frame"]: row["domains"].split() for row in read_tsv(FRAMES)}
    rows = read_rows("mappings/metanet_examples")
    rows = [row for row in rows if row["split"] == split and row["source_word"] and row["target_word"]]
    wanted = [domains.get(row["source"], []) for row in rows]
    [(commonest, count)] = Counter(domain for right in wanted for domain in right).most_common(1)
    print(f"- {len(rows)} rows; always {commonest}: {count / len(rows):.1%}")
    for name, options in SETTINGS.items():
        analyzer = metaphrase.load(**options)
        analyses = analyzer.analyze_many(row["sentence"] for row in rows)
        found = [_source_of(a, row["source_word"]) for a, row in zip(analyses, rows, strict=True)]
        agreed = sum(source in right for source, right in zip(found, wanted, strict=True))
        print(f"- {name}: {agreed / len(rows):.1%} agree, {found.count(None) / len(rows):.1%} have no mapping")
        for row, source, right in zip(rows, found, wanted, strict=True):
            if misses and source not in right:
                print(f"  {row['source_word']}: {source}, not {row['source']} | {row['sentence'][:70]}")


@main.command()
def examples() -> None:
    """Our output for the pairs of the paper's Table 7."""
    analyzer = metaphrase.load()
    for relation, phrases in PAPER_PAIRS.items():
        for phrase in phrases:
            first, second = phrase.split()
            pair = analyzer.pair(first, second, relation)
            concepts = f"{pair.mapping.target_concept} IS {pair.mapping.source_concept}" if pair.mapping else ""
            print(f"| {phrase} | {pair.score:.2f} | {pair.mapping or 'literal'} | {concepts} |")


if __name__ == "__main__":
    main()
