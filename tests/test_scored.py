"""The model's behaviour, as scored sets with a floor. Run pytest with -rP to see what it fails."""

from pathlib import Path

import pytest

from evaluation.figures import HARD_CASES, missed_cases

FLOOR = 0.85


@pytest.mark.parametrize("path", [Path(__file__).with_name("scored.jsonl"), HARD_CASES], ids=["own", "hard cases"])
def test_most_sentences_are_rewritten_or_left_as_they_should_be(analyzer, path):
    if not path.exists():
        pytest.skip("the hard cases lie beside the research data")
    missed, count = missed_cases(analyzer, path)
    print(f"{len(missed)} of {count} fail:", *missed, sep="\n")
    assert 1 - len(missed) / count >= FLOOR
