"""A finished study: its tables, its methods and its report."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from metaphrase.corpus import read_results
from metaphrase.corpus.formats import delimited
from metaphrase.files.replacing import replacing
from metaphrase.records import Analysis
from metaphrase.study import report
from metaphrase.study.counts import Counts
from metaphrase.study.design import Design
from metaphrase.study.methods import methods
from metaphrase.study.summary import summary
from metaphrase.study.tables import NAMES, tables
from metaphrase.study.tally import Tally
from metaphrase.study.timeline import Timeline
from metaphrase.study.validation import Estimate, Validation

_log = logging.getLogger(__name__)


class Study:
    def __init__(self, analyses: Iterable[Analysis], design: Design, encoding: str | None = None) -> None:
        validation = Validation(design.sheets, encoding)
        if design.domain_file:
            from metaphrase.corpus.relabelling import relabelled

            analyses = relabelled(analyses, design.domain_file)
        tally = Tally(validation.watching(analyses), design)
        validation.check(tally.run.counting)
        self._counts = Counts(tally)
        self._timeline = Timeline.of(tally) if design.time else None
        with pd.option_context("mode.string_storage", "python"):  # Arrow's strings refuse half an emoji
            self.tables: dict[str, pd.DataFrame] = tables(self._counts, self._timeline)
            if validation.sheets:
                self.tables["validation"] = pd.DataFrame(validation.estimates, columns=Estimate._fields)
            self._statements = summary(self._counts, self._timeline, self.tables)
        self.summary: list[str] = [statement.text for statement in self._statements]
        """What was found, in sentences."""
        self.methods: list[str] = methods(self._counts, self._timeline, validation)
        """The paragraphs of a methods section."""
        self.notes: list[str] = [*tally.notes(), *validation.notes()]
        """Filters and groups that matched nothing, doubtful dates, and rows that were not coded."""
        for note in self.notes:
            _log.warning("%s", note)

    @classmethod
    def of_file(cls, path: Path, encoding: str | None, design: Design) -> "Study":
        with tqdm(read_results(path, encoding), unit=" documents", disable=None, delay=2, leave=False) as progress:
            return cls(progress, design, encoding)

    def html(self) -> str:
        return report.page(self._counts, self._timeline, self.tables, self._statements, self.methods, self.notes)

    def write_report(self, path: str | Path) -> None:
        with replacing(Path(path)) as file:
            file.write(self.html().encode(errors="replace"))

    def write_tables(self, folder: str | Path) -> None:
        """Write each table as NAME.csv, and remove those that only an earlier study had."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name in NAMES:
            path = Path(folder, f"{name}.csv")
            if name not in self.tables:
                path.unlink(missing_ok=True)
                continue
            with replacing(path) as file:
                rows = (map(_cell, row) for row in self.tables[name].itertuples(index=False, name=None))
                delimited.write(",", list(self.tables[name].columns), map(list, rows), file)


def _cell(value: Any) -> Any:
    if pd.isna(value):
        return None
    if isinstance(value, float):
        return float(f"{value:.6g}")
    return str(value.date()) if isinstance(value, pd.Timestamp) else value
