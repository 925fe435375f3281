from pathlib import Path

import pytest

import metaphrase
from metaphrase.options import IDIOM_MODES
from metaphrase.web.view import view

TEXT = """They called a stormy meeting off. She spilled the beans and he kicked the bucket at a towering cost.
He let the cat out of the bag about "Project X." It was a piece of cake. He has too much time on her hands.

"""
SPEECH = (Path(__file__).parents[2] / "examples" / "speech.txt").read_text(encoding="utf-8")[:5000]


@pytest.mark.parametrize("idioms", IDIOM_MODES)
def test_the_first_choices_make_the_records_edits(idioms):
    analyzer = metaphrase.load(idioms=idioms, min_confidence=0)
    shown = view(analyzer, analyzer.analyze(TEXT + SPEECH))
    chosen = [finding["choices"][finding["chosen"]] for finding in shown["findings"] if finding["chosen"] is not None]
    edits = sorted(
        (edit for choice in chosen for edit in choice["edits"]), key=lambda edit: (edit["start"], edit["end"])
    )
    assert edits == shown["record"]["edits"] != []
    assert "".join(text for text, _ in shown["runs"]) == TEXT + SPEECH


def test_a_word_of_an_idiom_is_never_offered_alone():
    analyzer = metaphrase.load(threshold=0)
    analysis = analyzer.analyze("She finally spilled the beans. They had to call the meeting off.")
    assert [idiom.phrasal for idiom in analysis.idioms] == [False, True]
    findings = view(analyzer, analysis)["findings"]
    offered = {word.text for word, finding in zip(analysis.metaphors, findings, strict=False) if finding["choices"]}
    assert offered.isdisjoint({"spilled", "beans", "call", "off"})
    assert "meeting" in offered


def test_the_name_a_is_not_mended():
    analyzer = metaphrase.load(threshold=0)
    shown = view(analyzer, analyzer.analyze("In the end, Plan A collapsed and vitamin A soared."))
    choices = [choice for finding in shown["findings"] for choice in finding["choices"]]
    assert any(choice["text"][0] in "aeio" for choice in choices)
    assert all(len(choice["edits"]) == 1 for choice in choices)
