"""How likely an edit is to keep the grammar and the meaning: one logistic model for words, idioms and glosses."""

import math
from collections.abc import Mapping
from operator import mul

from metaphrase.model.figure import Figure, Sense

INPUTS = (
    *("constant", "sense", "wording", "noticed", "known construction", "known preposition", "uses", "unseen"),
    *("gloss", "second wording", "length", "phrase", "verb", "noun", "adjective", "modified", "slots", "record"),
)


def _logit(chance: float) -> float:
    chance = min(max(chance, 0.01), 0.995)
    return math.log(chance / (1 - chance))


def inputs(figure: Figure, sense: Sense, choice: int | None, records: Mapping[str, float]) -> tuple[float, ...]:
    """`choice` numbers the wording, and is None for a gloss. `records` holds how each wording fared before judges."""
    is_gloss = choice is None
    wording = "" if choice is None else sense.wordings[choice]
    return (
        1,
        _logit(figure.score),
        _logit(figure.share),
        _logit(figure.score if figure.worn else figure.noticed),
        is_gloss or figure.has_known_construction,
        is_gloss or figure.has_known_preposition,
        math.log1p(figure.uses),
        figure.uses == 0,
        is_gloss,
        bool(choice),
        math.log1p(wording.count(" ")),
        figure.is_phrase,
        sense.kind in ("verb", "phrasal"),
        sense.kind == "noun",
        sense.kind == "adjective",
        figure.is_modified or figure.is_bent,
        bool(figure.slots) or figure.is_split,
        records.get(record_key(sense, wording), 0),
    )


def record_key(sense: Sense, wording: str) -> str:
    return f"{sense.idiom}|{wording}"


class Confidence:
    def __init__(self, weights: Mapping[str, float], records: Mapping[str, float]) -> None:
        self._weights, self._records = [weights[name] for name in INPUTS], records

    def __call__(self, figure: Figure, sense: Sense, choice: int | None) -> float:
        if figure.is_own:  # users vouch for their own wordings
            return round(figure.score * figure.share, 3)
        logit = sum(map(mul, self._weights, inputs(figure, sense, choice, self._records)))
        return round(1 / (1 + math.exp(-logit)), 3)
