"""Compile rows of the lexicon: the index, and what each row's examples teach. This needs no training."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np

from metaphrase.lexicon.candidates import Candidate, candidate_at, vectors_of
from metaphrase.lexicon.entries import KINDS, PLAIN, Arrays, Lexicon, index_of
from metaphrase.lexicon.evidence import INT8
from metaphrase.lexicon.matcher import Place, places_of, positions_of
from metaphrase.lexicon.meanings import meaning_words
from metaphrase.lexicon.pattern import Pattern, compile_pattern, roots
from metaphrase.lexicon.triples import triples_of
from metaphrase.model.figure import Sense
from metaphrase.model.folder import unpacked_lines
from metaphrase.model.labels import label_numbers
from metaphrase.model.pooling import Pooled
from metaphrase.model.sentence import Sentence

Read = Callable[[list[str]], list[list[Sentence]]]
"""Reads texts with the network, all at once."""

COUNTS = ("uses", "matches", "marked", "idiomatic", "literal")
"""The sense's labelled uses; its entry's matches in labelled text, those of them that are marked as figures, and those
that are labelled as idiomatic and as literal."""
TEXTS_AT_ONCE = 1_000


class Learnt:
    """What the uses of each row have shown so far."""

    def __init__(self, rows: int, width: int) -> None:
        self.vectors, self.plain_vectors = np.zeros((2, rows, width), np.float32)
        self.constructions, self.prepositions = np.zeros(rows, np.uint8), np.zeros(rows, np.int64)
        self.counts = np.zeros((rows, len(COUNTS)), np.int32)
        self.triples = [""] * rows

    def add(self, uses: Sequence[tuple[int, Candidate]], *, plain: bool = False, weight: float = 1) -> None:
        """Add uses, in sentences that were read together, of the rows' senses or of their words' `plain` meaning."""
        if not uses:
            return
        rows, candidates = [row for row, _ in uses], [candidate for _, candidate in uses]
        vectors = vectors_of(candidates, Pooled([(each.sentence, each.place.content) for each in candidates]))
        np.add.at(self.plain_vectors if plain else self.vectors, rows, weight * vectors)
        if not plain:
            np.bitwise_or.at(self.constructions, rows, np.array([each.construction for each in candidates], np.uint8))
            np.bitwise_or.at(self.prepositions, rows, [each.preposition for each in candidates])

    def add_examples(self, senses: Sequence[Sense], rows: Iterable[int], read: Read) -> None:
        rows = list(rows)
        for column in ("example", "plain_example"):
            for uses in example_uses(senses, rows, column, read):
                self.add(uses, plain=column != "example")
                for row, (sentence, place, *_) in reversed(uses if column == "example" else ()):
                    triples = triples_of(place.pattern, sentence, place.found)
                    self.triples[row] = "\t".join(" ".join(map(str, triple)) for triple in triples)


def example_uses(
    senses: Sequence[Sense], rows: Sequence[int], column: str, read: Read
) -> Iterator[list[tuple[int, Candidate]]]:
    """In batches, each row's pattern in each of its examples that holds it."""
    texts = [(row, text.strip()) for row in rows for text in getattr(senses[row], column).split("|") if text.strip()]
    for start in range(0, len(texts), TEXTS_AT_ONCE):
        part = texts[start : start + TEXTS_AT_ONCE]
        found = (
            (row, _best_match(compile_pattern(senses[row].idiom, senses[row].kind), sentences))
            for (row, _), sentences in zip(part, read([text for _, text in part]), strict=True)
        )
        yield [(row, candidate) for row, candidate in found if candidate]


def _best_match(pattern: Pattern, sentences: list[Sentence]) -> Candidate | None:
    places = [(each, place) for each in sentences for place in places_of(pattern, (), each, positions_of(each))]
    if len(pattern.elements) == 1:
        places = [
            (sentence, Place.of_word(pattern, index))
            for sentence in sentences
            for index, word in enumerate(sentence.lower)
            if roots(word) & pattern.elements[0].options
        ]
        # Of two uses of a word, the figurative one is meant.
        places = sorted(places, key=lambda pair: -pair[0].scores[pair[1].lead])[:1]
    return candidate_at(*min(places, key=lambda pair: pair[1].rank), []) if places else None


