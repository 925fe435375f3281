"""The model-written table of figurative senses, and which of a word's senses a sentence uses."""

import hashlib
import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from metaphrase.errors import ModelError
from metaphrase.files.shipped import read_tsv
from metaphrase.model.folder import DATA, Model, unpacked_lines
from metaphrase.model.sentence import Sentence

TABLES = sorted((DATA / "senses").glob("*.tsv"))
VECTORS = DATA / "fitted" / "senses.npz"
# A sense's logit. Vectors alone confuse the senses of light words such as "make", whose neighbours tell more.
SIMILARITY, SAME_FRAME, LOG_RANK = 10.0, 0.6, -0.7
SHARED_CLUE = {"<": 0.5, ">": 0.5, "+": 1.2}


class Sense(NamedTuple):
    lemma: str
    pos: str
    example: str
    """With the word between asterisks."""
    substitutes: str
    """Plain words, best first, parted by commas."""
    replace: str
    """ "yes" if the first substitute is plainer than the word and safe in its place."""
    source: str
    target: str
    """Ends with "?" if it is only a default, and the real one follows the noun that the word applies to."""


class Choice(NamedTuple):
    """A word's senses, the likeliest here first."""

    senses: list[Sense]
    shares: list[float]
    """The probability of each, given that it is one of them."""
    similarities: list[float]
    """The cosine between the word here and in each sense's example."""
    same_frame: list[bool]
    """Whether the example has the same construction."""
    vector: np.ndarray
    """The word's unit vector here."""


def read_senses() -> list[Sense]:
    return [Sense(**row) for row in read_tsv(*TABLES)]


def examples_hash(senses: list[Sense]) -> str:
    return hashlib.sha256("\n".join(sense.example for sense in senses).encode()).hexdigest()


def raw_vector(sentence: Sentence, index: int) -> np.ndarray:
    return np.concatenate([sentence.context[index], sentence.substitute[index]])


def frame_of(sentence: Sentence, index: int) -> str:
    """What a word governs, which a substitute must be able to govern too: "object", "of", "object into", ""."""
    relations = {sentence.relations[child]: child for child in reversed(sentence.children[index]) if child > index}
    is_passive = sentence.tags[index] == "VBN" and (
        sentence.child(index, "auxpass", "agent") is not None or sentence.child(index, "aux") is None
    )
    parts = ["object"] * (is_passive or "dobj" in relations) + ["clause"] * bool({"ccomp", "xcomp"} & relations.keys())
    following = relations.get("prt", relations.get("prep"))
    if following is not None and (following == index + 1 or sentence.pos[index] == "VERB"):
        parts.append(sentence.lower[following])
    return " ".join(parts)


def clues_of(sentence: Sentence, index: int) -> set[str]:
    """The lemma before the word (<), the one after it (>), and each that is one arc away (+)."""
    linked = (at for at in (*sentence.children[index], sentence.heads[index]) if at >= 0)
    clues = {f"+{sentence.lemmas[at]}" for at in linked if sentence.relations[at] not in ("aux", "det", "punct")}
    beside = (("<", index - 1), (">", index + 1))
    return clues | {f"{kind}{sentence.lemmas[at]}" for kind, at in beside if 0 <= at < len(sentence)}


class Senses:
    def __init__(self, model: Model) -> None:
        self._senses = read_senses()
        fitted = model.fitted(VECTORS)
        if str(fitted["examples"]) != examples_hash(self._senses):
            raise ModelError("the sense table's examples have changed; run `python -m training.heads senses`")
        self._mean, self._projection, self._vectors = fitted["mean"], fitted["projection"], fitted["vectors"]
        self._frames = fitted["frames"].tolist()
        self._clues = unpacked_lines(fitted["clues"])
        self._rows = defaultdict(list)
        for row, sense in enumerate(self._senses):
            self._rows[sense.lemma, sense.pos].append(row)

    def knows(self, lemmas: dict[str, str]) -> bool:
        """Whether the table has any of these lemmas, given by part of speech."""
        return any((lemma, pos) in self._rows for pos, lemma in lemmas.items())

    def closest(self, sentence: Sentence, index: int) -> Choice | None:
        """None for a word that the table lacks."""
        rows = self._rows.get((sentence.lemmas[index], sentence.pos[index]))
        if sentence.tags[index] in ("VBN", "VBG") and sentence.relations[index] in ("amod", "acomp"):
            rows = self._rows.get((sentence.lower[index], "ADJ"), rows)
        if not rows:
            return None
        vector = (raw_vector(sentence, index) - self._mean) @ self._projection
        vector /= np.sqrt(vector @ vector)
        similarities = self._vectors[rows] @ vector / 127
        frame = frame_of(sentence, index)
        same_frame = [self._frames[row] == frame for row in rows]
        if len(rows) == 1:
            return Choice([self._senses[rows[0]]], [1.0], similarities.tolist(), same_frame, vector)
        here = clues_of(sentence, index)
        logits = [
            SAME_FRAME * same
            + LOG_RANK * math.log(rank)  # the table lists a word's commonest senses first
            + sum(SHARED_CLUE[clue[0]] for clue in self._clues[row].split() if clue in here)
            for rank, (row, same) in enumerate(zip(rows, same_frame, strict=True), 1)
        ]
        weights = np.exp(SIMILARITY * similarities + logits)
        order = (-weights).argsort(kind="stable")
        return Choice(
            [self._senses[rows[at]] for at in order.tolist()],
            (weights[order] / weights.sum()).tolist(),
            similarities[order].tolist(),
            [same_frame[at] for at in order.tolist()],
            vector,
        )
