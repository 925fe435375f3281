"""Rank the single words that could stand for a metaphor (MetaPro 3.2.2), for a whole batch at once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from metaphrase.model import syntax
from metaphrase.model.figure import Sense
from metaphrase.model.perceptron import Perceptron
from metaphrase.model.pooling import ranges
from metaphrase.model.scoring import softmax_within
from metaphrase.model.sentence import Sentence
from metaphrase.records import Alternative
from metaphrase.text.forms import inflect
from metaphrase.wording.candidates import Substitutes

ALTERNATIVES = 10
POS = ("NOUN", "VERB", "ADJ", "ADV")

# Records are frozen, and a text repeats the same few words and scores, so equal ones are shared.
_alternative = lru_cache(maxsize=100_000)(Alternative)


class Asked(NamedTuple):
    """A word that has candidates."""

    sentence: Sentence
    position: int
    number: int
    tag: str
    """The candidates are inflected to this."""
    synonyms: str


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
    later = {sentence.relations[child]: child for child in reversed(sentence.children[index]) if child > index}
    parts = ["object"] * ("dobj" in later or syntax.is_passive(sentence, (), index))
    parts += ["clause"] * ("ccomp" in later or "xcomp" in later)
    following = later.get("prt", later.get("prep"))
    if following is not None and (following == index + 1 or pos == "VERB"):
        parts.append(sentence.lower[following])
    return f"{pos} governs {' '.join(parts)}", f"{pos} {form}"


def ask(table: Substitutes, sentence: Sentence, index: int, sense: Sense | None) -> Asked | None:
    tag, synonyms = sentence.tags[index], sense.synonyms if sense else ""
    # The lexicon may know a participle as an adjective.
    is_adjective = tag in ("VBN", "VBG") and sense is not None and sense.kind == "adjective"
    if is_adjective and (number := table.number(sentence.lower[index], "ADJ")) is not None:
        return Asked(sentence, index, number, "JJ", synonyms)
    number = table.number(sentence.lemmas[index], sentence.pos[index])
    return None if number is None else Asked(sentence, index, number, tag, synonyms)


def features_of(table: Substitutes, asked: Sequence[Asked]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A row for each candidate of each word in turn, their numbers, and how many each word has.

    The last two columns are how often people gave the candidate for the word, shrunk where they were seldom asked.
    """
    words = np.array([each.number for each in asked])
    sizes = table.offsets[words + 1] - table.offsets[words]
    places, owner = ranges(table.offsets[words], sizes), np.repeat(np.arange(len(asked)), sizes)
    numbers, evidence = table.candidates[places], table.evidence[places].astype(np.float32)
    rows = table.vector_rows[numbers]
    here = asked[0].sentence.outputs["substitute"][[each.sentence.row + each.position for each in asked]]
    logits = np.einsum("ij,ij->i", table.codes[rows].astype(np.float32), here[owner]) * table.scales[rows]
    logits = np.where(rows >= 0, logits + table.biases[rows], -50)
    best = np.maximum.reduceat(logits, sizes.cumsum() - sizes)[owner]
    listed = np.concatenate([table.listed(each.number, each.synonyms) for each in asked])
    cues = np.array([[table.cues.get(cue, -1) for cue in cues_of(*each[:2])] for each in asked])[owner]
    own = table.traits[words][owner]
    columns = [
        np.maximum(logits - best, -12) / 4,
        np.sqrt(softmax_within(logits, sizes)),
        listed,
        listed == 1,
        table.cue_fit[cues, numbers[:, None]] / np.float32(4),
        np.sqrt(evidence[:, :6] / 255),
        table.traits[numbers, :3],
        own[:, :3],
        rows >= 0,
        table.is_phrase[numbers],
        np.sqrt(evidence[:, 6:] / (own[:, 3:] + 1)),
    ]
    return np.column_stack(columns).astype(np.float32, copy=False), numbers, sizes


@lru_cache(maxsize=100_000)
def surface(phrase: str, tag: str) -> str | None:
    """A substitute in a tag's form (Eq. 15), or None if it has no such form."""
    modifier, _, lemma = phrase.rpartition(" ")
    # Only a phrase of a modifier and its word can be inflected: "sharply increase", not "go back".
    if modifier and ((tag[0] == "V" and not modifier.endswith("ly")) or (tag[-1] in "RS" and tag != "NNS")):
        return None
    form = inflect(lemma, tag)
    return form and f"{modifier} {form}".lstrip()


class Ranker:
    def __init__(self, table: Substitutes, model: Perceptron) -> None:
        self._table, self._model = table, model

    def alternatives(self, words: Sequence[tuple[Sentence, int, Sense | None]]) -> list[tuple[Alternative, ...]]:
        """For words of sentences that were read together. A score is the share of people who would choose the word."""
        each_asked = [ask(self._table, *word) for word in words]
        if not (asked := list(filter(None, each_asked))):
            return [()] * len(words)
        features, numbers, sizes = features_of(self._table, asked)
        shares = softmax_within(self._model(features)[:, 0].astype(float), sizes)
        order = np.lexsort((-shares, np.repeat(np.arange(len(sizes)), sizes)))
        ranked, scores, ends = numbers[order].tolist(), shares[order].round(2).tolist(), sizes.cumsum().tolist()
        found = (
            self._best(each, ranked[start:end], scores[start:end])
            for each, start, end in zip(asked, [0, *ends], ends, strict=False)
        )
        return [next(found) if each else () for each in each_asked]

    def _best(self, asked: Asked, numbers: list[int], scores: list[float]) -> tuple[Alternative, ...]:
        sentence, index, _, tag, _ = asked
        forms: dict[str, float] = {}
        phrases, own = self._table.phrases, sentence.lower[index]
        for number, score in zip(numbers, scores, strict=True):
            if (form := surface(phrases[number], tag)) and form != own and form not in forms:
                forms[form] = score
                if len(forms) == ALTERNATIVES:
                    break
        cased = forms if sentence.words[index] == own else [sentence.cased(index, form) for form in forms]
        return tuple(map(_alternative, cased, forms.values()))
