from itertools import chain

import pytest
from stand_in import SPEECH, StandIn

from metaphrase.options import IDIOM_MODES
from metaphrase.web.suggestions import BLANK
from metaphrase.web.view import view

TEXT = """They called a stormy meeting off. She spilled the beans and he kicked the bucket at a towering cost.
He let the cat out of the bag about "Project X." It was a piece of cake. He has *too much* time on her hands.

"""


def figures_of(parts):
    return [figure for part in parts for row in part["rows"] for figure in row["figures"]]


@pytest.mark.parametrize("idioms", IDIOM_MODES)
def test_the_suggestions_make_the_records_edits(analyzer, idioms):
    text = TEXT + SPEECH[:3000]
    [part] = view(analyzer.with_options(idioms=idioms, min_confidence=0), text)
    suggestions = [figure["suggestion"] for figure in figures_of([part]) if figure["suggestion"]]
    edits = {}
    for edit in chain.from_iterable(suggestion["edits"] for suggestion in suggestions):
        explanations = [each["explanation"] for each in suggestions if each["explanation"] and edit in each["edits"]]
        edits[edit["start"], edit["end"]] = edit | {"text": edit["text"].replace(BLANK, ", and ".join(explanations))}
    assert [edits[span] for span in sorted(edits)] == part["record"]["edits"] != []
    assert "".join(run for row in part["rows"] for run, _ in row["runs"]) == text


def test_a_word_of_an_idiom_is_never_offered_alone(analyzer):
    [part] = view(analyzer.with_options(threshold=0, worn=True), "She finally spilled the beans.")
    offered = {part["record"][figure["list"]][figure["index"]]["text"] for figure in figures_of([part])}
    assert "spilled the beans" in offered and offered.isdisjoint({"spilled", "beans"})


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("It was a towering task.", ["an"]),
        ("A towering task.", ["An"]),
        ('It was a "towering" task.', ["an"]),
        ("It was a *towering* task.", ["an"]),
        ("It was a\ntowering task.", ["an"]),
        ("In the end, vitamin A soared.", []),
        ("The data soared.", []),
    ],
)
def test_only_an_article_is_mended(text, mended):
    [figure] = figures_of(view(StandIn(), text))
    assert ([edit["text"] for edit in figure["before_vowel"]], figure["before_consonant"]) == (mended, [])
