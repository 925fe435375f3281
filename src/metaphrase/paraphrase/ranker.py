"""Which candidate fits a word's context best, and how likely it is to keep the grammar and the meaning."""

from typing import NamedTuple

import numpy as np

from metaphrase.model import DATA, Model
from metaphrase.paraphrase.lexicon import Candidates
from metaphrase.paraphrase.precedents import Precedents
from metaphrase.scoring import sigmoid
from metaphrase.senses import Choice, frame_of
from metaphrase.sentence import Sentence

WEIGHTS = DATA / "fitted" / "ranker.npz"
POS = ("NOUN", "VERB", "ADJ", "ADV")


class Layers(NamedTuple):
    """A perceptron with one hidden layer."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return np.tanh(features @ self.hidden + self.hidden_bias) @ self.output + self.output_bias


def cues_of(sentence: Sentence, index: int) -> tuple[str, str]:
    """What the word governs, and the form that it stands in. A substitute must be usual with both."""
    pos = sentence.pos[index]
    if pos == "NOUN":
        determiner = sentence.child(index, "det", "poss")
        article = "bare" if determiner is None else "a" if sentence.lower[determiner] in ("a", "an") else "the"
        form = "plural" if sentence.tags[index] == "NNS" else article
    elif pos == "VERB":
        form = {"VBN": "participle", "VBG": "ing"}.get(sentence.tags[index], "finite")
    else:
        head = sentence.heads[index]
        form = "before" if head > index and sentence.pos[head] != "VERB" else "apart"
    return f"{pos} governs {frame_of(sentence, index)}", f"{pos} {form}"


def candidate_features(sentence: Sentence, index: int, candidates: Candidates, choice: Choice | None) -> np.ndarray:
    """One row for each candidate. The last two columns are people's answers."""
    count = len(candidates.phrases)
    features = np.zeros((count, 9 + candidates.static.shape[1] + 2), np.float32)
    logits = candidates.vectors @ sentence.substitute[index] + candidates.biases
    features[:, 0] = np.maximum(logits - logits.max(), -12) / 4
    features[:, 1] = np.sqrt(softmax(logits))
    if choice:
        for sense, share in zip(choice.senses, choice.shares, strict=True):
            if share > 0.01:
                features[:, 2:6] += share * candidates.listed(sense)
        features[:, 6] = choice.similarities[0]
    for column, cue in enumerate(cues_of(sentence, index), 7):
        features[:, column] = candidates.lexicon.cue_fit(cue, candidates.numbers)
    features[:, 9:-2] = candidates.static
    features[:, -2:] = candidates.answers
    return features


def context_features(sentence: Sentence, index: int, choice: Choice | None, share: float) -> list[float]:
    """What bears on any replacement of this word. `share` is the ranker's probability for the candidate."""
    after = sentence.tags[index + 1] if index + 1 < len(sentence) else ""
    return [
        share,
        sentence.scores[index],
        float(sentence.novelty[index]),
        float(sentence.usage[index]) / 4,
        choice is not None,
        choice.same_frame[0] if choice else 0,
        choice.shares[0] if choice else 0,
        sentence.child(index, "compound") is not None,
        sentence.child(index, "amod", "advmod") is not None,
        after in ("IN", "TO"),
        *(sentence.pos[index] == pos for pos in POS),
    ]


class Ranker:
    def __init__(self, model: Model) -> None:
        arrays = model.fitted(WEIGHTS)
        self._fit, self._safety = (
            Layers(*(arrays[f"{name}_{part}"] for part in Layers._fields)) for name in ("fit", "safety")
        )
        self.precedents = Precedents(*(arrays[f"precedents_{part}"] for part in Precedents._fields))

    def shares(self, features: np.ndarray) -> np.ndarray:
        return softmax(self._fit(features))

    def confidence(self, candidate: np.ndarray, context: list[float], precedents: list[float]) -> float:
        return float(sigmoid(self._safety(np.concatenate([candidate, context, precedents]))))


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max())
    return weights / weights.sum()
