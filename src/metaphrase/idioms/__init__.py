"""Find, explain and replace idioms and phrasal verbs (MetaPro, section 3.2.3)."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from metaphrase.idioms import usage
from metaphrase.idioms.clause import clauses
from metaphrase.idioms.lexicon import FITTED, Lexicon
from metaphrase.idioms.replace import replacement
from metaphrase.idioms.usage import Reading
from metaphrase.idioms.user_file import own_lexicon
from metaphrase.model.reader import Reader
from metaphrase.model.sentence import Sentence
from metaphrase.options import IdiomMode
from metaphrase.records import Edit, Idiom, Mapping

THRESHOLDS = {False: 0.55, True: 0.7}
"""The least probability of a reported idiom, and of a phrasal verb, whose words meet by accident far more often."""
SURE = 0.8
"""The least probability of a replaced one."""


class Match(NamedTuple):
    record: Idiom
    words: tuple[int, ...]
    """The idiom's own words."""
    covered: tuple[int, ...]
    """The words that must not be replaced alone: its own, and any other that its edits touch or quote."""
    edits: tuple[Edit, ...]


class Idioms:
    def __init__(self, reader: Reader, mode: IdiomMode, user_file: str | Path | None) -> None:
        self._mode = mode
        self._arrays = reader.shipped.fitted(FITTED)
        self._lexicons = [Lexicon.shipped(self._arrays)]
        if user_file is not None:
            self._lexicons.insert(0, own_lexicon(Path(user_file), reader, self._lexicons[0], self._arrays))

    def find(self, sentence: Sentence) -> list[Match]:
        chosen = sorted(self._idiomatic(sentence), key=lambda pair: pair[0].place.first)
        if not chosen:
            return []
        readings = [reading for reading, _ in chosen]
        # An idiom in another's slot stays as it is, and so does that other: their edits would overlap.
        spans = Counter(index for each in readings for index in range(each.place.first, each.place.last + 1))
        edits = [
            replacement(sentence, reading) if self._wants_replaced(reading, score) and _is_alone(reading, spans) else []
            for reading, score in chosen
        ]
        if self._mode != "keep":
            left = [at for at, reading in enumerate(readings) if not edits[at] and reading.sense.kind != "phrasal"]
            for at, clause in zip(left, clauses(sentence, [readings[at] for at in left]), strict=True):
                edits[at] = clause
        return [_match(sentence, *pair, own) for pair, own in zip(chosen, edits, strict=True)]

    def _idiomatic(self, sentence: Sentence) -> Iterator[tuple[Reading, float]]:
        """The matches that are meant idiomatically, with their probabilities. No two share a word (rule R3)."""
        matches = [match for lexicon in self._lexicons for match in lexicon.matches(sentence)]
        taken: set[int] = set()
        for entry, place in sorted(matches, key=lambda match: match[1].rank):
            if taken.isdisjoint(place.firm) and usage.is_possible(sentence, entry, place):
                reading = usage.read(sentence, entry, place, self._arrays)
                if (score := usage.probability(sentence, reading, self._arrays)) >= THRESHOLDS[
                    place.pattern.kind == "phrasal"
                ]:
                    taken.update(place.words)
                    yield reading, score

    def _wants_replaced(self, reading: Reading, score: float) -> bool:
        return score >= SURE and self._mode != "keep" and (self._mode == "replace" or reading.sense.kind == "phrasal")


def _is_alone(reading: Reading, spans: Counter[int]) -> bool:
    """The word before counts too, because an article there may change."""
    first, last = reading.place.first, reading.place.last
    return not spans[first - 1] and all(spans[index] == 1 for index in range(first, last + 1))


def _match(sentence: Sentence, reading: Reading, score: float, edits: list[Edit]) -> Match:
    place, sense = reading.place, reading.sense
    start, end = sentence.starts[place.first], sentence.ends[place.last]
    mapping = Mapping(sense.target, sense.source) if sense.source and sense.target else None
    is_phrasal = sense.kind == "phrasal"
    record = Idiom(start, end, sentence.text[start:end], reading.entry.name, sense.meaning, score, mapping, is_phrasal)
    covered = set(place.words if is_phrasal else range(place.first, place.last + 1))
    for edit in edits:
        covered.update(range(bisect_left(sentence.starts, edit.start), bisect_left(sentence.starts, edit.end)))
    return Match(record, place.words, tuple(sorted(covered)), tuple(edits))
