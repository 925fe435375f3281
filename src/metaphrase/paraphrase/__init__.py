"""Replace metaphors with plain words. No ranker is loaded yet, so every word is left."""

from typing import NamedTuple

from metaphrase.model import Model
from metaphrase.records import Alternative, Edit
from metaphrase.senses import Choice
from metaphrase.sentence import Sentence


class Paraphrase(NamedTuple):
    text: str | None = None
    alternatives: tuple[Alternative, ...] = ()
    edits: tuple[Edit, ...] = ()


class Paraphraser:
    def __init__(self, model: Model, min_confidence: float) -> None:
        pass

    def paraphrase(
        self, sentence: Sentence, senses: dict[int, Choice | None], replaceable: list[int]
    ) -> dict[int, Paraphrase]:
        return dict.fromkeys(senses, Paraphrase())
