"""Coded samples: the model's precision and recall by each coder, and the coders' agreement."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import stats

from metaphrase.corpus.concordance_text import occurrences
from metaphrase.corpus.filled_row import SHEETS, FilledRow, filled_rows
from metaphrase.corpus.reading import naming
from metaphrase.corpus.sources import file_source
from metaphrase.errors import InputError
from metaphrase.files.cells import key
from metaphrase.records import Analysis
from metaphrase.study.counting import Counting
from metaphrase.study.inference import LEVEL
from metaphrase.study.sampling import fingerprint

Span = tuple[int, int]
Place = tuple[str, str, int]
"""A document's fingerprint and number, and an offset in it."""

_NEEDED = ("kind", "verdict", "sentence", "figures", "document", "start", "counting", "found", "fingerprint")
_NOTHING = frozenset({"none", "no", "0", "-", "–", "nothing"})


class Estimate(NamedTuple):
    measure: str
    sheet: str
    hits: int
    judged: int
    value: float
    low: float
    high: float


class _Sentence(NamedTuple):
    words: list[Span]
    found: list[Span]
    figures: list[Span]
    """The coder's."""


class Sheet:
    """One coder's answers. A row that is left empty is not counted."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.name = path.name
        self.verdicts: dict[Place, bool] = {}
        self.mappings: dict[Place, bool] = {}
        self.sentences: dict[Place, _Sentence] = {}
        self.rows: dict[tuple[str, Place], tuple[str, ...]] = {}
        self.countings: set[str] = set()
        try:
            source = file_source(path, encoding=encoding)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from error
        with naming(source):
            if source.kind not in SHEETS:
                raise InputError("a coded sample is an XLSX, CSV or TSV file from `metaphrase sample`")
            for row in filled_rows(source):
                self._add(row)
            if not (self.verdicts or self.sentences):
                raise InputError("nothing is coded: write yes or no under verdict, and fill in figures")

    def _add(self, row: FilledRow) -> None:
        if missing := [name for name in _NEEDED if name not in row]:
            raise row.error(f"not a sheet from `metaphrase sample`: no column {missing[0]!r}")
        if (kind := key(row["kind"])) not in ("finding", "sentence"):
            raise row.error(f"kind must be finding or sentence, not {row['kind']!r:.40}")
        place = (row["fingerprint"].strip(), row["document"].strip(), int(row.number("start", 0, 10**9)))
        answers = tuple(key(row[name]) for name in ("verdict", "mapping_verdict", "figures"))
        if self.rows.setdefault((kind, place), answers) != answers:
            raise row.error("this row repeats another with different answers; remove the copy or the backup sheet")
        self.countings.add(key(row["counting"]))
        if kind == "sentence":
            if row.optional("figures"):
                self.sentences[place] = _sentence(row)
        elif (verdict := row.answer("verdict")) is not None:
            self.verdicts[place] = verdict
            if verdict and (is_right := row.answer("mapping_verdict")) is not None:
                self.mappings[place] = is_right

    def estimates(self) -> Iterator[Estimate]:
        recalled = [_overlaps(span, one.found) for one in self.sentences.values() for span in one.figures]
        answers = {"precision": self.verdicts.values(), "recall": recalled, "mappings": self.mappings.values()}
        for measure, own in answers.items():
            if own:
                low, high = stats.binomtest(sum(own), len(own)).proportion_ci(1 - LEVEL, "wilson")
                yield Estimate(measure, self.name, sum(own), len(own), sum(own) / len(own), low, high)


def _sentence(row: FilledRow) -> _Sentence:
    text, figures = row["sentence"], list[Span]()
    try:
        found = [(int(start), int(end)) for start, end in json.loads(row["found"])]
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise row.error("the cell under found is not as it was written") from error
    for part in [] if key(row["figures"]).rstrip(".") in _NOTHING else re.split(r"[;\n]", row["figures"]):
        # A figure may have a comma in it, so commas part figures only where the whole is not in the sentence.
        for phrase in filter(str.strip, [part] if any(occurrences(text, part)) else part.split(",")):
            spans = [each.span() for each in occurrences(text, phrase.strip(' "“”.')) if each.span() not in figures]
            if not spans or spans[0][0] == spans[0][1]:
                raise row.error(f"{phrase.strip()!r:.40} is not in the sentence; copy it as it stands, or write none")
            figures.append(max(spans, key=lambda span: _overlaps(span, found)))
    return _Sentence([word.span() for word in re.finditer(r"\w+", text)], found, figures)


def _overlaps(span: Span, others: Iterable[Span]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)


def kappa(measure: str, pairs: Sequence[tuple[bool, bool]]) -> Estimate:
    """Cohen's kappa, with the exact interval of the observed agreement put on its scale. NaN if no answer varies."""
    first, second = np.mean(pairs, axis=0)
    agreed, chance = sum(one == other for one, other in pairs), first * second + (1 - first) * (1 - second)
    shares = np.array([agreed / len(pairs), *stats.binomtest(agreed, len(pairs)).proportion_ci(1 - LEVEL)])
    values = np.maximum((shares - chance) / (1 - chance), -1) if chance < 1 else [np.nan] * 3
    return Estimate(measure, "both", agreed, len(pairs), *map(float, values))


class Validation:
    def __init__(self, paths: Sequence[Path], encoding: str | None = None) -> None:
        self.sheets = [Sheet(path, encoding) for path in paths]
        self._unseen = {place[0] for sheet in self.sheets for _, place in sheet.rows}
        self.estimates = [estimate for sheet in self.sheets for estimate in sheet.estimates()]
        if len(paths) == 2:
            if paths[0].samefile(paths[1]):
                raise InputError(f"--checked names {paths[0]} twice; each coder fills in a copy of their own")
            self.estimates += self._agreement(*self.sheets)

    def _agreement(self, one: Sheet, other: Sheet) -> list[Estimate]:
        verdicts = [(answer, other.verdicts[at]) for at, answer in one.verdicts.items() if at in other.verdicts]
        words = [
            (_overlaps(word, sentence.figures), _overlaps(word, other.sentences[at].figures))
            for at, sentence in one.sentences.items()
            if at in other.sentences
            for word in sentence.words
        ]
        if not (verdicts or words):
            raise InputError(f"{one.name} and {other.name} have no coded row in common; code two copies of one sample")
        return [kappa(*each) for each in (("kappa on findings", verdicts), ("kappa on words", words)) if each[1]]

    def watching(self, analyses: Iterable[Analysis]) -> Iterator[Analysis]:
        for analysis in analyses:
            if self._unseen:
                self._unseen.discard(fingerprint(analysis))
            yield analysis

    def check(self, counting: Counting) -> None:
        """A sample says nothing of other texts, another model or another way to count."""
        for sheet in self.sheets:
            if any(place[0] in self._unseen for _, place in sheet.rows):
                raise InputError(f"{sheet.name} was drawn from other results, or from those of another model")
            if sheet.countings != {"noticed" if counting is Counting.NOTICED else "words"}:
                raise InputError(f"{sheet.name} checks another count: give --worn to both sample and study, or neither")

    def notes(self) -> list[str]:
        return [
            f"Rows of {sheet.name} that are not coded, and so not used: {empty:,} of {len(sheet.rows):,}."
            for sheet in self.sheets
            if (empty := len(sheet.rows) - len(sheet.verdicts) - len(sheet.sentences))
        ]
