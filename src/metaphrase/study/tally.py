"""One pass over the results. It keeps each document's counts and a bounded number of sentences, not the texts."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from metaphrase.corpus.corrections import Corrected
from metaphrase.errors import InputError
from metaphrase.records import Analysis, Idiom, Metaphor
from metaphrase.study.columns import MOST_GROUPS, Column, Groups, natural_order
from metaphrase.study.counting import Run, dictionary_form
from metaphrase.study.dates import Dates
from metaphrase.study.design import Design
from metaphrase.study.examples import LINES, SAMPLE, Extended, Line, Lowest, Novel, random_rank
from metaphrase.study.features import Feature, Item
from metaphrase.study.passages import Excerpt, Passages
from metaphrase.study.selection import Selection

SAMPLED_GROUPS = 24
"""Groups past this many share one sample of sentences, so that memory does not grow with their number."""


class Tally:
    def __init__(self, analyses: Iterable[Analysis], design: Design) -> None:
        stream = iter(analyses)
        if (first := next(stream, None)) is None:
            raise InputError("the results hold no documents")
        self.design, self.run = design, Run(first, design.worn)
        self.read = 0
        self.corrections: Counter[str] | None = None
        """What was done to the rows, if the results are a concordance."""
        self.items: dict[Item, int] = {}
        self.features: list[list[Feature]] = []
        """Of each item."""
        self.lemmas: dict[int, Counter[str]] = defaultdict(Counter)
        self.samples: dict[tuple[Feature, int], Lowest[Excerpt]] = defaultdict(lambda: Lowest(SAMPLE))
        """By feature and group."""
        self.lines, self.novel, self.extended = Lowest[Line](LINES), Novel(), Extended()
        self.groups, self.dates = Groups(design.grouping), Dates(design.time or "", design.date_format)
        self.units: dict[str, int] = {}
        # An entry for each document; the last three are the parts of a sparse matrix of documents by items.
        self.ids: list[str] = []
        self.words, self.group_codes, self.date_codes, self.unit_codes = (array("i") for _ in range(4))
        self.counts, self.columns, self.row_starts = array("i"), array("i"), array("q", [0])
        self._by, self._cited = (list(map(Column, names)) for names in (design.group_columns, design.cited_columns))
        self._time, self._unit = (None if name is None else Column(name) for name in (design.time, design.unit))
        self._selection = Selection(design)
        self._wordless: dict[str, str] = {}
        self._fruitful: set[int] = set()
        for analysis in chain([first], stream):
            self.run.admit(analysis)
            self._add(analysis)
        self._check()

    def _add(self, analysis: Analysis) -> None:
        self.read += 1
        if isinstance(analysis, Corrected):
            self.corrections = (self.corrections or Counter()) + analysis.corrections
        for cited in self._cited:
            cited.value(analysis)
        values = [column.value(analysis) for column in self._by]
        label = " / ".join(values) if all(values) else ""
        when, unit = (column.value(analysis) if column else "" for column in (self._time, self._unit))
        passages, counting = Passages(analysis, self.design, label), self.run.counting
        words, findings = self._selection.of(passages, counting.counted(analysis))
        if not words:
            if label and len(self._wordless) < MOST_GROUPS:
                self._wordless.setdefault(label.casefold(), label)
            return
        group = self.groups.code(label)
        counts = Counter(self._keep(passages, finding, group) for finding in findings)
        self.extended.offer(passages, list(filter(counting.is_metaphor, findings)))
        self.ids.append(analysis.id)
        self.words.append(words)
        self.group_codes.append(group)
        self.date_codes.append(self.dates.code(when, analysis.id))
        self.unit_codes.append(self.units.setdefault(unit.casefold(), len(self.units)) if unit else -1)
        self.columns.extend(counts)
        self.counts.extend(counts.values())
        self.row_starts.append(len(self.counts))

    def _keep(self, passages: Passages, finding: Metaphor | Idiom, group: int) -> int:
        """Offer a finding to the stores of examples, and give the number of its item."""
        item = Item.of(finding, self.run.counting.is_metaphor(finding))
        if (number := self.items.setdefault(item, len(self.items))) == len(self.features):
            self.features.append(item.features())
        self._fruitful.add(group)
        self.lemmas[number][dictionary_form(finding)] += 1
        if isinstance(finding, Metaphor):
            self.novel.offer(passages, finding)
        rank = random_rank(passages.analysis.id, finding.start)
        samples = (self.samples[feature, min(group, SAMPLED_GROUPS)] for feature in self.features[number])
        if (wanting := [sample for sample in samples if sample.wants(rank)]) or self.lines.wants(rank):
            excerpt = passages.excerpt([finding])
            for sample in wanting:
                sample.add(rank, excerpt)
            self.lines.add(rank, Line(self.read, excerpt, item))
        return number

    def _check(self) -> None:
        for column in filter(None, (*self._by, *self._cited, self._time, self._unit)):
            column.check()
        if not self.ids:
            keywords = " or ".join(map(repr, self.design.keywords))
            raise InputError(f"no sentence has the keyword {keywords}" if keywords else "the documents hold no words")
        self._selection.check()
        if self._by and not self.groups.names:
            raise InputError(f"the column {self.design.grouping!r} is empty, so there are no groups to compare")
        if self._unit and not self.units:
            raise InputError(f"the column {self._unit.name!r} is empty, so it names no units")
        if self._time and max(self.date_codes) < 0:
            raise InputError(f"the column {self._time.name!r} holds no dates")

    def notes(self) -> list[str]:
        """What a reader could take for a result, though it comes from a filter or a date."""
        studied = {name.casefold() for name in self.groups.names}
        absent = [label for folded, label in self._wordless.items() if folded not in studied]
        barren = [name for code, name in enumerate(self.groups.names) if code not in self._fruitful]
        lack = "a sentence with a keyword" if self.design.keywords else "any words"
        groups = {f"Left out, as none of their documents has {lack}": absent, "Nothing was found in": barren}
        return [
            *self._selection.notes(),
            *(f"{what}: {_some(names)}." for what, names in groups.items() if names),
            *self.dates.notes(),
        ]


def _some(names: list[str]) -> str:
    shown = ", ".join(f"“{name[:80]}”" for name in sorted(names, key=natural_order)[:10])
    return f"the group{'s' * (len(names) > 1)} {shown}" + (f" and {len(names) - 10:,} more" if len(names) > 10 else "")
