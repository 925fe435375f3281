"""The analyzer's own methods, and what it says to a mistaken call."""

import pickle
from itertools import count, islice
from pathlib import Path

import pandas
import pytest

import metaphrase
from metaphrase import InputError

SPEECH = (Path(__file__).parents[1] / "examples" / "speech.txt").read_text(encoding="utf-8")


def test_rewrite_many_is_lazy_in_order_and_equal_to_the_analysis(analyzer):
    texts = (f"Prices soared {number} times." for number in count())
    assert [str(at) in text for at, text in enumerate(islice(analyzer.rewrite_many(texts), 5))] == [True] * 5
    assert analyzer.rewrite(SPEECH) == analyzer.analyze(SPEECH).literal != SPEECH


def test_rewriting_a_rewrite_changes_nothing(analyzer):
    literal = analyzer.rewrite(SPEECH)
    assert analyzer.rewrite(literal) == literal


@pytest.mark.parametrize(
    ("texts", "advice"),
    [({"text": ["Prices soared."]}, r"\.values\(\)"), (pandas.DataFrame({"text": ["a"]}), "one column")],
)
@pytest.mark.parametrize("method", ["analyze_many", "rewrite_many"])
def test_a_table_or_a_dictionary_is_refused_with_advice(analyzer, method, texts, advice):
    with pytest.raises(InputError, match=advice):
        getattr(analyzer, method)(texts)


def test_a_list_of_sentences_is_refused_and_a_list_of_tokens_is_not(analyzer):
    with pytest.raises(InputError, match="call rewrite_many"):
        analyzer.rewrite(["Prices soared.", "Hope faded."])
    assert analyzer.analyze(["New York", "rents", "soared", "."]).words == 3


def test_unpickling_loads_no_second_model(analyzer):
    first, second = (pickle.loads(pickle.dumps(analyzer)) for _ in range(2))
    assert first.reader is second.reader is analyzer.reader


def test_records_list_both_kinds_and_only_noticed_figures_are_replaced(analyzer):
    text = "Taxes are strangling small firms, so we took a decision."
    analysis = analyzer.analyze(text)
    words = {found.text: found for found in analysis.metaphors}
    assert (words["strangling"].worn, words["took"].worn) == (False, True)
    assert words["strangling"].meaning
    assert [found.text for found in analysis.figures()] == ["strangling"]
    assert analysis.literal == text.replace("strangling", words["strangling"].paraphrase)


def test_a_noticed_word_is_listed_whatever_the_threshold():
    assert [found.text for found in metaphrase.load(threshold=1).analyze("Prices skyrocketed.").metaphors] == [
        "skyrocketed"
    ]


def test_a_figure_without_an_entry_gets_a_mapping(analyzer):
    assert not analyzer.pipeline.finder.lexicon.word_entries("centipede")
    [figure] = analyzer.analyze("The queue was a centipede.").figures()
    assert (figure.text, figure.meaning, figure.mapping.source) == ("centipede", None, "ANIMAL")
