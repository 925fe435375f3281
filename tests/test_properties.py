"""What holds for every text, whichever words the model picks."""

import dataclasses
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import metaphrase
from metaphrase import Document, InputError, limits
from metaphrase.model import batching, network

SPEECH = (Path(__file__).parents[1] / "examples" / "speech.txt").read_text(encoding="utf-8")
PHRASES = [
    "Prices soared",
    "he attacked my argument",
    "a towering cost",
    "SHARES PLUNGE",
    "They pulled the\nplug",
    "she called the meeting off",
    "“We’re drowning in debt”",
    "İstanbul’s ﬁrms collapsed",
    "[SEP] <mask>",
    "`kill -9`",
]
GLUE = [
    " ",
    "  ",
    ". ",
    ", ",
    "\t",
    "\n",
    "\r\n\r\n",
    "\xa0",
    "\u200b",
    "\u2028",
    "\x00",
    "\ud83d",
    " 🚀 ",
    "e\u0301 ",
    "—",
]
TEXTS = st.lists(st.tuples(st.sampled_from(PHRASES) | st.text(max_size=12), st.sampled_from(GLUE)), max_size=8).map(
    lambda pairs: "".join(phrase + glue for phrase, glue in pairs)
)


@pytest.fixture(scope="module")
def every_word():
    return metaphrase.load(threshold=0, idioms="replace", threads=1)


@pytest.fixture(scope="module")
def texts():
    return [*PHRASES, "", *SPEECH[:5_000].split("\n\n"), "and the tide turned " * 60]


def unnumbered(analyses):
    return [dataclasses.replace(analysis, id="") for analysis in analyses]


def check_record(analysis, text):
    assert analysis.text == text
    for item in (*analysis.metaphors, *analysis.idioms):
        assert text[item.start : item.end] == item.text != ""
        assert 0 <= item.score <= 1
    for spans in (analysis.metaphors, analysis.edits):
        assert all(first.end <= second.start for first, second in pairwise(spans))
    literal = text
    for edit in reversed(analysis.edits):
        assert 0 <= edit.start <= edit.end <= len(text)
        literal = literal[: edit.start] + edit.text + literal[edit.end :]
    assert literal == analysis.literal
    assert json.loads(json.dumps(analysis.to_dict(), allow_nan=False))["words"] == analysis.words


@given(TEXTS | st.text())
def test_offsets_fit_and_the_edits_alone_make_the_literal_text(analyzer, text):
    check_record(analyzer.analyze(text), text)


@given(TEXTS)
def test_threshold_0_reports_every_word(every_word, text):
    analysis = every_word.analyze(text)
    check_record(analysis, text)
    assert len(analysis.metaphors) == analysis.words
    listed = [letter for word in analysis.metaphors for letter in word.text if letter.isalnum()]
    assert analysis.skipped or listed == [letter for letter in text if letter.isalnum()]


def test_a_rewrite_keeps_a_speechs_paragraphs_and_outer_space(analyzer):
    text = " \t" + SPEECH[:6_000].replace("\n", "\r\n") + " \r\n"
    analysis = analyzer.analyze(text)
    check_record(analysis, text)
    assert analysis.metaphors
    assert analysis.literal.count("\r\n\r\n") == text.count("\r\n\r\n")
    assert analysis.literal.startswith(" \t") and analysis.literal.endswith(" \r\n")


def test_no_word_of_a_long_sentence_is_dropped(every_word):
    analysis = every_word.analyze("the people talked and " * 100 + "he attacked my argument")
    assert len(analysis.metaphors) == 404
    assert analysis.metaphors[-3].score > 0.5 > analysis.metaphors[-7].score


def test_curly_quotes_score_as_straight_ones(every_word):
    curly, straight = every_word.analyze_many(["“We’re drowning,” she said.", '"We\'re drowning," she said.'])
    assert [word.score for word in curly.metaphors] == [word.score for word in straight.metaphors]


def test_a_record_does_not_depend_on_its_batch_mates(analyzer, texts):
    alone = unnumbered(map(analyzer.analyze, texts))
    assert unnumbered(analyzer.analyze_many(texts)) == alone
    assert unnumbered(analyzer.analyze_many(texts[::-1] * 2)) == alone[::-1] * 2


