"""Words, sentences, windows and batches."""

import subprocess
import sys
from itertools import chain, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from metaphrase import InputError
from metaphrase.model import batching
from metaphrase.model.folder import SHIPPED, TOKENIZER
from metaphrase.model.pieces import MARGIN, PIECES_PER_WORD, WINDOW, Pieces, Shape
from metaphrase.model.reader import split
from metaphrase.text.segments import LONGEST_SENTENCE, segment, segment_tokens
from metaphrase.text.words import fold, tokenize

FRAGMENTS = [*" \n\r\t.!?\"'’“()-—;*…\u200b\u2028\ud800", "a", "No", "DON'T", "Mr.", "[2]", "--", "://", "x" * 90]
TEXTS = st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join)


def sentences(text):
    return [text[found.starts[0] : found.starts[-1] + len(found.words[-1])] for found in segment(text)]


@pytest.fixture(scope="module")
def pieces():
    return Pieces(Tokenizer.from_file(str(SHIPPED / TOKENIZER)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We’re “sunk”.", 'We \'re " sunk " .'),
        ("DON'T PANIC, MR. LEE", "DO N'T PANIC , MR. LEE"),
        ("a well-worn U.S. path", "a well - worn U.S. path"),
        ('"No!"—she cried,--and fled', '" No ! " — she cried , -- and fled'),
        ("It fell;costs soared.[12]", "It fell ; costs soared . [ 12 ]"),
        ("wed to his ID", "wed to his ID"),
        ("\ufeffzero\u200bwidth\xa0space", "zero width space"),
        ("see https://example.org/a--b", "see https://example.org/a--b"),
    ],
)
def test_words(text, words):
    assert tokenize(text)[0] == words.split()


@pytest.mark.parametrize(
    "expected",
    [
        ["Prices rose.", "Wages fell!", "Why?!", "Nobody knows."],
        ['He said "go."', '"Why?" she asked.', "(It was late.)", "They went."],
        ["Mr. J. Smith paid $3.50 to Dr. Lee.", "It was cheap."],
        ["Capt. Gray met Lt. Col. Lee at No. 5, as Fig. 3 shows.", "She said no.", "Then she left."],
        ["Pens, ink, etc. are sold here.", "So are pads, etc.", "Come in."],
        ["Well ... maybe not."],
        ["i was late.", "so was he"],
        ["PRICES SOAR.", "WAGES SINK."],
    ],
)
def test_sentences_on_one_line(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "expected",
    [
        ["The committee finally pulled the\nplug on it."],
        ["The letter that we waited for reached\nLondon on the last day of the month."],
        ["Storm Warning", "The wind rose through the night and\ndid not drop."],
        ["We need", "- more time", "- less noise", "1) a plan"],
        ["# a heading", "and its text"],
    ],
)
def test_only_a_line_that_its_writer_ended_ends_a_sentence(expected, end):
    assert sentences("\n".join(expected).replace("\n", end)) == [part.replace("\n", end) for part in expected]


def test_an_empty_line_ends_a_sentence():
    assert sentences("it ends with the\n \nnext part") == ["it ends with the", "next part"]


def test_a_run_on_is_cut_and_loses_no_word():
    assert [len(found.words) for found in segment("on " * (LONGEST_SENTENCE + 7))] == [LONGEST_SENTENCE, 7]


@given(TEXTS)
def test_the_words_are_all_of_the_text_but_its_spaces(text):
    found, folded = segment(text), fold(text)
    placed = [pair for sentence in found for pair in zip(sentence.words, sentence.starts, strict=True)]
    assert len(folded) == len(text) and all(sentence.words for sentence in found)
    assert all(word and folded.startswith(word, start) for word, start in placed)
    assert all(start + len(word) <= following for (word, start), (_, following) in pairwise(placed))
    assert "".join(word for word, _ in placed) == "".join(folded.split())


@given(st.lists(st.tuples(TEXTS, st.booleans()), max_size=8))
def test_own_tokens_are_kept(pairs):
    text, found = segment_tokens([token for token, _ in pairs], [space for _, space in pairs])
    assert text == "".join(token + " " * space for token, space in pairs)
    placed = [pair for sentence in found for pair in zip(sentence.words, sentence.starts, strict=True)]
    assert [word for word, _ in placed] == [fold(token) for token, _ in pairs if fold(token).strip()]
    assert all(fold(text).startswith(word, start) for word, start in placed)


def test_tokens_and_spaces_must_pair_up():
    with pytest.raises(InputError, match="2 tokens but 1"):
        segment_tokens(["a", "b"], [True])


def test_an_analysis_imports_neither_spacy_nor_lemminflect():
    code = (
        "import sys, metaphrase; metaphrase.load().analyze('Prices soared.');"
        "assert not {'spacy', 'lemminflect', 'torch'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_shapes_keep_what_an_uncased_vocabulary_loses(pieces):
    [window] = pieces.windows(*tokenize("The UN self-help - I"))
    expected = [Shape.TITLE, Shape.UPPER, Shape.LOWER, Shape.HYPHEN, Shape.LOWER, Shape.LOWER, Shape.TITLE]
    assert [shape for shape in window.shapes if shape] == expected


def test_a_marker_in_the_text_is_text(pieces):
    [window] = pieces.windows(["[SEP]", "[CLS]"], [0, 6])
    assert not {window.ids[0], window.ids[-1]} & set(window.ids[1:-1])


@given(
    st.lists(st.sampled_from(["a", "unbundler", "qzx" * 30, "\x00", "🚀"]), min_size=1, max_size=30), st.integers(1, 40)
)
def test_windows_fit_and_own_each_word_once_with_context_around_it(pieces, pattern, repeats):
    words = pattern * repeats
    windows = pieces.windows(words, range(0, 100 * len(words), 100))
    assert list(chain.from_iterable(window.owned for window in windows)) == list(range(len(words)))
    for window in windows:
        assert len(window.ids) == len(window.shapes) <= WINDOW
        edges = [*(at for at, shape in enumerate(window.shapes) if shape), len(window.ids) - 1]
        before, after = (
            edges[window.owned.start - window.offset] - 1,
            edges[-1] - edges[window.owned.stop - window.offset],
        )
        assert window is windows[0] or before > MARGIN - PIECES_PER_WORD
        assert window is windows[-1] or after > MARGIN - PIECES_PER_WORD


def lengths(unread):
    return [len(item.segment.words) for item in unread]


@given(st.lists(st.lists(st.integers(1, 150), max_size=4), max_size=20), st.integers(1, 3))
def test_each_document_gets_its_own_results_in_order(documents, threads):
    stream = ((number, split("\n\n".join("a " * size for size in sizes))[1]) for number, sizes in enumerate(documents))
    assert list(batching.run(stream, lengths, threads)) == list(enumerate(documents))


@pytest.mark.parametrize("threads", [1, 3])
def test_an_error_in_the_work_reaches_the_caller(threads):
    with pytest.raises(ZeroDivisionError):
        list(batching.run([("text", split("One more. " * 200)[1])], lambda _: 1 / 0, threads))


def test_a_wrapped_paragraph_stays_whole_when_an_edit_has_lengthened_one_line():
    text = "The first line of this one has grown much longer than\nthe others, which reach across the Iron\nCurtain."
    assert sentences(text) == [text]
