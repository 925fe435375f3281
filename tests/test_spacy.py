import subprocess
import sys

import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc, DocBin

import metaphrase

TEXT = "🚀 Critics  attacked the plan, so the board pulled the plug.\n\nPrices soared at a towering cost."
TEXTS = [TEXT, "", " ", "We sat in the hall.", "Hope faded, and she spilled the beans."]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("metaphrase", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def test_the_entry_point_needs_no_import_and_leaves_other_pipelines_alone():
    script = """
import sys, spacy
nlp = spacy.blank("en")
assert "onnxruntime" not in sys.modules and not spacy.tokens.Doc.has_extension("literal")
nlp.add_pipe("metaphrase")
print(nlp("Prices soared.")._.analysis.words)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "2\n"


def test_document_extensions(nlp, analyzer):
    doc, analysis = nlp(TEXT), analyzer.analyze(TEXT)
    assert analysis.metaphors and analysis.idioms
    assert (doc._.metaphors, doc._.idioms, doc._.literal) == (analysis.metaphors, analysis.idioms, analysis.literal)
    assert [token.text for token in doc] == [token.text for token in nlp.make_doc(TEXT)]


def test_token_extensions(nlp):
    doc = nlp(TEXT)
    assert [(token.idx, token._.metaphor) for token in doc if token._.is_metaphor] == [
        (metaphor.start, metaphor) for metaphor in doc._.metaphors
    ]
    assert [token.text for token in doc if token._.idiom == doc._.idioms[0]] == ["pulled", "the", "plug"]
    assert doc[0]._.metaphor is doc[0]._.idiom is None


def test_the_spans_of_sentences_add_up_to_the_document(nlp):
    doc = nlp.create_pipe("sentencizer")(nlp(TEXT))
    sentences = list(doc.sents)
    assert len(sentences) == 2
    assert "".join(sentence._.literal + sentence[-1].whitespace_ for sentence in sentences) == doc._.literal != TEXT
    assert sum((sentence._.metaphors for sentence in sentences), ()) == doc._.metaphors
    assert [sentence._.idioms for sentence in sentences] == [doc._.idioms, ()]


def test_custom_tokens_are_analyzed_as_given():
    words = ["A", "blood-soaked", "New York", "market", "ca", "n't", "."]
    nlp = pipeline(threshold=0)
    doc = nlp(Doc(nlp.vocab, words, [True, True, True, True, False, False, False]))
    assert [token.text for token in doc] == words
    assert [metaphor.text for metaphor in doc._.metaphors] == words[:-1]


def test_a_trained_pipeline_keeps_its_annotations(analyzer):
    nlp = pytest.importorskip("en_core_web_sm").load()
    before = nlp(TEXT)
    nlp.add_pipe("metaphrase")
    doc = nlp(TEXT)
    assert doc.to_json() | {"spans": {}} == before.to_json() | {"spans": {}}
    assert doc._.analysis == analyzer.analyze(TEXT)


@pytest.mark.parametrize("processes", [1, 2])
def test_pipe(nlp, analyzer, processes):
    docs = nlp.pipe(TEXTS, batch_size=2, n_process=processes)
    assert [doc._.analysis for doc in docs] == [analyzer.analyze(text) for text in TEXTS]


def test_doc_bin(nlp):
    docs = list(nlp.pipe(TEXTS))
    stored = DocBin(docs=docs, store_user_data=True).to_bytes()
    loaded = list(DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab))
    assert [doc._.analysis for doc in loaded] == [doc._.analysis for doc in docs]
    assert [span.text for span in loaded[0].spans["metaphrase"]] == [span.text for span in docs[0].spans["metaphrase"]]


def test_a_saved_pipeline_keeps_its_options(tmp_path):
    options = {"threshold": 0.2, "all_words": True, "idioms": "keep", "min_novelty": -0.9, "min_confidence": 0.5}
    pipeline(**options).to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXT)._.analysis == metaphrase.load(**options).analyze(TEXT)


def test_displacy(nlp):
    html = displacy.render(nlp(TEXT), style="span", options={"spans_key": "metaphrase"}, jupyter=False)
    assert "METAPHOR" in html and "IDIOM" in html


def test_a_document_without_its_own_analysis_says_so(nlp):
    for doc in (nlp.make_doc(TEXT), nlp(TEXT)[1:4].as_doc(copy_user_data=True)):
        with pytest.raises(ValueError, match="no analysis"):
            _ = doc._.metaphors


def test_the_component_keeps_no_new_word(nlp):
    strings = nlp.get_pipe("metaphrase")._english.vocab.strings
    before = len(strings)
    assert [doc._.analysis.words for doc in nlp.pipe(f"A blorp{n} sank." for n in range(20))] == [3] * 20
    assert len(strings) == before
