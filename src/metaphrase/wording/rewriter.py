"""Decide which figures of a sentence to replace, gloss or explain, and leave a figure when unsure."""

from itertools import combinations
from typing import NamedTuple

from metaphrase.model.figure import Figure, Sense
from metaphrase.model.sentence import Sentence
from metaphrase.options import Options
from metaphrase.records import Edit
from metaphrase.wording.clause import clauses
from metaphrase.wording.confidence import Confidence
from metaphrase.wording.fitting import fitted, is_mentioned
from metaphrase.wording.glosses import gloss, glossed
from metaphrase.wording.keeping import Keeper

CLEARLY_NOTICED = 0.7
"""A figure this clear, if it must stay, keeps its neighbour too, since half an image reads worse than a whole one."""


class Change(NamedTuple):
    """What is done to one figure."""

    figure: Figure
    edits: list[Edit]
    choice: int | None
    """The number of the sense's wording that replaces the figure; None if it is only explained."""

    @property
    def paraphrase(self) -> str | None:
        return next((edit.text for edit in self.edits if edit.kind == "replace"), None)


class Rewriter:
    def __init__(self, options: Options, confidence: Confidence, keeper: Keeper) -> None:
        self._options, self._confidence, self._keeper = options, confidence, keeper

    def changes(self, sentence: Sentence, figures: list[Figure]) -> list[Change]:
        """Their edits do not overlap."""
        wanted = [figure for figure in figures if self._options.worn or not figure.worn]
        if not wanted:
            return []
        frozen = self._keeper.kept(sentence) | glossed(sentence, figures)
        wanted = [each for each in wanted if frozen.isdisjoint(each.words) and not is_mentioned(each)]
        known = [(each, each.sense) for each in wanted if each.sense and not self._is_kept_idiom(each)]
        replaced = [change for pair in known if (change := self._replacement(*pair))]
        replaced = _together(replaced, [figure for figure in wanted if figure.sense])
        left = [pair for pair in known if all(change.figure is not pair[0] for change in replaced)]
        explained = [pair for pair in left if self._options.idioms == "explain" and _is_idiom(pair[0])]
        notes = [self._gloss(*pair) for pair in left if pair not in explained] + self._clauses(sentence, explained)
        spans = [(edit.start, edit.end) for change in replaced for edit in change.edits]
        return replaced + [
            note
            for note in notes
            if note and not any(start < edit.start < end for start, end in spans for edit in note.edits)
        ]

    def _is_kept_idiom(self, figure: Figure) -> bool:
        return self._options.idioms == "keep" and figure.is_phrase

    def _replacement(self, figure: Figure, sense: Sense) -> Change | None:
        if self._options.idioms == "explain" and _is_idiom(figure):
            return None
        for choice, wording in enumerate(sense.wordings):
            score = self._confidence(figure, sense, choice)
            if score >= self._options.min_confidence and (edits := fitted(figure, sense, wording)):
                return Change(figure, _scored(edits, score), choice)
        return None

    def _gloss(self, figure: Figure, sense: Sense) -> Change | None:
        if self._options.gloss == "none" or not (self._options.gloss == "all" or _is_idiom(figure)):
            return None
        score = self._confidence(figure, sense, None)
        edits = gloss(figure, sense) if score >= self._options.min_confidence else []
        return Change(figure, _scored(edits, score), None) if edits else None

    def _clauses(self, sentence: Sentence, idioms: list[tuple[Figure, Sense]]) -> list[Change]:
        scored = [(*pair, self._confidence(*pair, None)) for pair in idioms]
        sure = [each for each in scored if each[2] >= self._options.min_confidence]
        edits = clauses(sentence, [each[:2] for each in sure]) if sure else []
        return [Change(figure, _scored(own, score), None) for (figure, _, score), own in zip(sure, edits, strict=True)]


def _is_idiom(figure: Figure) -> bool:
    return figure.is_phrase and figure.sense is not None and figure.sense.kind != "phrasal"


def _scored(edits: list[Edit], score: float) -> list[Edit]:
    return [Edit(edit.start, edit.end, edit.text, edit.kind, score) for edit in edits]


def _together(changes: list[Change], figures: list[Figure]) -> list[Change]:
    """Without those that overlap or repeat another, and those whose neighbour is a figure that stays."""
    if len(figures) == 1:
        return changes
    clashing = {id(each) for pair in combinations(changes, 2) if _clash(*pair) for each in pair}
    changes = [change for change in changes if id(change) not in clashing]
    while True:
        changed = {id(change.figure) for change in changes}
        staying = [each for each in figures if id(each) not in changed and each.noticed >= CLEARLY_NOTICED]
        kept = [change for change in changes if not any(_are_neighbours(change.figure, each) for each in staying)]
        if len(kept) == len(changes):
            return kept
        changes = kept


def _clash(one: Change, other: Change) -> bool:
    overlap = any(a.start < b.end and b.start < a.end for a in one.edits for b in other.edits)
    ours, theirs = (set((change.paraphrase or "").lower().split()) for change in (one, other))
    is_near = abs(one.figure.lead - other.figure.lead) <= 5
    return overlap or (is_near and any(len(word) > 3 and word != "very" for word in ours & theirs))


def _are_neighbours(one: Figure, other: Figure) -> bool:
    """Whether the two belong to one image: they touch, or one is the other's object or modifier."""
    sentence = one.sentence
    if one.first <= other.last + 1 and other.first <= one.last + 1:
        return True
    return any(
        sentence.heads[child.lead] in head.words
        and sentence.relations[child.lead] in ("dobj", "nsubjpass", "amod", "pobj")
        for child, head in ((one, other), (other, one))
    )
