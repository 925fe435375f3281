"""The records of one sentence, from what the steps made of it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from metaphrase.mappings.mapper import Mapped
from metaphrase.model.figure import Figure
from metaphrase.model.sentence import Sentence
from metaphrase.records import Alternative, Edit, Idiom, Metaphor, Syntax
from metaphrase.wording.rewriter import Change

SURE_WORN_SENSE = 0.5
"""A worn word gets its sense's meaning only if that sense is this likely."""

is_word = re.compile(r"[^\W_]").search


class Findings(NamedTuple):
    words: int
    skipped: int
    edits: list[Edit]
    syntax: Syntax
    topic: str
    metaphors: list[Metaphor]
    idioms: list[Idiom]
    open_topics: dict[int, Mapped]
    """The figures that have no topic of their own, by where their records start."""

    @classmethod
    def of(cls, sentence: Sentence, changes: list[Change], topic: str = "") -> "Findings":
        """With no figure's record yet."""
        are_words = list(map(bool, map(is_word, sentence.words)))
        skipped = sum(map(min, are_words, sentence.protected)) if True in sentence.protected else 0
        columns = (sentence.lemmas, sentence.pos, sentence.tags, sentence.heads, sentence.relations)
        syntax = Syntax(sentence.starts, sentence.ends, *columns)
        return cls(sum(are_words) - skipped, skipped, edits_of(changes), syntax, topic, [], [], {})

    def add(
        self,
        figure: Figure,
        listed: list[int],
        mapped: Mapped,
        paraphrase: str | None,
        alternatives: Iterator[tuple[Alternative, ...]],
    ) -> None:
        """Add a record for the figure if it is a phrase, and one for each of its `listed` words."""
        sentence, sense, worn = figure.sentence, figure.sense, figure.worn
        text, starts, ends, (mapping, direct, _, _) = sentence.text, sentence.starts, sentence.ends, mapped
        is_sure = figure.is_phrase or not worn or figure.share > SURE_WORN_SENSE
        meaning, idiom = sense.meaning if sense and is_sure else None, None
        if sense and figure.is_phrase:
            start, end, idiom, score = starts[figure.first], ends[figure.last], sense.headword, round(figure.score, 3)
            described = (sense.meaning, score, mapping, sense.kind == "phrasal", worn, paraphrase, direct)
            self.idioms.append(Idiom(start, end, text[start:end], idiom, *described))
            paraphrase = None
        for index in listed:
            start, end = starts[index], ends[index]
            self.metaphors.append(
                Metaphor(
                    start,
                    end,
                    text[start:end],
                    sentence.lemmas[index],
                    sentence.pos[index],
                    sentence.scores[index],
                    sentence.novelty[index],
                    paraphrase,
                    next(alternatives),
                    mapping,
                    idiom,
                    worn,
                    meaning,
                    direct,
                )
            )
        if mapping and not mapping.topic:
            self.open_topics.update((starts[index], mapped) for index in (figure.first, *listed))


def edits_of(changes: list[Change]) -> list[Edit]:
    return sorted((edit for change in changes for edit in change.edits), key=lambda edit: (edit.start, edit.end))
