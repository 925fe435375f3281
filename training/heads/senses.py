"""A vector and a frame for the example of each figurative sense."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from metaphrase.model.folder import packed_lines
from metaphrase.model.reader import Reader, split
from metaphrase.model.sentence import Sentence
from metaphrase.senses import VECTORS, clues_of, examples_hash, frame_of, raw_vector, read_senses

WIDTH = 160


def words_at(reader: Reader, places: Iterable[tuple[str, int]]) -> Iterator[tuple[Sentence, int]]:
    """For each text and offset, the sentence and the index of the word there."""
    places, split_once = iter(places), lru_cache(maxsize=16)(split)
    while part := list(islice(places, 2_000)):
        keys, unread = [], {}
        for text, offset in part:
            found = next(item for item in reversed(split_once(text)[1]) if item.segment.starts[0] <= offset)
            keys.append((text, found.segment.starts[0]))
            unread[keys[-1]] = found
        sentences = dict(zip(unread, reader.read(list(unread.values())), strict=True))
        for (_, offset), key in zip(part, keys, strict=True):
            yield sentences[key], bisect_right(sentences[key].starts, offset) - 1


def fit(reader: Reader) -> None:
    senses = read_senses()
    places = ((sense.example.replace("*", ""), sense.example.index("*")) for sense in senses)
    found = [(raw_vector(*place), frame_of(*place), clues_of(*place)) for place in words_at(reader, places)]
    raw = np.array([vector for vector, _, _ in found])
    # The encoder's output and the substitute vector weigh the same; the leading components keep the table small.
    halves = np.split(raw - raw.mean(0), [reader.sentences(["a"])[0][0].context.shape[1]], axis=1)
    scale = np.concatenate([np.full(half.shape[1], 1 / np.linalg.norm(half, axis=1).mean()) for half in halves])
    centred = np.hstack(halves) * scale
    components = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -WIDTH:]
    vectors = centred @ components
    reader.shipped.save_fitted(
        VECTORS,
        examples=examples_hash(senses),
        mean=raw.mean(0),
        projection=(scale[:, None] * components).astype(np.float32),
        vectors=np.round(127 * vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.int8),
        frames=[frame for _, frame, _ in found],
        clues=packed_lines(" ".join(sorted(clues)) for _, _, clues in found),
    )
