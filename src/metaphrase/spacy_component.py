"""The spaCy component: `nlp.add_pipe("metaphrase")`.

spaCy imports this module whenever any pipeline is made, so it loads no model and adds no extension until asked.
"""

import threading
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.lang.en import English
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

from metaphrase.loading import load
from metaphrase.options import Options
from metaphrase.records import Document
from metaphrase.spacy_extensions import add_extensions, annotate

_tokenizing = threading.Lock()
"""A memory zone serves one thread at a time."""


class Metaphrase:
    """Annotates documents, and never changes their tokens."""

    def __init__(self, **options: Any) -> None:
        add_extensions()
        self.analyzer = load(**options)
        self._english = English()

    def __call__(self, doc: Doc) -> Doc:
        return annotate(doc, self.analyzer.analyze(self._document(doc)))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            yield from map(annotate, batch, self.analyzer.analyze_many(map(self._document, batch)))

    def _document(self, doc: Doc) -> Document:
        """Standard tokens are read as their text, which gives every other interface's record. Others are kept."""
        text, words = doc.text, [token.text for token in doc]
        with _tokenizing, self._english.vocab.memory_zone():  # or else the vocabulary would keep every new word
            standard = words == [token.text for token in self._english.tokenizer(text)]
        if standard:
            return Document(text, "1")
        return Document(words, "1", spaces=[bool(token.whitespace_) for token in doc])


# The thread count stays open, so that a saved pipeline suits the machine that loads it.
@Language.factory("metaphrase", default_config=vars(Options()) | {"threads": None, "keep": []})
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    threshold: float | None,
    all_words: bool,
    min_novelty: float,
    min_confidence: float,
    idioms: str,
    idiom_file: str | None,
    domain_file: str | None,
    threads: int | None,
    worn: bool,
    gloss: str,
    keep: list[str],
    keep_file: str | None,
    keep_quotes: bool,
) -> Metaphrase:
    """spaCy checks a pipeline's config against this signature, so it names each field of `Options`."""
    options = {key: value for key, value in locals().items() if key not in ("nlp", "name") and value is not None}
    return Metaphrase(**options)
