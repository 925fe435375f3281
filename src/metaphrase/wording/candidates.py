"""Each word's candidate substitutes (Eq. 12), with all that is known about them out of context."""

from functools import lru_cache

import numpy as np

from metaphrase.model.folder import unpacked_lines

EVIDENCE = ("synonym", "hypernym", "similar", "cosine", "ensemble", "table", "munch", "crowd")
"""A byte for each candidate of each word: shares of 255, except the last two, which count people's answers."""
TRAITS = ("frequency", "concreteness", "metaphoricity", "munch_rows", "crowd_rows")
"""For each word. The last two count the sentences in which people gave substitutes for it."""


class Substitutes:
    """Words are numbered by their place in `keys`, which are of the form "sharply increase/VERB"."""

    def __init__(self, table: dict[str, np.ndarray], vectors: dict[str, np.ndarray]) -> None:
        self.keys = unpacked_lines(table["keys"])
        self.numbers = dict(zip(self.keys, range(len(self.keys)), strict=True))
        self.traits = table["traits"].astype(np.float32)
        self.offsets, self.candidates, self.evidence = table["offsets"], table["candidates"], table["evidence"]
        self.cues = {cue: row for row, cue in enumerate(table["cues"].tolist())}
        self.cue_fit = np.vstack([table["cue_fit"], np.zeros_like(table["cue_fit"][:1])])
        """Four times the log of how much more often than its part of speech each word occurs with each cue, such as
        "NOUN plural". The last row, of zeros, is for an unknown cue."""
        rows = {lemma: row for row, lemma in enumerate(unpacked_lines(vectors["lemmas"]))}
        self.phrases = [key.rpartition("/")[0] for key in self.keys]
        self.vector_rows = np.array([rows.get(phrase.rpartition(" ")[2], -1) for phrase in self.phrases])
        """The row of each phrase's last word in the substitution head's table, or -1."""
        self.is_phrase = np.array([" " in phrase for phrase in self.phrases])
        self.codes, self.scales, self.biases = vectors["codes"], vectors["scales"], vectors["biases"]
        self.listed = lru_cache(maxsize=None)(self._listed)

    def number(self, lemma: str, pos: str) -> int | None:
        """None for a word without candidates."""
        number = self.numbers.get(f"{lemma}/{pos}")
        return None if number is None or self.offsets[number] == self.offsets[number + 1] else number

    def _listed(self, word: int, synonyms: str) -> np.ndarray:
        """For each of a word's candidates, the inverse of its rank among a sense's synonyms."""
        ranks = {phrase: 1 / rank for rank, phrase in enumerate(synonyms.split(";"), 1)}
        own = self.candidates[self.offsets[word] : self.offsets[word + 1]].tolist()
        return np.array([ranks.get(self.phrases[number], 0) for number in own], np.float32)
