"""Each word's candidate substitutes (Eq. 12), with all that is known about them out of context."""

from functools import lru_cache

import numpy as np

from metaphrase.model.folder import DATA, Model, unpacked_lines
from metaphrase.senses import Choice, Sense

LEXICON = DATA / "substitutes.npz"
VECTORS = DATA / "fitted" / "substitutes.npz"

EVIDENCE = ("synonym", "hypernym", "similar", "cosine", "ensemble", "table", "munch", "crowd")
"""A byte for each candidate of each word: shares of 255, except the last two, which count people's answers."""
TRAITS = ("frequency", "concreteness", "metaphoricity", "munch_rows", "crowd_rows")
"""For each word. The last two count the sentences in which people gave substitutes for it."""
_VOUCHING = [EVIDENCE.index(kind) for kind in ("synonym", "hypernym", "similar", "table", "munch")]
_COMMON = 0.15
"""The frequency of a word that occurs some twenty times in a million."""


class Lexicon:
    """Words are numbered by their place in `keys`, which are of the form "sharply increase/VERB"."""

    def __init__(self, model: Model) -> None:
        with np.load(LEXICON) as file:
            arrays = dict(file)
        self.keys: list[str] = unpacked_lines(arrays["keys"])
        self._numbers = {key: number for number, key in enumerate(self.keys)}
        self.traits = arrays["traits"].astype(np.float32)
        self._offsets, self._candidates, self._evidence = arrays["offsets"], arrays["candidates"], arrays["evidence"]
        self._cues = {cue: row for row, cue in enumerate(arrays["cues"].tolist())}
        self._cue_fit = arrays["cue_fit"]
        fitted = model.fitted(VECTORS)
        rows = {lemma: row for row, lemma in enumerate(unpacked_lines(fitted["lemmas"]))}
        self._vector_rows, self._codes, self._scales = rows, fitted["codes"], fitted["scales"]
        self._biases = fitted["biases"]
        self.candidates = lru_cache(maxsize=2_048)(self._look_up)

    def _look_up(self, lemma: str, pos: str) -> "Candidates | None":
        number = self._numbers.get(f"{lemma}/{pos}")
        if number is None or self._offsets[number] == self._offsets[number + 1]:
            return None
        span = slice(*self._offsets[number : number + 2])
        return Candidates(self, number, self._candidates[span], self._evidence[span])

    def vectors(self, phrases: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The substitution head's vector and bias for each phrase's last word, and whether it has them."""
        rows = np.array([self._vector_rows.get(phrase.rpartition(" ")[2], -1) for phrase in phrases])
        known = rows >= 0
        return (
            self._codes[rows] * (self._scales[rows] * known)[:, None],
            np.where(known, self._biases[rows], -50),
            known,
        )

    def cue_fit(self, cue: str, numbers: np.ndarray) -> np.ndarray:
        """The log of how much more often than its part of speech each word occurs with a cue, such as "NOUN plural"."""
        row = self._cues.get(cue)
        return np.zeros(len(numbers), np.float32) if row is None else self._cue_fit[row, numbers] / np.float32(4)


class Candidates:
    def __init__(self, lexicon: Lexicon, word: int, numbers: np.ndarray, evidence: np.ndarray) -> None:
        self.lexicon, self.word, self.numbers, self.evidence = lexicon, word, numbers, evidence
        self.phrases = [lexicon.keys[number].rpartition("/")[0] for number in numbers.tolist()]
        self.vectors, self.biases, has_vector = lexicon.vectors(self.phrases)
        own, theirs = lexicon.traits[word], lexicon.traits[numbers]
        self.static = np.column_stack(
            [
                np.sqrt(evidence[:, :6] / 255),
                theirs[:, :3],
                np.broadcast_to(own[:3], (len(numbers), 3)),
                has_vector,
                [" " in phrase for phrase in self.phrases],
            ]
        ).astype(np.float32)
        self.answers = answer_shares(evidence[:, 6:], own[3:])
        is_common = (theirs[:, 0] > own[0]) | (theirs[:, 0] > _COMMON)
        self._plainer = evidence[:, _VOUCHING].any(1) & is_common & (theirs[:, 2] < own[2])
        self._listed: dict[Sense, np.ndarray] = {}

    def listed(self, sense: Sense) -> np.ndarray:
        """For each candidate: the inverse of its rank in the sense's substitutes, whether it is the first, whether
        it is among them in a sense that may be replaced, and whether both hold."""
        if sense not in self._listed:
            ranks = {phrase: rank for rank, phrase in enumerate(sense.substitutes.split(","), 1)}
            inverse = np.array([1 / ranks.get(phrase, np.inf) for phrase in self.phrases], np.float32)
            safe = sense.replace == "yes"
            self._listed[sense] = np.column_stack([inverse, inverse == 1, (inverse > 0) & safe, (inverse == 1) & safe])
        return self._listed[sense]

    def are_plainer(self, choice: Choice | None) -> np.ndarray:
        """Whether each candidate says the same in a plainer word. Fitting the context is not enough: antonyms do."""
        return self._plainer | (self.listed(choice.senses[0])[:, 2] > 0) if choice else self._plainer


def answer_shares(answers: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """How often people gave each candidate for the word, shrunk towards zero where they were seldom asked."""
    return np.sqrt(answers / (rows + 1)).astype(np.float32)
