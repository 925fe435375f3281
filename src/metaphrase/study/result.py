"""A finished study: its tables, its methods and its report."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import pandas as pd
from tqdm import tqdm

from metaphrase.corpus import read_results
from metaphrase.corpus.formats import delimited
from metaphrase.corpus.sources import file_source
from metaphrase.errors import InputError
from metaphrase.records import Analysis
from metaphrase.study import report
from metaphrase.study.counts import Counts
from metaphrase.study.design import Design
from metaphrase.study.methods import methods
from metaphrase.study.passages import KEYWORD_NEEDS_TEXTS
from metaphrase.study.tables import NAMES, tables
from metaphrase.study.tally import Tally
from metaphrase.study.timeline import Timeline


class Study:
    def __init__(self, analyses: Iterable[Analysis], design: Design, corrected: bool = False) -> None:
        tally = Tally(analyses, design)
        self._counts = Counts(tally)
        self._timeline = Timeline.of(tally) if design.time else None
        with pd.option_context("mode.string_storage", "python"):  # Arrow's strings refuse half an emoji
            self.tables: dict[str, pd.DataFrame] = tables(self._counts, self._timeline)
        self.methods: list[str] = methods(self._counts, self._timeline, corrected)
        """The paragraphs of a methods section."""

    @classmethod
    def of_file(cls, path: Path, encoding: str | None, design: Design) -> "Study":
        analyses = read_results(path, encoding)
        corrected = file_source(path).kind not in ("jsonl", "parquet")
        if corrected and design.keywords:
            raise InputError(KEYWORD_NEEDS_TEXTS)
        with tqdm(analyses, unit=" documents", disable=None, delay=2, leave=False) as progress:
            return cls(progress, design, corrected)

    def html(self) -> str:
        return report.page(self._counts, self._timeline, self.tables, self.methods)

    def write_report(self, path: str | Path) -> None:
        with _replacing(Path(path)) as file:
            file.write(self.html().encode(errors="replace"))

    def write_tables(self, folder: str | Path) -> None:
        """Write each table as NAME.csv, and remove those that only an earlier study had."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name in NAMES:
            path = Path(folder, f"{name}.csv")
            if name not in self.tables:
                path.unlink(missing_ok=True)
                continue
            with _replacing(path) as file:
                rows = (map(_cell, row) for row in self.tables[name].itertuples(index=False, name=None))
                delimited.write(",", list(self.tables[name].columns), map(list, rows), file)


def _cell(value: Any) -> Any:
    if pd.isna(value):
        return None
    if isinstance(value, float):
        return float(f"{value:.6g}")
    return str(value.date()) if isinstance(value, pd.Timestamp) else value


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that gets its name only when it is whole."""
    draft = path.with_name(f"{path.name}.partial")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
