"""The measurements' own arithmetic and bookkeeping."""

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.metrics import f1_score

from evaluation.accuracy import Run
from evaluation.common import limited
from evaluation.downstream import macro_f1
from evaluation.judging import Item, replacements, tally
from metaphrase import Analysis, Edit, Idiom, Metaphor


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


def test_a_judge_sees_one_replacement_at_a_time():
    text = "They called a towering plan off and hit the hay."
    edits = (
        Edit(5, 11, "cancelled"),
        Edit(12, 13, "an"),
        Edit(14, 22, "enormous"),
        Edit(27, 31, ""),
        Edit(47, 47, ", so"),
    )
    word = Metaphor(14, 22, "towering", "towering", "ADJ", 1, 0, "enormous", (), None)
    idioms = (Idiom(5, 31, "", "call off", "", 1, None, phrasal=True), Idiom(36, 47, "", "hit the hay", "", 1, None))
    found = replacements(Analysis(1, "", "1", {}, 10, text, "", edits, (word,), idioms))
    assert {kind: Item("", "", kind, text, own).shown(rewritten=True) for kind, own in found} == {
        "phrasal verb": "They ⟦cancelled⟧ a towering plan⟦⟧ and hit the hay.",
        "word": "They called ⟦an⟧ ⟦enormous⟧ plan off and hit the hay.",
    }


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ("3\t0\t3\t2\t1\n", "| ours | all | 2 | 50.0 (9.5 to 90.5) | 4.00 | 3.00 | 2.00 |"),
        ("", "differ in items 3"),
        ("3\t2\t3\t2\t1\n", "is not a number, 0 or 1"),
    ],
)
def test_verdicts_are_counted_by_the_key(tmp_path, last, expected):
    key, verdicts = tmp_path / "key.tsv", tmp_path / "verdicts.tsv"
    key.write_text("number\tsystem\tgenre\tkind\n1\tours\tnews\tword\n2\trecipe\tnews\tword\n3\tours\tnews\tword\n")
    verdicts.write_text("number\tright\tcoherence\tcompleteness\tliterality\n2\t1\t1\t1\t1\n1\t1\t5\t4\t3\n" + last)
    assert expected in CliRunner().invoke(tally, [str(key), str(verdicts)]).output
