import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from metaphrase.idioms import Idioms
from metaphrase.idioms.dictionary import read_dictionary

import metaphrase
from metaphrase import InputError
from metaphrase.records import apply_edits

SECRET = "means to reveal a secret"


@pytest.fixture(scope="module")
def steps(analyzer):
    return {mode: Idioms(analyzer.reader, mode, None) for mode in ("explain", "replace", "keep")}


@pytest.fixture(scope="module")
def rewrite(analyzer, steps):
    """The text with this step's edits alone."""

    def rewrite(text, mode="explain"):
        step = steps.get(mode, mode)
        [sentences] = analyzer.reader.sentences([text])
        edits = [edit for sentence in sentences for match in step.find(sentence) for edit in match.edits]
        return apply_edits(text, sorted(edits, key=lambda edit: (edit.start, edit.end)))

    return rewrite


@pytest.mark.parametrize(
    ("text", "idiom", "words"),
    [
        ("The bank is pulling the plug on the deal.", "pull the plug", "pulling the plug"),
        ("In the end the minister threw in\r\n  the towel.", "throw in the towel", "threw in\r\n  the towel"),
        ("MINISTER THROWS IN THE TOWEL", "throw in the towel", "THROWS IN THE TOWEL"),
        ("That noise gets on my sister’s nerves.", "get on someone's nerves", "gets on my sister’s nerves"),
        ("The loan kept our angry creditors at bay.", "keep something at bay", "kept our angry creditors at bay"),
        ("The mayor came under heavy fire for the remark.", "come under fire", "came under heavy fire"),
        ("At last the hatchet was buried by the two rivals.", "bury the hatchet", "the hatchet was buried"),
        ("She called the summer wedding off.", "call off", "called the summer wedding off"),
        ("It was a wild goose chase.", "wild-goose chase", "wild goose chase"),
        ("It was a wild-goose chase.", "wild-goose chase", "wild-goose chase"),
        ("Retired people have time on their hands.", "time on one's hands", "time on their hands"),
        ("His funny story broke the ice.", "break the ice", "broke the ice"),
        ("I won't put up with rudeness.", "put up with", "put up with"),
    ],
)
def test_found(analyzer, text, idiom, words):
    [found] = analyzer.analyze(text).idioms
    assert found.idiom.removeprefix("a ").removeprefix("have ").replace("-", " ") == idiom.replace("-", " ")
    assert found.text == text[found.start : found.end]
    assert found.text.removeprefix("a ").removeprefix("have ") == words


@pytest.mark.parametrize(
    "text",
    [
        "The heavy boat broke the ice on the lake.",
        "You can borrow at any rate the bank offers.",
        "They stood in the kitchen until the bus left at five.",
        "She put the cup on the table.",
        "He ran into the garden and looked up at the roof.",
        "We stayed at the Black Sheep in York.",
        "Run `spill the beans` or see https://example.org/spill-the-beans now.",
    ],
)
def test_plain_words_are_no_idiom(analyzer, text):
    assert analyzer.analyze(text).idioms == ()


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Our old car broke down on the motorway.", "to stop working"),
        ("The wage negotiations broke down last week.", "to fail because of problems or disagreement"),
        ("The widow broke down in tears at the funeral.", "to lose control and cry"),
    ],
)
def test_the_context_chooses_the_sense(analyzer, text, meaning):
    assert [idiom.meaning for idiom in analyzer.analyze(text).idioms] == [meaning]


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
def test_where_the_clause_lands(rewrite, text, expected):
    assert rewrite(text) == expected.format(SECRET)


def test_idioms_of_one_statement_share_a_clause(rewrite):
    text = rewrite("He spilled the beans and then threw in the towel.")
    assert text.count("where") == 1
    assert f'{SECRET}, and "threw in the towel" means to ' in text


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
def test_phrasal_verbs_are_replaced_or_left(rewrite, text, expected):
    assert rewrite(text).lower().replace("cancell", "cancel") == expected.lower()
    assert rewrite(text).isupper() == text.isupper()
    assert rewrite(text, "keep") == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't believe him, he is pulling your leg.", "Don't believe him, he is teasing you."),
        ("Relax, he was only pulling Ann's leg.", "Relax, he was only teasing Ann."),
        ("The exam was a piece of cake.", "The exam was very easy."),
        ("She finally made up her mind.", "She finally decided."),
    ],
)
def test_replace(rewrite, text, expected):
    assert rewrite(text, "replace") == expected


