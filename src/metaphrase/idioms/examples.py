"""What an entry's examples teach: its dependency triples, and each sense's construction and vectors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from metaphrase.idioms.context import following_preposition, frame_of, raw_vector
from metaphrase.idioms.dictionary import Sense
from metaphrase.idioms.matcher import Place, places_of, positions_of
from metaphrase.idioms.pattern import Pattern, compile_pattern
from metaphrase.idioms.triples import Triple, triples_of
from metaphrase.model.reader import Reader
from metaphrase.model.sentence import Sentence

ENTRIES_AT_ONCE = 500


class Example(NamedTuple):
    triples: tuple[Triple, ...] = ()
    frame: str = ""
    preposition: str = ""
    vector: np.ndarray | None = None
    """None if there is no example, or it does not hold the idiom."""


def read_examples(reader: Reader, entries: Sequence[list[Sense]]) -> Iterator[tuple[Example, Example]]:
    """For each sense in turn, its example and its plain example."""
    for start in range(0, len(entries), ENTRIES_AT_ONCE):
        senses = [sense for entry in entries[start : start + ENTRIES_AT_ONCE] for sense in entry]
        read = iter(reader.sentences([text for sense in senses for text in (sense.example, sense.plain_example)]))
        for sense in senses:
            pattern = compile_pattern(sense.idiom, sense.kind)
            yield _example(pattern, next(read)), _example(pattern, next(read))


def _example(pattern: Pattern, sentences: list[Sentence]) -> Example:
    places: list[tuple[Sentence, Place]] = [
        (sentence, place)
        for sentence in sentences
        for place in places_of(pattern, (), sentence, positions_of(sentence))
    ]
    if not places:
        return Example()
    sentence, place = min(places, key=lambda pair: pair[1].rank)
    return Example(
        triples_of(pattern, sentence, place.found),
        frame_of(sentence, place),
        following_preposition(sentence, place),
        raw_vector(sentence, place),
    )
