"""How often the study's tests raise false alarms on real results, and what a million documents cost.

python -m evaluation.study alarms RESULTS     random splits of its documents, and of its sentences
python -m evaluation.study scale RESULTS      its sentences, repeated to 100,000 and to 1,000,000 documents
"""

import resource
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice, pairwise

import click
import numpy as np

from metaphrase import Analysis
from metaphrase.corpus import read_results
from metaphrase.study import inference, study
from metaphrase.study.counts import Counts
from metaphrase.study.design import Design
from metaphrase.study.tables import FEWEST_TESTED
from metaphrase.study.tally import Tally
from metaphrase.text.segments import segment

SPLITS = 1_000


def _sentences(analysis: Analysis) -> Iterator[Analysis]:
    """Each sentence as a document of its own."""
    sentences = segment(analysis.text)
    bounds = pairwise([*(sentence.starts[0] for sentence in sentences), len(analysis.text)])
    for sentence, (start, end) in zip(sentences, bounds, strict=True):
        metaphors = tuple(
            replace(found, start=found.start - start, end=found.end - start)
            for found in analysis.metaphors
            if start <= found.start < end
        )
        words, text = sum(any(map(str.isalnum, word)) for word in sentence.words), analysis.text[start:end]
        yield replace(analysis, text=text, literal=text, words=words, metaphors=metaphors, idioms=(), edits=())


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("results")
def alarms(results: str) -> None:
    # A thousand whole studies would count the same corpus a thousand times, so this calls the study's own parts.
    whole = list(read_results(results))
    random = np.random.default_rng(0)
    print("| Documents | Groups | Tests a report | Reports with a false alarm | Tests with p < 0.05 |")
    for analyses in (whole, [sentence for analysis in whole for sentence in _sentences(analysis)]):
        counts = Counts(Tally(analyses, Design()))
        features = [feature for feature, total in counts.totals.items() if total >= FEWEST_TESTED]
        size = len(counts.words)
        order = np.arange(size)
        for name, sets in {"2 equal": order % 2, "1 to 5": order % 6 > 0, "4 equal": order % 4}.items():
            splits = (random.permutation(sets).astype(int) for _ in range(SPLITS))
            p = np.array(
                [inference.contrasts(counts.sums(features, one, one.max() + 1))["p"].ravel() for one in splits]
            )
            alarmed = np.mean([(inference.corrected(row) < inference.LEVEL).any() for row in p])
            tests = len(features) * (1 if sets.max() == 1 else sets.max() + 1)
            print(f"| {size:,} | {name} | {tests:,} | {alarmed:.1%} | {np.mean(p < inference.LEVEL):.1%} |")


@main.command()
@click.argument("results")
def scale(results: str) -> None:
    sentences = [sentence for analysis in read_results(results) for sentence in _sentences(analysis)]
    print("| Documents | Words | CPU seconds | Peak MB |")
    for size in (100_000, 1_000_000):
        stream = (replace(one, id=str(number)) for number, one in enumerate(islice(cycle(sentences), size)))
        started = time.process_time()
        result = study(stream, by="party", time="date")
        result.html()
        seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"| {size:,} | {result.tables['overall']['words'][0]:,} | {seconds:.0f} | {peak:.0f} |")


if __name__ == "__main__":
    main()
