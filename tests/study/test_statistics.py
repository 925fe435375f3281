"""The study's intervals and tests, against known values and against simulated corpora."""

import numpy as np
import pytest
from scipy import sparse, stats
from synthetic import corpus, record

from metaphrase.study import inference, study
from metaphrase.study.inference import Sums


def sums(counts, words, sets):
    counts = sparse.csr_array(np.asarray(counts, dtype=float).reshape(len(words), -1))
    return Sums.of(counts, np.asarray(words), np.asarray(sets), max(sets) + 1)


def clumped(random, documents, length, features=40):
    """Documents of very unequal length whose features range from common to rare and from even to bursty."""
    words = np.ceil(random.lognormal(np.log(length), 0.8, documents)).astype(int)
    shape = np.resize([0.1, 0.5, 2, 20], features)
    rates = np.geomspace(0.03, 0.0005, features)
    return random.poisson(random.gamma(shape, rates / shape, (documents, features)) * words[:, None]), words, rates


def test_many_even_documents_give_the_exact_poisson_and_binomial_results():
    size = 100_000
    counts = np.zeros(2 * size)
    counts[:30] = counts[size : size + 12] = 1
    both = sums(counts, [10] * 2 * size, [0] * size + [1] * size)
    rates, contrasts = inference.rates(both), inference.contrasts(both)
    assert [1000 * rates[name][0, 0] for name in ("low", "rate", "high")] == pytest.approx([20.24, 30, 42.83], abs=0.01)
    exact = stats.binomtest(30, 42)
    assert contrasts["p"][:, 0] == pytest.approx([exact.pvalue] * 2, rel=1e-3)
    odds = [share / (1 - share) for share in exact.proportion_ci()]
    assert [contrasts["ratio_low"][0, 0], contrasts["ratio_high"][0, 0]] == pytest.approx(odds, rel=1e-3)


def test_one_document_full_of_a_metaphor_is_no_difference_between_groups():
    spread, clump = [4] * 50 + [0] * 50, [200] + [0] * 99
    p = inference.contrasts(sums(np.transpose([spread, clump]), [1000] * 100, [0] * 50 + [1] * 50))["p"][0]
    assert p[0] < 1e-9
    assert p[1] > 0.5


@pytest.mark.parametrize(
    ("sizes", "length"),
    [((2, 2), 5000), ((5, 5), 3000), ((3, 40), 3000), ((30, 30), 800), ((20, 1000), 30), ((15,) * 6, 1000)],
)
def test_random_splits_raise_false_alarms_no_more_often_than_stated(sizes, length):
    random, alarms, p = np.random.default_rng(1), [], []
    for _ in range(10):
        counts, words, _ = clumped(random, sum(sizes), length)
        counts = counts[:, counts.sum(axis=0) >= 10]
        for _ in range(20):
            split = random.permutation(np.repeat(range(len(sizes)), sizes))
            p.append(inference.contrasts(sums(counts, words, split))["p"].ravel())
            alarms.append((inference.corrected(p[-1]) < 0.05).any())
    assert np.mean(alarms) <= 0.05
    assert np.mean(np.concatenate(p) < 0.05) <= 0.05


def test_groups_that_differ_only_in_document_length_raise_no_more_false_alarms():
    random, alarms = np.random.default_rng(2), []
    for _ in range(100):
        long, short = clumped(random, 20, 3000), clumped(random, 400, 40)
        counts, words = (np.concatenate(pair) for pair in zip(long[:2], short[:2], strict=True))
        p = inference.contrasts(sums(counts, words, [0] * 20 + [1] * 400))["p"].ravel()
        alarms.append((inference.corrected(p) < 0.05).any())
    assert np.mean(alarms) <= 0.05


@pytest.mark.parametrize(("documents", "length"), [(10, 3000), (60, 800), (1000, 30)])
def test_intervals_cover_the_true_rate(documents, length):
    random, covered = np.random.default_rng(3), []
    for _ in range(100):
        counts, words, truth = clumped(random, documents, length)
        rates = inference.rates(sums(counts, words, [0] * documents))
        covered.append((rates["low"] <= 1000 * truth) & (1000 * truth <= rates["high"]))
    *bursty, moderate, even = np.reshape(covered, (-1, 4)).mean(axis=0)
    assert 0.93 <= moderate <= 0.985
    assert 0.94 <= even <= 0.985
    # The limit that the guide states: a few documents often miss the clumps of a bursty feature altogether.
    assert min(bursty) >= (0.93 if documents >= 1000 else 0.75)


@pytest.mark.parametrize(("documents", "words", "boost"), [(80, 300, 2.5), (12, 1500, 6), (1500, 15, 2.5)])
def test_a_planted_difference_is_found_and_measured(documents, words, boost):
    metas = [{"side": "ab"[number % 2]} for number in range(documents)]
    analyses = corpus(metas, lambda meta: boost if meta["side"] == "a" else 1, words=words)
    table = study(analyses, by="side").tables["comparison"]
    [found] = table.query("group == 'a' and kind == 'source' and significant").itertuples()
    assert found.name == "WAR"
    assert 1 < found.ratio_low < boost < found.ratio_high


def test_a_planted_trend_is_found():
    metas = [{"year": 1990 + number % 10} for number in range(100)]
    tables = study(corpus(metas, lambda meta: 1 + (meta["year"] - 1990) / 2), time="year").tables
    [found] = tables["changes"].query("kind == 'source' and significant").itertuples()
    assert found.name == "WAR"
    assert found.rate_later > found.rate_earlier
    war = tables["trends"].query("name == 'WAR'")
    assert list(war["period"]) == [str(year) for year in range(1990, 2000)]
    assert war["low"].iloc[-1] > war["high"].iloc[0]


def test_a_single_document_gets_no_interval_and_no_test():
    text = "They [fought|LIFE|WAR] on. " * 20
    tables = study([record(text, side="a"), *(record("They went on.", side="b") for _ in range(9))], by="side").tables
    assert tables["groups"].query("group == 'a'")[["low", "high"]].isna().all(axis=None)
    assert len(tables["comparison"]) > 0
    assert tables["comparison"]["p"].isna().all()
    assert not tables["comparison"]["significant"].any()
