"""The idiom dictionary's index, triples and sense vectors, and the head that tells idiomatic uses from literal ones."""

import random
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from metaphrase.files.shipped import read_tsv
from metaphrase.idioms import usage
from metaphrase.idioms.dictionary import fingerprint, headword, read_dictionary
from metaphrase.idioms.examples import read_examples
from metaphrase.idioms.lexicon import FITTED, Arrays, Lexicon, tabulate
from metaphrase.model.reader import Reader, Unread, split
from metaphrase.model.sentence import Sentence
from training import corpus, examples
from training.paths import LABELS, read_rows

WIDTH = 128
MAGPIE_IDIOMATIC_ROWS = 1_500
EXAMPLE_PAIRS = 2_500
WEIGHTS = {"train": 1.0, "dev": 1.0, "example": 0.7, "corpus": 2.0}
"""By a label's source. The corpus's matches are the ones that look most like users' text."""
TELLTALE = {
    "similarity", "contrast", "rarely plain", "mostly plain",
    "same frame", "same valency", "stray target", "stray of", "same preposition",
}  # fmt: skip
"""Inputs that compare a match with its entry's examples, and so give an example's own label away."""
STRENGTH = 0.2
# An input's scale sets how freely its weight may grow under the one penalty.
VECTOR_SCALE = 1.5
KIND_SCALE = 0.6
ENTRY_SCALE = 1.5


class Labelled(NamedTuple):
    unread: Unread
    offsets: set[int]
    """The characters that the labelled words start at."""
    idiom: str | None
    """The headword, if the label is for one entry only."""
    is_idiomatic: bool
    source: str


class Case(NamedTuple):
    inputs: np.ndarray
    entry: int
    is_phrasal: bool
    is_idiomatic: bool
    source: str


def fit(reader: Reader) -> None:
    arrays, lexicon = fit_dictionary(reader)
    cases = list(cases_of(reader, lexicon, arrays, [*magpie_labels(), *corpus_labels(), *example_labels(lexicon)]))
    reader.shipped.save_fitted(FITTED, **arrays | fit_head(cases, len(lexicon.rows)))


def fit_dictionary(reader: Reader) -> tuple[Arrays, Lexicon]:
    entries = read_dictionary()
    read = list(read_examples(reader, entries))
    raw = np.array([example.vector for pair in read for example in pair if example.vector is not None])
    # The three parts of a vector weigh the same; the leading components keep the table small.
    [[sentence]] = reader.sentences(["a"])
    parts = np.split(raw - raw.mean(0), np.cumsum([sentence.context.shape[1], sentence.substitute.shape[1]]), axis=1)
    scale = np.concatenate([np.full(part.shape[1], 1 / np.linalg.norm(part, axis=1).mean()) for part in parts])
    centred = np.hstack(parts) * scale
    components = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -WIDTH:]
    space = {"mean": raw.mean(0), "projection": (scale[:, None] * components).astype(np.float32)}
    arrays = space | tabulate(entries, read, space) | {"fingerprint": np.array(fingerprint(entries))}
    return arrays, Lexicon(entries, arrays)


def keyword_offsets(row: dict[str, Any]) -> list[tuple[int, int]]:
    """The spans of a MAGPIE row's keywords, in its tokens joined with spaces."""
    starts = np.cumsum([0, *(len(token) + 1 for token in row["tokens"])]).tolist()
    return [(starts[at], starts[at + 1] - 1) for at in row["keywords"]]


def magpie_labels() -> Iterator[Labelled]:
    """The dev rows, and train rows that the network did not learn from, on which its own logit is too sure."""
    examples.build()
    learnt = {example.get("id") for example in examples.load("text-*")}
    rows = read_rows("idioms/magpie")
    unseen = [row for row in rows if row["split"] == "train" and row["id"] not in learnt]
    idiomatic = [row for row in unseen if row["label"] == "idiomatic"]
    chosen = [row for row in rows if row["split"] == "dev"] + [row for row in unseen if row["label"] == "literal"]
    for row in chosen + random.Random(0).sample(idiomatic, MAGPIE_IDIOMATIC_ROWS):
        offsets = {at for start, end in keyword_offsets(row) for at in range(start, end)}
        if offsets:
            unread = _sentence_at(" ".join(row["tokens"]), min(offsets))
            yield Labelled(unread, offsets, None, row["label"] == "idiomatic", row["split"])