@pytest.mark.parametrize("text", ["The hatchet was buried by the two rivals.", "The mayor came under heavy fire."])
def test_replace_explains_what_it_cannot_fit(rewrite, text):
    assert rewrite(text, "replace") == rewrite(text) != text


def check_edits(analyzer, step, text):
    for sentence in analyzer.reader.sentences([text])[0]:
        matches = step.find(sentence)
        edits = sorted((edit for match in matches for edit in match.edits), key=lambda edit: (edit.start, edit.end))
        assert all(first.end <= second.start for first, second in pairwise(edits)), text
        for match in matches:
            assert set(match.words) <= set(match.covered)
            for index, (start, end) in enumerate(zip(sentence.starts, sentence.ends, strict=True)):
                if any(edit.start < end and start < edit.end for edit in match.edits):
                    assert index in match.covered
                    assert not sentence.protected[index]


@pytest.mark.parametrize("mode", ["explain", "replace"])
def test_edits_never_overlap_in_jumbled_examples(analyzer, steps, mode):
    seeded = random.Random(0)
    examples = [row.example.rstrip(".").split() for entry in read_dictionary() for row in entry]
    for _ in range(150):
        words = [word for example in seeded.sample(examples, 3) for word in example]
        for mark in seeded.choices(['"', "'", "(", ")", ";", ",", "-", "@me", '."', "a", "`x`"], k=3):
            at = seeded.randrange(len(words))
            words[at] = seeded.choice([mark + words[at], words[at] + mark, f"{mark} {words[at]}"])
        check_edits(analyzer, steps[mode], " ".join(words))


JUMBLE = "spilled the beans call off kept at bay my 's a \" ' ( ) , . ; - and"


@given(st.lists(st.sampled_from(JUMBLE.split()), max_size=12))
def test_any_order_of_idiom_words(analyzer, steps, words):
    check_edits(analyzer, steps["replace"], " ".join(words))


def test_a_run_on_of_idioms(rewrite):
    assert rewrite("the new boss threw in the towel and " * 200).count("where") == 1


@pytest.mark.parametrize(
    "content",
    [
        "idiom\tmeaning\tliteral\nfeed the kraken\tto file the report\tfile the report\nspill the beans\toff\n",
        '\ufeffOur words\r\n\r\nMeaning;Idiom;Literal\r\nto file the report.;"To feed the kraken";file the report\r\n'
        ";;\r\nOFF;Spill the beans;\r\n",
    ],
)
def test_own_entries(analyzer, rewrite, tmp_path, content):
    (path := tmp_path / "own.csv").write_bytes(content.encode())
    step = Idioms(analyzer.reader, "replace", path)
    assert rewrite("Ann fed the kraken. Tom spilled the beans.", step) == "Ann filed the report. Tom spilled the beans."


def test_an_own_entry_takes_the_place_of_a_shipped_one(tmp_path):
    (path := tmp_path / "own.csv").write_text("idiom,meaning,source,target\nspill the beans,to gossip,food,talk\n")
    [idiom] = metaphrase.load(idiom_file=path).analyze("Tom spilled the beans.").idioms
    assert (idiom.meaning, str(idiom.mapping)) == ("to gossip", "TALK IS FOOD")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("feed the kraken,to file", "needs a header"),
        ("idiom,meaning\nfeed the kraken,", "line 2: .* has no meaning"),
        ("idiom,meaning\nfeed the kraken,off", "line 2: .* no such idiom"),
        ("idiom,meaning\nfeed the kraken,to file, or send", "line 2: more cells"),
        ("idiom,meaning\nfeed (the big) kraken,to file", "line 2: cannot read"),
        ("idiom,meaning\nkraken,a report", "line 2: .* is no idiom"),
        ("idiom,meaning\nsomeone's something,a report", "line 2: .* is no idiom"),
        ("idiom,meaning\nfeed the sea-dog/kraken,to file", "line 2: .* a row of its own"),
        ("idiom,meaning,kind\nfeed the kraken,to file,verbal", "line 2: kind must be"),
        ("idiom,meaning\n" + "a/b/c " * 9 + ",many", "line 2: .* at most"),
    ],
)
def test_a_bad_file_is_refused(analyzer, tmp_path, content, message):
    (path := tmp_path / "own.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        Idioms(analyzer.reader, "explain", path)