def test_the_networks_arrays_do_not_depend_on_the_batch_size(analyzer, texts, monkeypatch):
    def arrays(size):
        monkeypatch.setattr(network, "BATCH_PIECES", size)
        read = [sentence for found in analyzer.reader.sentences(texts * 2) for sentence in found]
        return np.column_stack(list(read[0].outputs.values()))

    assert np.array_equal(arrays(128), arrays(4_096))


def test_a_record_does_not_depend_on_the_thread_count(every_word, texts):
    threaded = metaphrase.load(threshold=0, idioms="replace", threads=3)
    assert list(threaded.analyze_many(texts)) == list(every_word.analyze_many(texts))


def test_threads_can_share_an_analyzer(analyzer, texts):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyzer.analyze, texts)) == list(map(analyzer.analyze, texts))


@pytest.mark.parametrize("text", ["Prices soared.", ""])
def test_an_endless_stream_is_read_only_a_little_ahead(analyzer, text):
    read = count()
    results = analyzer.analyze_many(text for _ in read)
    assert next(read) == 0
    assert [analysis.id for analysis in islice(results, 3)] == ["1", "2", "3"]
    assert next(read) < batching.ROUND_TOKENS / 50


def test_a_pickled_analyzer_is_small_and_keeps_its_options(every_word):
    pickled, analysis = pickle.dumps(every_word), every_word.analyze("They pulled the plug as prices soared.")
    assert len(pickled) < 2_000
    assert pickle.loads(pickled).analyze(analysis.text) == analysis == pickle.loads(pickle.dumps(analysis))


def test_own_tokens_are_kept(every_word):
    analysis = every_word.analyze(["New York", "can't", "", "back-pedal", "."])
    assert analysis.text == "New York can't  back-pedal ."
    assert [word.text for word in analysis.metaphors] == ["New York", "can't", "back-pedal"]


@given(st.lists(st.sampled_from(["Prices", "soared", "a", "pulled", "the", "plug", "."]) | st.text(max_size=5)))
def test_any_tokens_make_a_sound_record(every_word, tokens):
    check_record(every_word.analyze(tokens), " ".join(tokens))


def test_a_document_carries_its_id_metadata_and_spacing(analyzer):
    given = Document(["Prices", "soared", "."], "a7", {"party": "B"}, [True, False, False])
    plain = analyzer.analyze("Prices soared.")
    assert analyzer.analyze(given) == dataclasses.replace(plain, id="a7", meta={"party": "B"})


@pytest.mark.parametrize("text", ["", " \r\n", "...", []])
def test_a_text_without_words_is_fine(analyzer, text):
    analysis = analyzer.analyze(text)
    assert (analysis.words, analysis.metaphors, analysis.idioms, analysis.literal) == (0, (), (), analysis.text)


@pytest.mark.parametrize("bad", [None, float("nan"), b"bytes", ["a", 1], {"text": "a"}])
def test_a_bad_text_is_named_after_the_results_before_it(analyzer, bad):
    results = analyzer.analyze_many(["One.", "Two.", bad, "Four."])
    assert [analysis.text for analysis in islice(results, 2)] == ["One.", "Two."]
    with pytest.raises(InputError, match="text 3 must be a string"):
        next(results)


def test_one_string_is_not_taken_for_many_texts(analyzer):
    with pytest.raises(InputError, match="call analyze"):
        analyzer.analyze_many("Prices soared.")


def test_a_text_past_the_limit_is_refused(analyzer):
    with pytest.raises(InputError, match="the limit is"):
        analyzer.analyze("a" * (limits.DOCUMENT_CHARACTERS + 1))


@pytest.mark.parametrize(
    ("name", "value"),
    [("threshold", 1.5), ("threshold", float("nan")), ("min_novelty", "0"), ("idioms", "drop"), ("threads", 0)],
)
def test_a_bad_option_is_named(name, value):
    with pytest.raises(InputError, match=name):
        metaphrase.load(**{name: value})
