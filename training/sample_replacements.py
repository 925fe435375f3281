"""Print random replacements in the corpus's training part as rows for a model to label."""

import random
from collections import Counter

import click

import metaphrase
from training import corpus
from training.examples import CORPUS_TOKENS

CONTEXT = 55
MOST_OF_A_PAIR = 3
"""In each corpus file, so that the labels spread over many words."""


@click.command(help=__doc__)
@click.option("--rows", default=400, help="For each corpus file.")
@click.option("--seed", default=0)
@click.option("--min-confidence", default=0.0)
def main(rows: int, seed: int, min_confidence: float) -> None:
    analyzer = metaphrase.load(min_confidence=min_confidence, idioms="keep")
    print("file\tparagraph\toffset\tsubstitute\tshown")
    for name in CORPUS_TOKENS:
        paragraphs = corpus.paragraphs(name)
        order = random.Random(seed).sample(range(len(paragraphs)), len(paragraphs))
        wanted = rows
        seen: Counter[tuple[str, str]] = Counter()
        for number, analysis in zip(order, analyzer.analyze_many(paragraphs[at] for at in order), strict=True):
            for found in analysis.metaphors:
                pair = (found.lemma, (found.paraphrase or "")[:4])  # the stem, whatever its ending
                if found.paraphrase and wanted and seen[pair] < MOST_OF_A_PAIR:
                    seen[pair] += 1
                    wanted -= 1
                    before = analysis.text[max(0, found.start - CONTEXT) : found.start]
                    shown = f"{before}[{found.text} > {found.paraphrase}]{analysis.text[found.end :][:CONTEXT]}"
                    print(name, number, found.start, found.paraphrase.lower(), " ".join(shown.split()), sep="\t")
            if not wanted:
                break


if __name__ == "__main__":
    main()
