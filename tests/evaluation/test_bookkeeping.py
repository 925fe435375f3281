"""The measurements' own arithmetic and bookkeeping."""

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.metrics import f1_score

from evaluation import judging
from evaluation.accuracy import Run
from evaluation.common import limited
from evaluation.downstream import macro_f1


def test_a_data_sets_token_gets_every_word_that_overlaps_it():
    found = Run(None, "dev", None).found([["A", "laid-back", "plan", "."], ["Go"]], every_word=True)
    assert [[word.text for word in words] for words in found] == [["A"], ["laid", "back"], ["plan"], [], ["Go"]]


def test_a_sample_is_in_order_and_part_of_every_larger_one():
    small, large = limited(range(100), 5), limited(range(100), 20)
    assert small == sorted(small) and len(small) == 5 and set(small) < set(large)
    assert limited(range(100), None) == list(range(100))


def test_macro_f1_is_scikit_learns():
    gold, guessed = np.random.default_rng(0).random((2, 3, 50)) < 0.6
    assert np.allclose(
        macro_f1(gold, guessed), [f1_score(*pair, average="macro") for pair in zip(gold, guessed, strict=True)]
    )


def test_a_judge_sees_one_figures_edits_at_a_time():
    text = "They called the plan off and hit a towering wall."
    edits = [(5, 11, "cancelled"), (20, 24, ""), (33, 34, "an"), (35, 43, "enormous")]
    assert [judging.marked(text, own, after=True) for own in judging._by_figure(text, edits)] == [
        "They ⟦cancelled⟧ the plan⟦⟧ and hit a towering wall.",
        "They called the plan off and hit ⟦an⟧ ⟦enormous⟧ wall.",
    ]


@pytest.mark.parametrize(
    ("last", "expected"),
    [("3 H\n", "| metaphrase | All | 2 | 50.0 | 0.0 | 50.0 | 9.5 to 90.5 |"), ("", "differ in items [3]")],
)
def test_verdicts_are_counted_by_the_key(tmp_path, monkeypatch, last, expected):
    monkeypatch.setattr(judging, "JUDGED", tmp_path)
    rows = ["number\tsystem\tfile", "1\tmetaphrase\tnews-bbc", "2\tbaseline\tnews-bbc", "3\tmetaphrase\tnews-bbc"]
    (tmp_path / "draw.tsv").write_text("\n".join(rows))
    (tmp_path / "draw.verdicts").write_text("2 S\n1 U\n" + last)
    assert expected in CliRunner().invoke(judging.tally, ["draw"]).output


def test_every_committed_draw_has_all_its_verdicts():
    result = CliRunner().invoke(judging.tally, [])
    assert result.exit_code == 0
    assert "Harmful" in result.output
