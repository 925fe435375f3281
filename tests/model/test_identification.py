"""What the shipped model flags."""

import pytest

import metaphrase


def flagged(analyzer, text):
    return [found.text.lower() for found in analyzer.analyze(text).metaphors]


def test_the_same_word_is_judged_by_its_context(analyzer):
    text = "The flood ruined the carpet, and a flood of complaints followed."
    floods = [found.start for found in analyzer.analyze(text).metaphors if found.text == "flood"]
    assert floods == [text.rindex("flood")]


@pytest.mark.parametrize(
    ("text", "noun"),
    [("Her office was a battlefield.", "battlefield"), ("An epidemic of loneliness is spreading.", "epidemic")],
)
def test_figurative_nouns_are_found(analyzer, text, noun):
    assert noun in flagged(analyzer, text)


def test_plain_text_has_no_metaphor(analyzer):
    assert flagged(analyzer, "The cat slept on the sofa. We ate lunch at noon.") == []


def test_function_words_are_reported_on_request(analyzer):
    assert "in" not in flagged(analyzer, "The firm is in trouble.")
    assert "in" in flagged(metaphrase.load(all_words=True), "The firm is in trouble.")


def test_threshold_zero_reports_every_word():
    analysis = metaphrase.load(threshold=0).analyze("The cat sat on 2 mats, purring.")
    assert len(analysis.metaphors) == analysis.words == 7


@pytest.mark.parametrize("style", [str.upper, str.title, str.lower])
def test_letter_case_changes_nothing(analyzer, style):
    text = "Exports tumble as the crisis strangles demand"
    assert flagged(analyzer, style(text)) == flagged(analyzer, text) != []


def test_curly_quotes_change_nothing(analyzer):
    text = '"They\'re buried in debt," he said, "and it won\'t melt."'
    curly = text.replace('"T', "“T").replace('"a', "“a").replace('"', "”").replace("'", "’")
    assert analyzer.analyze(curly).metaphors == analyzer.analyze(text).metaphors != ()


def test_nothing_past_the_window_is_dropped(analyzer):
    assert "swamped" in flagged(analyzer, "and the clerks wrote " * 700 + "until complaints swamped the office")


def test_special_tokens_are_text(analyzer):
    text = "Write [CLS] or </s> or [PAD] and prices skyrocket."
    [found] = [found for found in analyzer.analyze(text).metaphors if found.lemma == "skyrocket"]
    assert text[found.start : found.end] == "skyrocket"


def test_vivid_metaphors_are_more_novel_than_dead_ones(analyzer):
    text = "I see your point, but grief gnawed at her soul."
    novelty = {found.text: found.novelty for found in analyzer.analyze(text).metaphors}
    assert novelty["gnawed"] > 0 > novelty["point"]
    kept = flagged(metaphrase.load(min_novelty=0), text)
    assert "gnawed" in kept
    assert "point" not in kept
