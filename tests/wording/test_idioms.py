"""What a rewrite does with idioms and phrasal verbs, in each mode."""

import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import metaphrase
from training.lexicon.rows import read_senses


def rewrite(text, mode="explain", **options):
    """At a low confidence, so that the rules decide. The scored set has such sentences with the defaults."""
    return metaphrase.load(idioms=mode, min_confidence=0.3, **options).rewrite(text)


def meaning(text):
    [idiom, *_] = metaphrase.load().analyze(text).idioms
    assert "secret" in idiom.meaning
    return f"means {idiom.meaning}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He spilled the beans. We left.", 'He spilled the beans, where "spilled the beans" {}. We left.'),
        ("Who spilled the\nbeans?!", 'Who spilled the\nbeans, where "spilled the beans" {}?!'),
        ("He spilled the beans; we left.", 'He spilled the beans, where "spilled the beans" {}; we left.'),
        ("Tom (who spilled the beans) left.", 'Tom (who spilled the beans, where "spilled the beans" {}) left.'),
        ("“Tom spilled the beans,” she said.", "“Tom spilled the beans, where 'spilled the beans' {},” she said."),
        ('She said, "Tom spilled the beans."', "She said, \"Tom spilled the beans, where 'spilled the beans' {}.\""),
        ('He spilled the beans about "Apollo."', 'He spilled the beans about "Apollo", where "spilled the beans" {}.'),
        ('He spilled the beans about "Apollo".', 'He spilled the beans about "Apollo", where "spilled the beans" {}.'),
        ("He spilled the beans in the U.S.", 'He spilled the beans in the U.S., where "spilled the beans" {}.'),
        ("He spilled the beans 😀 #news", 'He spilled the beans, where "spilled the beans" {} 😀 #news'),
        (
            "Ann spilled the beans and Tom spilled the beans.",
            'Ann spilled the beans and Tom spilled the beans, where "spilled the beans" {}.',
        ),
    ],
)
def test_where_the_clause_lands(text, expected):
    assert rewrite(text) == expected.format(meaning(text))


def test_idioms_of_one_statement_share_a_clause():
    text = rewrite("He spilled the beans and then threw in the towel.")
    assert text.count("where") == 1
    assert f'{meaning("He spilled the beans.")}, and "threw in the towel" means to ' in text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They called off the match.", "They canceled the match."),
        ("She is calling the big wedding off.", "She is canceling the big wedding."),
        ("The strike was called off.", "The strike was canceled."),
        ("UNION CALLS OFF STRIKE", "UNION CANCELS STRIKE"),
        ("Nobody puts up with that noise.", "Nobody tolerates that noise."),
        ("He ended up in prison.", "He ended up in prison."),
    ],
)
def test_phrasal_verbs_are_replaced_or_left(text, expected):
    literal = rewrite(text, worn=True, keep=["noise"])  # at so low a confidence, the noun would change too
    assert literal.lower().replace("cancell", "cancel") == expected.lower()
    assert literal.isupper() == text.isupper()
    assert rewrite(text, "keep", worn=True, keep=["noise"]) == rewrite(text, keep=["noise"]) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't believe him, he is pulling your leg.", "Don't believe him, he is teasing you."),
        ("Relax, he was only pulling Ann's leg.", "Relax, he was only teasing Ann."),
        ("The exam was a piece of cake.", "The exam was very easy."),
        ("She finally made up her mind.", "She finally decided."),
    ],
)
def test_replace(text, expected):
    assert rewrite(text, "replace", worn=True) == expected


@pytest.mark.parametrize("text", ["The hatchet was buried by the two rivals.", "The mayor came under heavy fire."])
def test_what_cannot_be_fitted_never_gets_the_long_clause(text):
    assert "where" not in rewrite(text, "replace")
    assert rewrite(text, "replace") != text


def check_edits(analyzer, text):
    analysis = analyzer.analyze(text)
    assert all(first.end <= second.start for first, second in pairwise(analysis.edits)), text
    for sentence in analyzer.reader.sentences([text])[0]:
        for start, end, is_protected in zip(sentence.starts, sentence.ends, sentence.protected, strict=True):
            assert not (is_protected and any(edit.start < end and start < edit.end for edit in analysis.edits)), text


@pytest.mark.parametrize("mode", ["explain", "replace"])
def test_edits_never_overlap_in_jumbled_examples(mode):
    analyzer, seeded = metaphrase.load(idioms=mode, worn=True, gloss="all", min_confidence=0), random.Random(0)
    examples = [sense.example.rstrip(".").split() for sense in read_senses()]
    for _ in range(300):
        words = [word for example in seeded.sample(examples, 3) for word in example]
        for mark in seeded.choices(['"', "'", "(", ")", ";", ",", "-", "@me", '."', "a", "`x`"], k=3):
            at = seeded.randrange(len(words))
            words[at] = seeded.choice([mark + words[at], words[at] + mark, f"{mark} {words[at]}"])
        check_edits(analyzer, " ".join(words))


JUMBLE = "spilled the beans call off kept at bay my 's a \" ' ( ) , . ; - and"


@given(st.lists(st.sampled_from(JUMBLE.split()), max_size=12))
def test_any_order_of_idiom_words(analyzer, words):
    check_edits(analyzer.with_options(worn=True, min_confidence=0), " ".join(words))


def test_a_run_on_of_idioms():
    assert rewrite("the new boss threw in the towel and " * 200).count("where") == 1
