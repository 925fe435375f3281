"""The model's behaviour, as scored sets with a floor. Run pytest with -rP to see what it fails."""

from pathlib import Path

import pytest

from evaluation.figures import HARD_CASES, missed_cases

OWN_CASES = Path(__file__).with_name("scored.jsonl")
TEXTBOOK_CASES = Path(__file__).with_name("scored-textbook.jsonl")
"""Sentences whose rules other tests check at a low confidence, here with the default."""
TARGET = 0.85
FLOORS = {OWN_CASES: 0.62, HARD_CASES: 0.53, TEXTBOOK_CASES: 0.45}
each_set = pytest.mark.parametrize("path", FLOORS, ids=["own", "hard cases", "textbook"])


def share_right(analyzer, path):
    if not path.exists():
        pytest.skip("the hard cases lie beside the research data")
    missed, count = missed_cases(analyzer, path)
    print(f"{len(missed)} of {count} fail:", *missed, sep="\n")
    return 1 - len(missed) / count


@pytest.mark.xfail(strict=True, reason="the default confidence leaves too many figures as they are")
@each_set
def test_most_sentences_are_rewritten_or_left_as_they_should_be(analyzer, path):
    assert share_right(analyzer, path) >= TARGET


@each_set
def test_the_model_does_no_worse_than_the_shipped_one(analyzer, path):
    assert share_right(analyzer, path) >= FLOORS[path]
