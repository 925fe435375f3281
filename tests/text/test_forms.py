import pytest

from metaphrase.records import Edit
from metaphrase.text.forms import article_edits, inflect, lemma_of, match_case


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [
        ("have", "VBZ", "has"),
        ("understand", "VBD", "understood"),
        ("rise", "VBN", "risen"),
        ("crisis", "NNS", "crises"),
        ("big", "JJR", "bigger"),
        ("important", "JJS", "most important"),
        ("glorp", "VBD", None),
    ],
)
def test_inflect(lemma, tag, form):
    assert inflect(lemma, tag) == form


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [("Sank", "VBD", "sink"), ("saw", "NN", "saw"), ("n't", "RB", "not"), ("are", "VBP", "be")],
)
def test_lemma(word, tag, lemma):
    assert lemma_of(word, tag) == lemma


@pytest.mark.parametrize(
    "phrase", ["enormous", "honest", "hourly", "unimportant", "unusual", "urgent", "upset", "onerous"]
)
def test_an_before_a_vowel_sound(phrase):
    assert article_edits("A", 3, phrase) == [Edit(3, 4, "An", "grammar")]
    assert article_edits("an", 3, phrase) == []


@pytest.mark.parametrize(
    "phrase", ["huge", "useful", "unique", "unanimous", "one-sided", "euphoric", "usual", "united"]
)
def test_a_before_a_consonant_sound(phrase):
    assert article_edits("an", 0, phrase) == [Edit(0, 2, "a", "grammar")]
    assert article_edits("the", 0, phrase) == []


def test_case():
    assert match_case("rose sharply", "SOARED") == "ROSE SHARPLY"
    assert match_case("rose sharply", "Soared") == "Rose sharply"
    assert match_case("rose sharply", "Soared", title=True) == "Rose Sharply"
