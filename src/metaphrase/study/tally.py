"""One pass over the results. It keeps each document's counts and a bounded number of sentences, not the texts."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from metaphrase.errors import InputError
from metaphrase.records import Analysis, Idiom, Metaphor
from metaphrase.study.columns import Column, Groups
from metaphrase.study.dates import Dates
from metaphrase.study.design import Design
from metaphrase.study.examples import Extended, Novel, Sample
from metaphrase.study.passages import Passages

SAMPLED_GROUPS = 24
"""Groups past this many share one sample of sentences, so that memory does not grow with their number."""

_COUNTED_SETTINGS = ("threshold", "all_words", "min_novelty", "idiom_file", "domain_file")


class Item(NamedTuple):
    """The finest thing counted: an idiom, a mapping, or with no fields a metaphor without a mapping."""

    target: str = ""
    source: str = ""
    idiom: str = ""


class Tally:
    def __init__(self, analyses: Iterable[Analysis], design: Design) -> None:
        self.design = design
        self.read = 0
        self.model = ""
        self.settings: dict[str, Any] = {}
        self.items: dict[Item, int] = {}
        self.lemmas: dict[int, Counter[str]] = defaultdict(Counter)
        self.samples: dict[tuple[int, int], Sample] = defaultdict(Sample)
        """By item and group."""
        self.novel, self.extended = Novel(), Extended()
        self.groups, self.dates = Groups(design.by or ""), Dates(design.time or "", design.date_format)
        # An entry for each document; the last three are the parts of a sparse matrix of documents by items.
        self.ids: list[str] = []
        self.words, self.group_codes, self.date_codes = array("i"), array("i"), array("i")
        self.counts, self.columns, self.row_starts = array("i"), array("i"), array("q", [0])
        self._by, self._time = (None if name is None else Column(name) for name in (design.by, design.time))
        self._targets: set[str] = set()
        for analysis in analyses:
            self._admit(analysis)
            self._add(analysis)
        self._check()

    def _admit(self, analysis: Analysis) -> None:
        """Refuse results whose counts would mislead."""
        if not self.read:
            self.model, self.settings = analysis.model, analysis.settings
            if self.settings.get("threshold") == 0:
                raise InputError("these results list every word, metaphor or not: analyze again without --threshold 0")
        self.read += 1
        if analysis.model != self.model or analysis.settings != self.settings:
            pairs = {name: (self.settings.get(name), analysis.settings.get(name)) for name in _COUNTED_SETTINGS}
            for name, (first, this) in ({"model": (self.model, analysis.model)} | pairs).items():
                if first != this:
                    raise InputError(
                        f"document {analysis.id} was analyzed with {name} {this}, and earlier ones with {first}: "
                        "their counts cannot be compared, so analyze them all the same way"
                    )

    def _add(self, analysis: Analysis) -> None:
        label, when = (column.value(analysis.meta) if column else "" for column in (self._by, self._time))
        passages = Passages(analysis, label)
        words, metaphors, idioms = passages.selected(self.design)
        if not words:
            return
        if self.design.targets:
            metaphors, idioms = list(filter(self._on_target, metaphors)), list(filter(self._on_target, idioms))
        group = self.groups.code(label)
        counts: dict[int, int] = {}
        findings: list[Metaphor | Idiom] = [*metaphors, *idioms]
        for finding in findings:
            item = self.items.setdefault(_item(finding), len(self.items))
            counts[item] = counts.get(item, 0) + 1
            self.samples[item, min(group, SAMPLED_GROUPS)].offer(passages, finding)
            if isinstance(finding, Metaphor):
                self.lemmas[item][finding.lemma] += 1
                self.novel.offer(passages, finding)
        self.extended.offer(passages, metaphors)
        self.ids.append(analysis.id)
        self.words.append(words)
        self.group_codes.append(group)
        self.date_codes.append(self.dates.code(when, analysis.id))
        self.columns.extend(counts)
        self.counts.extend(counts.values())
        self.row_starts.append(len(self.counts))

    def _on_target(self, finding: Metaphor | Idiom) -> bool:
        if finding.mapping is None:
            return False
        self._targets.add(target := finding.mapping.target.upper())
        return target in self.design.targets

    def _check(self) -> None:
        if not self.read:
            raise InputError("the results hold no documents")
        for column in filter(None, (self._by, self._time)):
            column.check()
        if not self.ids:
            keywords = " or ".join(map(repr, self.design.keywords))
            raise InputError(f"no sentence has the keyword {keywords}" if keywords else "the documents hold no words")
        if unknown := [target for target in self.design.targets if target not in self._targets]:
            known = ", ".join(sorted(self._targets)) or "none"
            raise InputError(f"no metaphor here has the target domain {unknown[0]!r}; the targets found are: {known}")
        if self._by and not self.groups.names:
            raise InputError(f"the column {self._by.name!r} is empty, so there are no groups to compare")
        if self._time and max(self.date_codes) < 0:
            raise InputError(f"the column {self._time.name!r} holds no dates")


def _item(finding: Metaphor | Idiom) -> Item:
    if isinstance(finding, Idiom):
        return Item(idiom=finding.idiom)
    return Item(finding.mapping.target, finding.mapping.source) if finding.mapping else Item()
