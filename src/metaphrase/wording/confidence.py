"""How likely an edit is to keep the grammar and the meaning: one logistic model for words, idioms and glosses."""

import math
from collections.abc import Mapping

from metaphrase.files.shipped import SortedTable
from metaphrase.model.figure import Figure, Sense
from metaphrase.text.tags import POS_OF_TAG

NEAR = 3
"""Another figure within this many tokens may carry the image on, so that the plain wording jars."""

_FOLLOWING = {"NOUN": "noun", "ADJ": "noun", "PROPN": "noun", "DET": "object", "PRON": "object"}


def _logit(chance: float) -> float:
    chance = min(max(chance, 0.01), 0.995)
    return math.log(chance / (1 - chance))


def inputs(figure: Figure, sense: Sense, choice: int | None) -> dict[str, float]:
    """What bears on an edit. `choice` numbers the sense's wording, and is None for a gloss."""
    sentence, first, after, is_gloss = figure.sentence, figure.first, figure.last + 1, choice is None
    following = sentence.tags[after] if after < len(sentence) else "."
    nearby = sentence.noticed[max(0, first - NEAR) : first] + sentence.noticed[after : after + NEAR]
    return {
        "constant": 1,
        "sense": _logit(figure.score),
        "wording": _logit(figure.share),
        "noticed": _logit(figure.score if figure.worn else figure.noticed),
        "metaphor": float(sentence.outputs["figurative"][sentence.row + figure.lead, 0]) / 3,
        "similarity": 5 * figure.similarity,
        "uses": math.log1p(figure.uses),
        "unseen": figure.uses == 0,
        "known construction": is_gloss or figure.has_known_construction,
        "known preposition": is_gloss or figure.has_known_preposition,
        "gloss": is_gloss,
        "second wording": bool(choice),
        "length": 0 if choice is None else math.log1p(sense.wordings[choice].count(" ")),
        "phrase": figure.is_phrase,
        "verb": sense.kind in ("verb", "phrasal"),
        "noun": sense.kind == "noun",
        "adjective": sense.kind == "adjective",
        "adverb": sense.kind == "adverb",
        "departs from its pattern": figure.is_modified or figure.is_bent,
        "has slots": bool(figure.slots) or figure.is_split,
        "has a modifier": sentence.child(figure.lead, "amod", "advmod") is not None,
        "before an infinitive": following == "TO",
        "before a preposition": following == "IN",
        "before a stop": following in (".", ",", ":"),
        "before a simile": "like" in sentence.lower[after : after + NEAR],
        "figure nearby": max(nearby, default=-8) / 4,
        "sentence length": math.log(len(sentence)),
    }


def record_keys(figure: Figure, sense: Sense, choice: int | None) -> tuple[str, str]:
    """The keys of how a wording fared before the judges: anywhere, and before this kind of word."""
    sentence, after = figure.sentence, figure.last + 1
    tag = sentence.tags[after] if after < len(sentence) else "."
    following = sentence.lower[after] if tag in ("IN", "TO") else _FOLLOWING.get(POS_OF_TAG[tag], "other")
    key = f"{sense.idiom}|{sense.meaning if choice is None else sense.wordings[choice]}"
    return key, f"{key}|{following}"


class Confidence:
    def __init__(self, weights: Mapping[str, float], records: SortedTable) -> None:
        """`records` holds, for each key, what its verdicts add to the logit."""
        self._weights, self._records = weights, records

    def __call__(self, figure: Figure, sense: Sense, choice: int | None) -> float:
        if figure.is_own:  # users vouch for their own wordings
            return round(figure.score * figure.share, 3)
        logit = sum(self._weights[name] * value for name, value in inputs(figure, sense, choice).items())
        logit += sum(float(cell) for key in record_keys(figure, sense, choice) for cell in self._records.find(key))
        return round(1 / (1 + math.exp(-logit)), 3)
