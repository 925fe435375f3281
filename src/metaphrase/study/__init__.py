"""From a corpus's results to rates, comparisons, trends and a report."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from metaphrase.extras import extra
from metaphrase.records import Analysis
from metaphrase.study.design import Design

if TYPE_CHECKING:
    from metaphrase.study.result import Study

__all__ = ["study"]


def study(results: str | PathLike[str] | Iterable[Analysis], encoding: str | None = None, **options: Any) -> "Study":
    """Study a result file, or any stream of analyses. `metaphrase.study.design.Design` lists the options."""
    design = Design(**options)
    # Imported here, so that `--help` does not wait for pandas and SciPy.
    with extra("study", "a study"):
        from metaphrase.study.result import Study
    if isinstance(results, str | PathLike):
        return Study.of_file(Path(results), encoding, design)
    return Study(results, design, encoding)
