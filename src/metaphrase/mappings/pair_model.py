"""The pair model at run time: a label (Eq. 6) and a source concept (Eqs. 4, 11) from one shared layer."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from metaphrase.mappings.concepts import (
    ADJECTIVE_NOUN,
    CANDIDATES,
    RELATIONS,
    SUBJECT_VERB,
    SUPERSENSES,
    VERB_OBJECT,
    associations,
    candidates,
    concept,
    wordnet_word,
)
from metaphrase.model.scoring import sigmoid
from metaphrase.model.sentence import Sentence
from metaphrase.text.forms import inflect


def template(word: str, noun: str, relation: str) -> tuple[list[str], int, int]:
    """A short sentence around a pair of lemmas, and where the word and the noun stand in it."""
    if relation == ADJECTIVE_NOUN:
        return ["It", "was", "the", word, noun, "."], 3, 4
    verb = inflect(word, "VBD") or word
    return (["They", verb, "the", noun, "."], 1, 3) if relation == VERB_OBJECT else (["The", noun, verb, "."], 2, 1)


@lru_cache(maxsize=20_000)
def _wordnet_view(lemma: str, relation: str | None) -> np.ndarray:
    # A verb or adjective is described by the nouns that it usually has.
    usual = associations(lemma, relation) if relation else [lemma]
    nouns = [found for noun in usual if (found := wordnet_word(noun, "NOUN"))]
    view = np.zeros(SUPERSENSES + 2 + len(RELATIONS), np.float32)
    for found in nouns:
        view[found.supersense] += 1 / len(nouns)
        view[SUPERSENSES] += (found.physical / 4.5 - 1) / len(nouns)
    if relation:
        view[SUPERSENSES + 2 + RELATIONS.index(relation)] = 1
    return view


def inputs(words: Sequence[tuple[Sentence, int, str, str | None]]) -> np.ndarray:
    """The frozen network's view (Eq. 3) and WordNet's of each (sentence, index, lemma, relation).

    The sentences were read together. The relation is None for a pair's noun.
    """
    outputs, rows = words[0][0].outputs, [sentence.row + index for sentence, index, _, _ in words]
    views = np.array([_wordnet_view(*word[2:]) for word in words])
    views[:, SUPERSENSES + 1] = sigmoid(outputs["figurative"][rows, 0])
    return np.hstack([outputs["context"][rows], outputs["features"][rows], views])


class PairModel:
    def __init__(self, arrays: dict[str, np.ndarray]) -> None:
        self._shared, self._label, self._source = (
            arrays[name].astype(np.float32) for name in ("shared", "label", "source")
        )
        self._rows = {concept: row for row, concept in enumerate(arrays["concepts"].tolist())}
        self._options = lru_cache(maxsize=50_000)(self._find_options)

    def score(self, pair: np.ndarray) -> float:
        """The probability that a pair is metaphorical, from the inputs of its word and its noun."""
        source, target = np.tanh(_linear(self._shared, pair))
        return float(sigmoid(_linear(self._label, np.concatenate([source, target, source * target])[None])[0, 0]))

    def source_concepts(self, words: Sequence[tuple[Sentence, int, str | None]]) -> list[str | None]:
        """A noun's own concept, and for a verb or adjective in a relation the likeliest of its nouns' (Eq. 11)."""
        found: list[str | None] = []
        unsure = {}
        for sentence, index, relation in words:
            lemma, relation, options = self._options(
                sentence.lemmas[index], sentence.lower[index], sentence.pos[index], relation
            )
            if len(options) > 1:
                unsure[len(found)] = (sentence, index, lemma, relation), options
            found.append(options[0] if options else None)
        if unsure:
            hidden = np.tanh(_linear(self._shared, inputs([word for word, _ in unsure.values()])))
            rows = np.array(
                [[self._rows[each] for each in (own * CANDIDATES)[:CANDIDATES]] for _, own in unsure.values()]
            )
            logits = np.einsum("woi,wi->wo", self._source[rows, :-1], hidden) + self._source[rows, -1]
            for (at, (_, own)), best in zip(unsure.items(), logits.argmax(1).tolist(), strict=True):
                found[at] = own[best % len(own)]
        return found

    def _find_options(self, lemma: str, word: str, pos: str, relation: str | None) -> tuple[str, str | None, list[str]]:
        """If the head has learnt none of a word's concepts, its commonest association's is the only option."""
        if pos not in ("ADJ", "VERB"):
            own = concept(lemma) if pos in ("NOUN", "PROPN") else None
            return lemma, None, [own] if own else []
        relation = relation or (SUBJECT_VERB if pos == "VERB" else ADJECTIVE_NOUN)
        lemma = word if pos == "VERB" and relation == ADJECTIVE_NOUN and candidates(word, relation) else lemma
        every = candidates(lemma, relation)
        return lemma, relation, [each for each in every if each in self._rows] or list(every[:1])


def _linear(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The last column is the bias. Unlike a BLAS product, einsum sums in one order whatever the batch."""
    return np.einsum("oi,ni->no", weights[:, :-1], rows) + weights[:, -1]
