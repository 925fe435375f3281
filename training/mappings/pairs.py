"""The labelled word pairs, and the frozen network's view of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from metaphrase.mappings.concepts import ADJECTIVE_NOUN, SUBJECT_VERB, VERB_OBJECT
from metaphrase.mappings.pair_model import inputs, template
from metaphrase.mappings.word_pairs import Phrase, read_phrase
from metaphrase.model.reader import Reader
from training.data.paths import read_rows


class Example(NamedTuple):
    phrase: Phrase
    label: int
    row: dict[str, Any]
    word: np.ndarray
    noun: np.ndarray


def phrase_of(row: dict[str, Any]) -> Phrase:
    # MOH-X leaves the relation of seven pairs blank, and has two indirect objects.
    relation = row["relation"] if row["relation"] in (ADJECTIVE_NOUN, SUBJECT_VERB) else VERB_OBJECT
    word, noun = (row.get("verb") or row["adjective"]).split()[0], row["noun"].split()[-1]
    return read_phrase(noun, word, relation) if relation == SUBJECT_VERB else read_phrase(word, noun, relation)


def encode(reader: Reader, rows: Sequence[dict[str, Any]]) -> list[Example]:
    phrases = [phrase_of(row) for row in rows]
    templates = [template(*phrase) for phrase in phrases]
    sentences = reader.sentences([tokens for tokens, _, _ in templates])
    return [
        Example(
            phrase,
            row["label"],
            row,
            *inputs([(sentence, index, phrase.word, phrase.relation), (sentence, position, phrase.noun, None)]),
        )
        for row, phrase, (_, index, position), [sentence] in zip(rows, phrases, templates, sentences, strict=True)
    ]


def training_rows() -> dict[str, list[dict[str, Any]]]:
    """Each set's training pairs, without those of TSV's test file."""
    return {
        "mohx": read_rows("pairs/mohx"),
        "tsv": [row for row in read_rows("pairs/tsv_train") if not row["in_test"]],
        "gut": [row for row in read_rows("pairs/gut") if row["split"] == "train" and not row["in_tsv_test"]],
    }
