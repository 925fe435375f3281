"""Examples as tensors, in batches of a few groups that each hold sentences of one length."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from torch import Tensor

from metaphrase.model.pieces import Pieces
from metaphrase.text.tags import RELATIONS, TAGS
from training.examples import Example

NO_LABEL = -100
WORDS_OF_A_MEANING = 4
Encoded = dict[str, np.ndarray]
"""One row for each piece; a word's labels lie on its first piece."""

_TAG_IDS = {tag: index for index, tag in enumerate(TAGS)}
_RELATION_IDS = {relation: index for index, relation in enumerate(RELATIONS)}
_NUMBERS = ("gold", "novelty", "usage", "teacher_metaphor", "teacher_novelty", "rated", "noticed", "share")
_CLASSES = ("substitute_row", "frames", "targets", "topics", "sentence_topic")


def encode(example: Example, pieces: Pieces) -> Encoded | None:
    """None for a sentence that needs more than one window."""
    window, *more = pieces.windows(example["words"], example["starts"])
    if more:
        return None
    encoded = {"ids": np.array(window.ids), "shapes": np.array(window.shapes)}
    firsts = np.flatnonzero(encoded["shapes"])

    def spread(key: str, values: Sequence | None, empty: float) -> None:
        encoded[key] = np.full(len(window.ids), empty, np.int32 if isinstance(empty, int) else np.float32)
        if values is not None:
            encoded[key][firsts] = values

    for key in _NUMBERS:
        spread(key, example.get(key), np.nan)
    parsed = "tags" in example
    spread("tags", [_TAG_IDS.get(tag, NO_LABEL) for tag in example["tags"]] if parsed else None, NO_LABEL)
    spread("relations", [_RELATION_IDS[name] for name in example["relations"]] if parsed else None, NO_LABEL)
    spread("heads", [firsts[head] if head >= 0 else 0 for head in example["heads"]] if parsed else None, NO_LABEL)
    for key in _CLASSES:
        spread(key, example.get(key), NO_LABEL)
    encoded["meaning_words"] = np.zeros((len(window.ids), WORDS_OF_A_MEANING), np.int16)
    encoded["meaning_words"][firsts] = example.get("meaning_words", 0)
    if "substitute" in example:
        encoded["substitute"] = np.zeros((len(window.ids), len(example["substitute"][0])), np.float16)
        encoded["substitute"][firsts] = example["substitute"]
    return encoded


def encode_all(examples: Iterable[Example], pieces: Pieces) -> list[Encoded]:
    return [encoded for example in examples if (encoded := encode(example, pieces))]


class Batch:
    def __init__(self, groups: list[list[Encoded]]) -> None:
        self.members = [member for group in groups for member in group]
        self.groups = [(len(group), len(group[0]["ids"])) for group in groups]
        self._groups = groups

    def filled(self, multiple: int) -> "Batch":
        """With an unlabelled sentence that rounds the size up, because each new size costs a kernel compilation."""
        length = 2 + (-2 - sum(count * length for count, length in self.groups)) % multiple
        filler = {
            key: np.full((length, *values.shape[1:]), np.nan if values.dtype.kind == "f" else NO_LABEL, values.dtype)
            for key, values in self.members[0].items()
        }
        return Batch([*self._groups, [filler | dict.fromkeys(("ids", "shapes"), np.zeros(length, np.int64))]])

    def grouped(self, key: str) -> list[Tensor]:
        return [torch.from_numpy(np.stack([member[key] for member in group])) for group in self._groups]

    def packed(self, key: str) -> Tensor:
        return torch.from_numpy(np.concatenate([member[key] for member in self.members]))


def batches(encoded: Iterable[Encoded], tokens: int, groups: int, rng: random.Random) -> list[Batch]:
    """Shuffled batches of about `tokens` pieces. Several lengths in each keep it from being all of one genre."""
    members = list(encoded)
    rng.shuffle(members)
    by_length = defaultdict(list)
    for member in members:
        by_length[len(member["ids"])].append(member)
    runs = []
    for length, same in by_length.items():
        size = max(1, round(tokens / groups / length))
        runs += [same[start : start + size] for start in range(0, len(same), size)]
    rng.shuffle(runs)
    return [Batch(runs[start : start + groups]) for start in range(0, len(runs), groups)]
