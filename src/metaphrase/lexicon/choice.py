"""The one decision: which sense a match has, if any, and whether a reader notices it (in place of rules R4 and R5)."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from metaphrase.lexicon.candidates import Candidate, candidates_of
from metaphrase.lexicon.entries import Lexicon
from metaphrase.lexicon.evidence import gather
from metaphrase.lexicon.pattern import Change, Role
from metaphrase.model.figure import Figure, Slot
from metaphrase.model.perceptron import Perceptron
from metaphrase.model.scoring import sigmoid, softmax_within
from metaphrase.model.sentence import Sentence
from metaphrase.model.syntax import is_name
from metaphrase.text.tags import ARTICLES, CONTENT_POS, SLOTS

# These thresholds were chosen on the dev sets.
NOTICED = 0.4
"""The least probability of a figure that is not worn."""
NOTICED_WITHOUT_ENTRY = 0.6
IDIOM, PHRASAL_VERB = 0.55, 0.7
"""The least probability of a reported phrase. A phrasal verb's words meet by accident far more often."""
LEAST_FOR_MEANING = 0.2
"""A noticed word whose senses are less likely than this has one that the lexicon lacks."""


class _Weighed(NamedTuple):
    """A candidate's options, `LITERAL` first."""

    rows: list[int]
    chances: list[float]
    noticed: list[float]
    """The probability that the option holds and is noticed."""
    similarity: list[float]
    known_construction: list[bool]
    known_preposition: list[bool]


