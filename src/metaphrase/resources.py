"""The networks and tables that the steps work with. Each is read when first needed, and once in a process."""

import hashlib
import json
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np

from metaphrase.errors import ModelError
from metaphrase.files.shipped import DATA, SortedTable
from metaphrase.lexicon.entries import Arrays, Lexicon
from metaphrase.mappings.pair_model import PairModel
from metaphrase.model.folder import Model
from metaphrase.model.perceptron import Perceptron
from metaphrase.model.reader import Reader
from metaphrase.wording.alternatives import Ranker
from metaphrase.wording.candidates import Substitutes
from metaphrase.wording.confidence import Confidence

LEXICON = DATA / "lexicon"
SUBSTITUTES = DATA / "substitutes.npz"
FITTED = DATA / "fitted"
CONFIDENCE, RECORDS = FITTED / "confidence.json", SortedTable(FITTED / "records.tsv")


def lexicon_rows() -> bytes:
    """The rows of all the lexicon's files, without their headers."""
    content = (path.read_bytes().partition(b"\n")[2] for path in sorted(LEXICON.glob("*.tsv")))
    return b"".join(content).replace(b"\r\n", b"\n")


class Resources:
    def __init__(self) -> None:
        self.reader = Reader()

    def fitted(self, name: str) -> Arrays:
        return self.reader.shipped.fitted(FITTED / f"{name}.npz")

    @cached_property
    def lexicon(self) -> Lexicon:
        rows, arrays = lexicon_rows(), self.fitted("lexicon")
        if str(arrays.pop("rows")) != hashlib.sha256(rows).hexdigest():
            raise ModelError("the lexicon has changed; run `python -m training.lexicon.update`")
        return Lexicon(rows, arrays)

    @cached_property
    def choice(self) -> Perceptron:
        return Perceptron(**self.fitted("choice"))

    @cached_property
    def confidence(self) -> Confidence:
        return Confidence(json.loads(CONFIDENCE.read_bytes()), RECORDS)

    @cached_property
    def substitutes(self) -> Substitutes:
        with np.load(SUBSTITUTES) as table:
            return Substitutes(dict(table), self.fitted("substitutes"))

    @cached_property
    def ranker(self) -> Ranker:
        return Ranker(self.substitutes, Perceptron(**self.fitted("ranker")))

    @cached_property
    def pairs(self) -> PairModel:
        return PairModel(self.fitted("pairs"))


@cache
def shipped_resources() -> Resources:
    return Resources()


def reader_for(folder: str | Path | None) -> Reader:
    return shipped_resources().reader if folder is None else _reader_with(Model.open(Path(folder)))


@lru_cache(maxsize=2)
def _reader_with(model: Model) -> Reader:
    return shipped_resources().reader.with_scores_of(model)
