"""The dictionary, ready to match: the shipped entries with their fitted arrays, and the user's own."""

import json
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from metaphrase.errors import ModelError
from metaphrase.idioms.dictionary import Sense, fingerprint, headword, read_dictionary
from metaphrase.idioms.examples import Example
from metaphrase.idioms.matcher import Index, Place, index_keys, places_of, positions_of
from metaphrase.idioms.pattern import Pattern, compile_pattern
from metaphrase.idioms.triples import Triple
from metaphrase.model.folder import DATA
from metaphrase.model.sentence import Sentence

FITTED = DATA / "fitted" / "idioms.npz"
INT8 = 127

Arrays = dict[str, np.ndarray]


class Entry(NamedTuple):
    number: int
    name: str
    senses: list[Sense]
    pattern: Pattern
    triples: tuple[Triple, ...]
    frames: list[str]
    prepositions: list[str]
    """What follows the idiom in each sense's example, if a preposition does."""
    vectors: np.ndarray
    """For each sense, the unit vectors of its example and its plain example; zeros for one that it lacks."""
    bias: float
    """What labelled matches of this very entry add to the usage logit."""


def project(raw: np.ndarray, arrays: Arrays) -> np.ndarray:
    vector = (raw - arrays["mean"]) @ arrays["projection"]
    return vector / np.sqrt(vector @ vector)


def tabulate(entries: Sequence[list[Sense]], examples: Sequence[tuple[Example, Example]], space: Arrays) -> Arrays:
    """The arrays that a lexicon needs beside its rows. `space` holds the mean and projection of the vectors."""
    vectors = np.zeros((len(examples), 2, space["projection"].shape[1]), np.int8)
    for row, pair in enumerate(examples):
        for column, example in enumerate(pair):
            if example.vector is not None:
                vectors[row, column] = np.round(INT8 * project(example.vector, space))
    keys = index_keys([compile_pattern(senses[0].idiom, senses[0].kind) for senses in entries])
    syntax = [json.dumps(example[:3], separators=(",", ":")) for example, _ in examples]
    return {"vectors": vectors, "keys": _packed(keys), "syntax": _packed(syntax), "bias": np.zeros(len(entries))}


def _packed(lines: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


class Lexicon:
    """Entries are compiled when a text first needs them."""

    def __init__(self, entries: list[list[Sense]], arrays: Arrays) -> None:
        self.rows = entries
        self.switched_off: set[int] = set()
        self._vectors, self._bias = arrays["vectors"], arrays["bias"]
        self._syntax = arrays["syntax"].tobytes().split(b"\n")
        self._starts = list(accumulate(map(len, entries), initial=0))
        self._compiled: dict[int, Entry] = {}
        self._index = Index()
        for number, keys in enumerate(arrays["keys"].tobytes().decode().splitlines()):
            self._index.add(number, keys)

    @classmethod
    def shipped(cls, arrays: Arrays) -> "Lexicon":
        entries = read_dictionary()
        if str(arrays["fingerprint"]) != fingerprint(entries):
            raise ModelError("the idiom dictionary has changed; run `python -m training.heads idioms`")
        return cls(entries, arrays)

    def entry(self, number: int) -> Entry:
        if number not in self._compiled:
            senses, rows = self.rows[number], slice(*self._starts[number : number + 2])
            triples, frames, prepositions = zip(*map(json.loads, self._syntax[rows]), strict=True)
            self._compiled[number] = Entry(
                number,
                headword(senses[0].idiom),
                senses,
                compile_pattern(senses[0].idiom, senses[0].kind),
                tuple(Triple(*triple) for triple in next(filter(None, triples), ())),
                list(frames),
                list(prepositions),
                self._vectors[rows].astype(np.float32) / INT8,
                float(self._bias[number]),
            )
        return self._compiled[number]

    def matches(
        self, sentence: Sentence, *, by_triples: bool = True, in_sequence: bool = True
    ) -> Iterator[tuple[Entry, Place]]:
        """Every match by rules R1 and R2, whether meant idiomatically or not."""
        if numbers := self._index.look_up(sentence) - self.switched_off:
            positions = positions_of(sentence)
            for entry in map(self.entry, sorted(numbers)):
                triples = entry.triples if by_triples else ()
                for place in places_of(entry.pattern, triples, sentence, positions, in_sequence=in_sequence):
                    yield entry, place
