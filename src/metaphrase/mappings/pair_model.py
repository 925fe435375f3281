"""The pair model at run time: a label (Eq. 6) and a source concept (Eqs. 4, 11) from one shared layer."""

from collections.abc import Sequence

import numpy as np

from metaphrase.mappings.tables import ADJECTIVE_NOUN, RELATIONS, SUPERSENSES, VERB_OBJECT, associations, entry
from metaphrase.model.folder import DATA
from metaphrase.model.scoring import sigmoid
from metaphrase.model.sentence import Sentence
from metaphrase.text.forms import inflect

WEIGHTS = DATA / "fitted" / "pairs.npz"


def template(word: str, noun: str, relation: str) -> tuple[list[str], int, int]:
    """A short sentence around a pair of lemmas, and where the word and the noun stand in it."""
    if relation == ADJECTIVE_NOUN:
        return ["It", "was", "the", word, noun, "."], 3, 4
    verb = inflect(word, "VBD") or word
    return (["They", verb, "the", noun, "."], 1, 3) if relation == VERB_OBJECT else (["The", noun, verb, "."], 2, 1)


def inputs(sentence: Sentence, index: int, lemma: str, relation: str | None) -> np.ndarray:
    """The frozen network's view of a word (Eq. 3) and WordNet's. `relation` is None for the noun."""
    # A verb or adjective is described by the nouns that it usually has.
    nouns = [
        found for noun in (associations(lemma, relation) if relation else [lemma]) if (found := entry(noun, "NOUN"))
    ]
    lexical = np.zeros(SUPERSENSES + 2 + len(RELATIONS), np.float32)
    for found in nouns:
        lexical[found.supersense] += 1 / len(nouns)
        lexical[SUPERSENSES] += (found.physical / 4.5 - 1) / len(nouns)
    lexical[SUPERSENSES + 1] = sentence.scores[index]
    if relation:
        lexical[SUPERSENSES + 2 + RELATIONS.index(relation)] = 1
    return np.concatenate([sentence.context[index], sentence.features[index], lexical])


class PairModel:
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self._shared, self._label, self._source = (
            arrays[name].astype(np.float32) for name in ("shared", "label", "source")
        )
        self._rows = {concept: row for row, concept in enumerate(arrays["concepts"].tolist())}

    def score(self, word: np.ndarray, noun: np.ndarray) -> float:
        """The probability that the pair is metaphorical."""
        source, target = self._hidden(word), self._hidden(noun)
        return float(sigmoid(_linear(self._label, np.concatenate([source, target, source * target]))[0]))

    def source_concept(self, word: np.ndarray, candidates: Sequence[str]) -> str | None:
        """Eq. 11. If the head has learnt none of the candidates, the commonest association's concept wins."""
        known = [concept for concept in candidates if concept in self._rows]
        if len(known) < 2:
            return next(iter(known or candidates), None)
        return known[_linear(self._source[[self._rows[concept] for concept in known]], self._hidden(word)).argmax()]

    def _hidden(self, vector: np.ndarray) -> np.ndarray:
        return np.tanh(_linear(self._shared, vector))


def _linear(weights: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """The last column is the bias. Unlike a BLAS product, einsum sums in one order whatever the thread count."""
    return np.einsum("oi,i->o", weights[:, :-1], vector) + weights[:, -1]