def corpus_labels() -> Iterator[Labelled]:
    for name, rows in groupby(read_tsv(LABELS / "idiom-usage.tsv"), key=lambda row: row["file"]):
        paragraphs = corpus.paragraphs(name)
        for row in rows:
            unread = _sentence_at(paragraphs[int(row["paragraph"])], int(row["offset"]))
            yield Labelled(unread, {int(row["offset"])}, row["idiom"], row["idiomatic"] == "1", "corpus")


def example_labels(lexicon: Lexicon) -> Iterator[Labelled]:
    """Pairs of the dictionary's own examples: the same words, once idiomatic and once plain."""
    senses = [sense for entry in lexicon.rows for sense in entry if sense.plain_example]
    for sense in random.Random(0).sample(senses, EXAMPLE_PAIRS):
        for text in (sense.example, sense.plain_example):
            offsets = set(range(len(text)))
            yield Labelled(_sentence_at(text, 0), offsets, headword(sense.idiom), text == sense.example, "example")


def _sentence_at(text: str, offset: int) -> Unread:
    return [unread for unread in split(text)[1] if unread.segment.starts[0] <= offset][-1]


def cases_of(reader: Reader, lexicon: Lexicon, arrays: Arrays, labels: Iterable[Labelled]) -> Iterator[Case]:
    """The head's inputs for each labelled match that the rules find."""
    labels = iter(labels)
    while part := list(islice(labels, 1_000)):
        for label, sentence in zip(part, reader.read([label.unread for label in part]), strict=True):
            if reading := _labelled_reading(sentence, lexicon, arrays, label):
                is_phrasal = reading.sense.kind == "phrasal"
                inputs = usage.inputs(sentence, reading)
                if label.source == "example":
                    inputs[[at for at, name in enumerate(usage.signs(sentence, reading)) if name in TELLTALE]] = 0
                yield Case(inputs, reading.entry.number, is_phrasal, label.is_idiomatic, label.source)


def _labelled_reading(sentence: Sentence, lexicon: Lexicon, arrays: Arrays, label: Labelled) -> usage.Reading | None:
    for entry, place in sorted(lexicon.matches(sentence), key=lambda match: match[1].rank):
        content = [sentence.starts[index] in label.offsets for index in place.content]
        is_meant = all(content) and entry.pattern.kind != "phrasal"
        if label.idiom is not None:
            is_meant = content[0] and entry.name == label.idiom
        if is_meant and usage.is_possible(sentence, entry, place):
            return usage.read(sentence, entry, place, arrays)
    return None


def fit_head(cases: list[Case], entries: int) -> Arrays:
    """Weights that idioms and phrasal verbs share, a correction for each of the two, and a bias for each entry."""
    inputs = np.array([case.inputs for case in cases])
    scale = np.where(np.arange(inputs.shape[1]) < inputs.shape[1] - WIDTH, 1, VECTOR_SCALE)
    is_phrasal = np.array([[case.is_phrasal] for case in cases])
    shared, own = inputs * scale, inputs * scale * KIND_SCALE
    # The examples are balanced by design, so they get biases of their own, which are then dropped.
    biases = [entries + case.is_phrasal if case.source == "example" else case.entry for case in cases]
    entry = sparse.eye_array(entries + 2, format="csr")[biases] * ENTRY_SCALE
    model = LogisticRegression(C=STRENGTH, fit_intercept=False, max_iter=1_000).fit(
        sparse.hstack([sparse.csr_array(np.hstack([shared, own * ~is_phrasal, own * is_phrasal])), entry]),
        [case.is_idiomatic for case in cases],
        [WEIGHTS[case.source] for case in cases],
    )
    weights, bias, _ = np.split(model.coef_[0], [-entries - 2, -2])
    weights, bias = weights.reshape(3, -1) * scale, bias * ENTRY_SCALE
    return {"weights": (weights[0] + KIND_SCALE * weights[1:]).astype(np.float32), "bias": bias.astype(np.float32)}
