"""Which idioms and phrasal verbs the real model finds, and in which sense."""

import pytest


@pytest.mark.parametrize(
    ("text", "idiom", "words"),
    [
        ("The bank is pulling the plug on the deal.", "pull the plug on", "pulling the plug on"),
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
    ("text", "synonym"),
    [
        ("The senator attacked her rival's record.", "criticize"),
        ("The program attacked the causes of hunger.", "address"),
    ],
)
def test_the_context_chooses_a_words_sense(analyzer, text, synonym):
    [[figure]] = analyzer.pipeline.finder.find(analyzer.reader.sentences([text])[0], [[2]])
    assert synonym in figure.sense.synonyms.split(";")


@pytest.mark.parametrize("where", ["March", "2020", "China"])
def test_a_time_or_place_is_no_part_of_a_phrasal_verb(analyzer, where):
    [figure] = analyzer.analyze(f"Prices plunged in {where}.").figures()
    assert (figure.text, figure.mapping.name) == ("plunged", "LESS IS DOWN")