class Finder:
    def __init__(self, lexicon: Lexicon, model: Perceptron) -> None:
        self.lexicon, self._model = lexicon, model

    def find(self, sentences: Sequence[Sentence], metaphors: Sequence[Sequence[int]]) -> list[list[Figure]]:
        """Each sentence's figures. No two share a word, and each of its MIPVU `metaphors` is in one."""
        found = [list(candidates_of(self.lexicon, *pair)) for pair in zip(sentences, map(set, metaphors), strict=True)]
        weighed = self._weighed([candidate for own in found for candidate in own])
        return [
            self._figures(sentence, [(candidate, next(weighed)) for candidate in own], words)
            for sentence, own, words in zip(sentences, found, metaphors, strict=True)
        ]

    def _weighed(self, candidates: list[Candidate]) -> Iterator[_Weighed]:
        if not candidates:
            return
        sizes, rows, features, *known = gather(candidates, self.lexicon.arrays)
        logits, notice = self._model(features).astype(float).T
        # What users say of their own rows holds: that the words are never literal, and whether they are worn.
        is_own = rows >= self.lexicon.own_from
        logits[is_own & (self.lexicon.arrays["plain"][rows] == 0)] += 20
        chances = softmax_within(logits, sizes)
        noticed = chances * np.where(is_own, ~self.lexicon.arrays["worn"][rows], sigmoid(notice))
        columns = [column.tolist() for column in (rows, chances, noticed, *known)]
        end = 0
        for size in sizes.tolist():
            own = slice(end, end := end + size)
            yield _Weighed(*[column[own] for column in columns])

    def _figures(
        self, sentence: Sentence, candidates: list[tuple[Candidate, _Weighed]], metaphors: Sequence[int]
    ) -> list[Figure]:
        figures: list[Figure] = []
        taken: set[int] = set()
        words = {each.place.lead: sum(weighed.noticed) for each, weighed in candidates if each.is_word}
        for candidate, weighed in candidates:
            place = candidate.place
            if not taken.isdisjoint(place.firm):  # rule R3: the longer match wins
                continue
            score, noticed = 1 - weighed.chances[0], sum(weighed.noticed)
            if candidate.is_word:
                # The network marks the "on" of "war on" too, but alone it is no figure.
                noticed -= weighed.noticed[0] * (not _can_be_figure(sentence, place.lead))
                is_figure = noticed >= NOTICED or place.lead in metaphors
            else:
                noticed -= weighed.noticed[0]
                is_figure = score >= (PHRASAL_VERB if place.pattern.kind == "phrasal" else IDIOM) and (
                    noticed >= NOTICED or all(words.get(index, 0) < 2 * NOTICED for index in place.content)
                )
            if is_figure:
                figures.append(self._figure(candidate, weighed, score, noticed))
                taken.update(place.words)
        least = math.log(NOTICED_WITHOUT_ENTRY / (1 - NOTICED_WITHOUT_ENTRY))
        unlisted = {
            index
            for index, logit in enumerate(sentence.noticed)
            if logit >= least and index not in words and _can_be_figure(sentence, index)
        }
        # A modifier inside an idiom lies in the span that the network marks, but is no figure of its own.
        unlisted.difference_update(*(range(each.first, each.last) for each in figures if not each.worn))
        # Neighbouring words are one image, and the clearest of them stands for it.
        clear = unlisted.union(*(each.words for each in figures if not each.worn))
        unlisted = {
            index
            for index in unlisted
            if not any(
                other in clear and (other in taken or sentence.noticed[other] > sentence.noticed[index])
                for other in (index - 2, index - 1, index + 1, index + 2)
            )
        }
        for index in unlisted.union(metaphors) - taken:
            noticed, own = 1 / (1 + math.exp(-sentence.noticed[index])), (index,)
            figures.append(Figure(sentence, own, own, index, index, index, noticed, index not in unlisted))
        return sorted(figures, key=lambda figure: figure.first)

    def _figure(self, candidate: Candidate, weighed: _Weighed, score: float, noticed: float) -> Figure:
        sentence, place, is_worn = candidate.sentence, candidate.place, noticed < NOTICED
        weights = (weighed.chances if is_worn else weighed.noticed)[1:]
        # "Made up her mind" is its own entry as it stands, and not "make one's mind up" with its words moved.
        pairs = zip(candidate.entries, candidate.places, strict=False)
        moved = {row for entry, own in pairs if own.changes & Change.MOVED for row in entry.rows}
        best = max(range(1, len(weighed.rows)), key=lambda at: (weighed.rows[at] not in moved, weights[at - 1]))
        row, lexicon = weighed.rows[best], self.lexicon
        for entry, own in zip(candidate.entries, candidate.places, strict=False):
            place = own if row in entry.rows else place
        figure = Figure(sentence, place.words, place.content, place.lead, place.first, place.last, noticed, is_worn)
        if not is_worn and sum(weights) < LEAST_FOR_MEANING * noticed:
            figure.worn = candidate.is_word and noticed < NOTICED_WITHOUT_ENTRY
            return figure
        figure.sense = sense = lexicon.sense(row)
        figure.score = score if is_worn or not candidate.is_word else sum(weights) / noticed
        wording = sense.literal.partition(";")[0]
        figure.share = sum(
            weight
            for other, weight in zip(weighed.rows[1:], weights, strict=True)
            if other == row or (wording and weight > 0.01 and wording in lexicon.sense(other).wordings)
        ) / (sum(weights) or 1)
        figure.uses, figure.is_own = int(lexicon.arrays["counts"][row, 0]), row >= lexicon.own_from
        figure.similarity = weighed.similarity[best]
        figure.has_known_construction = weighed.known_construction[best]
        figure.has_known_preposition = weighed.known_preposition[best]
        if not candidate.is_word:
            # "half-baked" is a phrase to the matcher, and so it is reported as an idiom.
            figure.is_phrase, changes = True, place.changes
            figure.is_split = bool(changes & Change.SPLIT)
            figure.is_modified = bool(changes & (Change.DETERMINER | Change.MODIFIER))
            figure.is_bent = bool(changes & (Change.FORM | Change.EMPTY_SLOT | Change.MOVED))
            for element, tokens in place.parts:
                if tokens and element.role is Role.HEAD_NOUN:
                    figure.lead = tokens.start
                elif (
                    tokens
                    and element.options & SLOTS
                    and sentence.lower[tokens.start] not in ARTICLES & element.options
                ):
                    figure.slots += (Slot(max(element.options & SLOTS), tokens),)
        return figure


def _can_be_figure(sentence: Sentence, index: int) -> bool:
    return (
        sentence.pos[index] in CONTENT_POS
        and sentence.words[index][0].isalpha()
        and not (sentence.touches_previous(index) and sentence.words[index - 1] == "-")
        and not (sentence.protected[index] or is_name(sentence, (index,)))
    )
