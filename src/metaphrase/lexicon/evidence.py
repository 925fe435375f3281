"""What speaks for each sense of each candidate, as one array for a whole batch."""

from typing import NamedTuple

import numpy as np

from metaphrase.lexicon.candidates import Candidate, vectors_of
from metaphrase.lexicon.entries import KINDS, PLAIN, Arrays
from metaphrase.model.pooling import Pooled
from metaphrase.model.scoring import log_softmax

INT8 = 127
LITERAL = -1
"""In place of a row of the lexicon: the words are meant literally, or in a sense that the entry lacks."""


class Evidence(NamedTuple):
    """An item for each option. A candidate's options are `LITERAL` and then its senses."""

    sizes: np.ndarray
    """The number of each candidate's options."""
    rows: np.ndarray
    features: np.ndarray
    similarity: np.ndarray
    """Between the words here and the sense's known uses."""
    known_construction: np.ndarray
    known_preposition: np.ndarray


def gather(candidates: list[Candidate], arrays: Arrays) -> Evidence:
    options = [[LITERAL, *(row for entry in each.entries for row in entry.rows)] for each in candidates]
    sizes, rows = np.array(list(map(len, options))), np.array([row for own in options for row in own])
    owner, starts, is_sense = np.repeat(np.arange(len(sizes)), sizes), sizes.cumsum() - sizes, rows != LITERAL
    pooled = Pooled([(each.sentence, each.place.content) for each in candidates])
    vectors = vectors_of(candidates, pooled)[owner]
    width = arrays["glosses"].shape[1]

    def cosines(table: np.ndarray) -> list[np.ndarray]:
        products = vectors[:, : table.shape[1]] * table
        return [part.sum(1) * (3 / INT8) for part in (products[:, :width], products[:, width:]) if part.size]

    def chance(name: str) -> np.ndarray:
        return np.maximum(log_softmax(pooled.mean(name))[owner, arrays[name][rows]], -10) / 4 + 1

    kinds, construction, preposition = np.array([each[3:6] for each in candidates], np.int64)[owner].T
    known = (arrays["constructions"][rows] & construction > 0, arrays["prepositions"][rows] & preposition > 0)
    plain_rows = arrays["plain_rows"][rows]
    similar = [
        *cosines(arrays["vectors"][rows]),
        *cosines(arrays["glosses"][rows]),
        chance("frames"),
        chance("targets"),
    ]
    plain = cosines(arrays["plain_vectors"][plain_rows])
    uses, matches, marked, idiomatic, literal = arrays["counts"][rows].astype(np.float32).T
    of_sense = np.column_stack(
        [
            *similar,
            *((similar[at] - plain[at]) * (plain_rows > 0) for at in (0, 1)),
            plain_rows > 0,
            *known,
            known[1] & (preposition > 1),
            kinds >> arrays["kinds"][rows] & 1,
            arrays["worn"][rows],
            np.log1p(uses) / 2,
            uses == 0,
            np.log((uses + 0.5) / (matches + 1.5)) / 3,
            np.log((marked + 0.5) / (matches - marked + 0.5)) / 3,
            np.log((idiomatic + 1) / (literal + 1)) / 2,
            np.log1p(matches) / 4,
            np.log1p(arrays["ranks"][rows]),
            arrays["kinds"][rows][:, None] == np.arange(len(KINDS)),
            arrays["plain"][rows][:, None] == np.arange(len(PLAIN)),
        ]
    ).astype(np.float32)
    # The literal option is judged by the best that any sense can show.
    of_sense[starts] = -9
    of_sense[starts] = np.maximum.reduceat(of_sense, starts)
    lead = of_sense[:, : len(similar)] - of_sense[starts, : len(similar)][owner]
    noticed, usage = (
        np.hstack([pooled.mean(name), *(pooled.reduced(end, name) for end in (np.minimum, np.maximum))]) / 3
        for name in ("noticed", "usage")
    )
    figurative = np.hstack([pooled.mean("figurative"), pooled.reduced(np.maximum, "figurative")]) * [1 / 3, 3, 1 / 3, 3]
    of_place = np.column_stack([noticed, usage, figurative, np.log(sizes - 1), [each.signs for each in candidates]])
    features = np.column_stack([~is_sense, of_sense, lead, of_place[owner]]).astype(np.float32)
    return Evidence(sizes, rows, features, (similar[0] + similar[1]) / 6, *known)