def compile_rows(senses: Sequence[Sense], learnt: Learnt, meanings: Arrays, first: int = 0) -> Arrays:
    """The arrays that a lexicon needs beside its rows, which it numbers from `first`. `meanings` is the network's
    vector for each plain word."""
    entries = [[row for row, _ in own] for _, own in groupby(enumerate(senses), key=lambda pair: pair[1][:2])]
    numbers = {word: number for number, word in enumerate(unpacked_lines(meanings["words"]))}
    width = meanings["vectors"].shape[1]
    glosses = np.zeros((len(senses), width), np.float32)
    for row, sense in enumerate(senses):
        words = [*meaning_words(sense.literal), *meaning_words(sense.meaning)]
        glosses[row] = meanings["vectors"][[numbers[word] for word in words if word in numbers]].sum(0, np.float32)
    plain_rows, plain, triples = (
        np.zeros(len(senses), np.int32),
        [np.zeros(learnt.vectors.shape[1])],
        [""] * len(senses),
    )
    for rows in entries:
        triples[rows[0]] = next(filter(None, (learnt.triples[row] for row in rows)), "")
        if learnt.plain_vectors[rows].any():
            plain_rows[rows] = len(plain)
            plain.append(learnt.plain_vectors[rows].sum(0))
    patterns = {first + rows[0]: compile_pattern(*senses[rows[0]][:2]) for rows in entries}
    frames, targets = label_numbers("frames"), label_numbers("targets")
    return {
        "index": np.frombuffer(index_of(patterns), np.uint8),
        "triples": np.frombuffer("".join(f"{line}\n" for line in triples).encode(), np.uint8),
        "senses": np.array([len(rows) for rows in entries for _ in rows], np.int16),
        "ranks": np.array([rank for rows in entries for rank in range(len(rows))], np.int16),
        "kinds": np.array([KINDS.index(sense.kind) for sense in senses], np.uint8),
        "plain": np.array([PLAIN.index(sense.plain or "sometimes") for sense in senses], np.uint8),
        "worn": np.array([bool(sense.worn) for sense in senses], bool),
        "frames": np.array([frames.get(sense.frame, frames[""]) for sense in senses], np.uint8),
        "targets": np.array([targets.get(sense.target, targets["STATE"]) for sense in senses], np.uint8),
        "vectors": _unit_codes(learnt.vectors, width),
        "glosses": _unit_codes(glosses, width),
        "plain_rows": plain_rows,
        "plain_vectors": _unit_codes(np.array(plain), width),
        "constructions": learnt.constructions,
        "prepositions": learnt.prepositions,
        "counts": learnt.counts,
    }


def _unit_codes(vectors: np.ndarray, width: int) -> np.ndarray:
    parts = (vectors[:, :width], vectors[:, width:])
    units = [part / np.maximum(np.linalg.norm(part, axis=1, keepdims=True), 1e-9) for part in parts]
    return np.round(INT8 * np.hstack(units)).astype(np.int8)


def rows_text(senses: Iterable[Sense]) -> bytes:
    return "".join("\t".join(sense) + "\n" for sense in senses).encode()


def extended(lexicon: Lexicon, senses: Sequence[Sense], meanings: Arrays, read: Read) -> Lexicon:
    """A lexicon with a user's rows after its own."""
    learnt = Learnt(len(senses), lexicon.arrays["vectors"].shape[1])
    learnt.add_examples(senses, range(len(senses)), read)
    # Without an example, nothing is known against any construction.
    unseen = learnt.constructions == 0
    learnt.constructions[unseen], learnt.prepositions[unseen] = 255, -1
    own = compile_rows(senses, learnt, meanings, len(lexicon))
    own["plain_rows"] += (own["plain_rows"] > 0) * len(lexicon.arrays["plain_vectors"])
    arrays = {name: np.concatenate([lexicon.arrays[name], values]) for name, values in own.items()}
    indexes = [each["index"].tobytes() for each in (lexicon.arrays, own)]
    return Lexicon(lexicon.rows + rows_text(senses), arrays, indexes, len(lexicon))
