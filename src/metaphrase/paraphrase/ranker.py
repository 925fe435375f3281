"""Which candidate fits a word's context best, and how likely it is to keep the grammar and the meaning."""

import numpy as np

from metaphrase.model.folder import DATA, Model
from metaphrase.model.perceptron import Perceptron
from metaphrase.model.scoring import sigmoid, softmax
from metaphrase.model.sentence import Sentence
from metaphrase.paraphrase.lexicon import Candidates
from metaphrase.precedents import Precedents
from metaphrase.senses import Choice, frame_of

WEIGHTS = DATA / "fitted" / "ranker.npz"
POS = ("NOUN", "VERB", "ADJ", "ADV")
PEOPLES_SAY = 0.3
"""How far the ranker, which learnt what people would write, decides between substitutes that are about as safe."""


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


def safety_features(
    sentence: Sentence, index: int, choice: Choice | None, features: np.ndarray, shares: np.ndarray
) -> np.ndarray:
    """The candidates' features, their shares of the ranker's probability, and what bears on any replacement here."""
    after = sentence.tags[index + 1] if index + 1 < len(sentence) else ""
    senses = zip(choice.senses, choice.shares, strict=True) if choice else ()
    context = [
        sentence.scores[index],
        sentence.novelty[index],
        sentence.usage[index] / 4,
        min(len(sentence), 30) / 15,
        choice is not None,
        choice.same_frame[0] if choice else 0,
        choice.shares[0] if choice else 0,
        sum(share for sense, share in senses if sense.replace == "yes"),
        sentence.child(index, "compound") is not None,
        sentence.child(index, "amod", "advmod") is not None,
        after in ("IN", "TO"),
        *(sentence.pos[index] == pos for pos in POS),
    ]
    extra = np.empty((len(shares), 2 + len(context)), np.float32)
    extra[:, 0], extra[:, 1], extra[:, 2:] = shares, np.log(shares + 1e-4) / 4, context
    return np.concatenate([features, extra], axis=1)


class Ranker:
    def __init__(self, model: Model) -> None:
        arrays = model.fitted(WEIGHTS)
        self._fit, self._safety = Perceptron.named("fit", arrays), Perceptron.named("safety", arrays)
        self._precedents = Precedents(arrays)

    def rate(
        self, sentence: Sentence, index: int, candidates: Candidates, choice: Choice | None
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each candidate, its merit, which orders them, and the probability that it is safe."""
        features = candidate_features(sentence, index, candidates, choice)
        shares = softmax(self._fit(features))
        precedents = self._precedents.features(candidates.word, len(shares), choice.vector if choice else None)
        inputs = np.concatenate([safety_features(sentence, index, choice, features, shares), precedents], axis=1)
        safety = sigmoid(self._safety(inputs))
        return safety * shares**PEOPLES_SAY, safety
