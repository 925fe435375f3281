"""How often the study's tests raise false alarms and find real differences, and what a million documents cost.

python -m evaluation.study alarms RESULTS     random splits of its documents, and of its sentences
python -m evaluation.study power RESULTS      differences planted in such splits, beside the models of statsmodels
python -m evaluation.study scale RESULTS      its sentences, repeated to 100,000 and to 1,000,000 documents
"""

import resource
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice, pairwise

import click
import numpy as np
from scipy import sparse, stats

from metaphrase import Analysis
from metaphrase.corpus import read_results
from metaphrase.corpus.relabelling import Found
from metaphrase.study import inference, study
from metaphrase.study.counts import FEWEST_TESTED, Counts
from metaphrase.study.design import Design
from metaphrase.study.inference import Sums
from metaphrase.study.tally import Tally
from metaphrase.text.segments import segment

SPLITS = 1_000
POWER_SPLITS, SOURCES, PLANTED = 100, 20, 4

Split = tuple[np.ndarray, np.ndarray, np.ndarray]
"""The counts by document and source, and each document's words and group."""


def _within(findings: Sequence[Found], start: int, end: int) -> tuple[Found, ...]:
    inside = (found for found in findings if start <= found.start < end)
    return tuple(replace(found, start=found.start - start, end=found.end - start) for found in inside)


def _sentences(analysis: Analysis) -> Iterator[Analysis]:
    """Each sentence as a document of its own."""
    sentences = segment(analysis.text)
    bounds = pairwise([*(sentence.starts[0] for sentence in sentences), len(analysis.text)])
    for sentence, (start, end) in zip(sentences, bounds, strict=True):
        metaphors, idioms = _within(analysis.metaphors, start, end), _within(analysis.idioms, start, end)
        words, text = sum(any(map(str.isalnum, word)) for word in sentence.words), analysis.text[start:end]
        yield replace(analysis, text=text, literal=text, words=words, metaphors=metaphors, idioms=idioms, edits=())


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
        features = counts.tested()
        size = len(counts.words)
        order = np.arange(size)
        for name, sets in {"2 equal": order % 2, "1 to 5": order % 6 > 0, "4 equal": order % 4}.items():
            splits = (random.permutation(sets).astype(int) for _ in range(SPLITS))
            p = np.array(
                [inference.contrasts(counts.document_sums(features, one, one.max() + 1))["p"].ravel() for one in splits]
            )
            alarmed = np.mean([(inference.corrected(row) < inference.LEVEL).any() for row in p])
            tests = len(features) * (1 if sets.max() == 1 else sets.max() + 1)
            print(f"| {size:,} | {name} | {tests:,} | {alarmed:.1%} | {np.mean(p < inference.LEVEL):.1%} |")


def _p_values(table: np.ndarray, words: np.ndarray, sets: np.ndarray) -> dict[str, np.ndarray]:
    """Each column's test between two sets of documents, by each method."""
    from statsmodels.api import GLM, add_constant, families

    quasi, robust, freedom = [], [], len(words) - 2
    for column in table.T:
        model = GLM(column, add_constant(sets), families.Poisson(), exposure=words)
        with warnings.catch_warnings(action="ignore"):  # a set that never uses a domain
            fit = model.fit(cov_type="cluster", cov_kwds={"groups": np.arange(len(words))}, use_t=True)
        error = np.sqrt(fit.normalized_cov_params[1, 1] * fit.pearson_chi2 / freedom)
        quasi.append(2 * stats.t.sf(abs(fit.params[1]) / error, freedom))
        robust.append(fit.pvalues[1])
    own = inference.contrasts(Sums.of(sparse.csr_array(table.astype(float)), words, sets, 2))["p"][0]
    return {"metaphrase": own, "quasi-Poisson": np.array(quasi), "cluster-robust": np.array(robust)}


def _simulated(random: np.random.Generator, sizes: Sequence[int], lengths: Sequence[int]) -> Split:
    """Two groups that do not differ, with sources from common to rare and from even to bursty."""
    sets = np.repeat([0, 1], sizes)
    words = np.ceil(random.lognormal(np.log(lengths)[sets], 0.8)).astype(int)
    shape, rates = np.resize([0.1, 0.5, 2, 20], SOURCES), np.geomspace(0.005, 0.0005, SOURCES)
    return random.poisson(random.gamma(shape, rates / shape, (len(sets), SOURCES)) * words[:, None]), words, sets


@main.command()
@click.argument("results")
def power(results: str) -> None:
    """The second group loses each use of a few sources with a chance of two in three, which plants a ratio of 3."""
    counts, random = Counts(Tally(read_results(results), Design())), np.random.default_rng(0)
    tested = [feature for feature in counts.tested() if feature.kind == "source"]
    given = counts.by_document(tested[:: max(1, len(tested) // SOURCES)][:SOURCES]).toarray()
    order = np.arange(len(given))
    corpora: dict[str, Callable[[], Split]] = {
        "The results, 2 equal": lambda: (given, counts.words, random.permutation(order % 2)),
        "The results, 1 to 5": lambda: (given, counts.words, random.permutation(np.sign(order % 6))),
        "Bursty, 30 and 30": lambda: _simulated(random, (30, 30), (3000, 3000)),
        "Bursty, 5 and 40": lambda: _simulated(random, (5, 40), (3000, 3000)),
        "Bursty, 20 long and 200 short": lambda: _simulated(random, (20, 200), (3000, 100)),
    }
    print("| Reports with a false alarm / planted differences found | metaphrase | quasi-Poisson | cluster-robust |")
    for name, split in corpora.items():
        outcomes = [_outcome(random, *split()) for _ in range(POWER_SPLITS)]
        print(f"| {name} |", *(f"{alarmed:.0%} / {found:.0%} |" for alarmed, found in np.mean(outcomes, axis=0)))


def _outcome(
    random: np.random.Generator, table: np.ndarray, words: np.ndarray, sets: np.ndarray
) -> list[tuple[bool, float]]:
    """For each method: whether it raises a false alarm, and the share of the planted differences that it finds."""
    table = table[:, table.sum(axis=0) >= FEWEST_TESTED]
    planted, outcome = random.choice(table.shape[1], PLANTED, replace=False), []
    thinned = np.where(sets[:, None] == 1, random.binomial(table[:, planted], 1 / 3), table[:, planted])
    real = _p_values(thinned, words, sets)
    for method, p in _p_values(table, words, sets).items():
        alarmed = bool((inference.corrected(p) < inference.LEVEL).any())
        p[planted] = real[method]
        outcome.append((alarmed, (inference.corrected(p) < inference.LEVEL)[planted].mean()))
    return outcome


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
