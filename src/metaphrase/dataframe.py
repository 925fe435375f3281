"""Results as a pandas data frame."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from metaphrase.extras import extra
from metaphrase.records import Analysis

if TYPE_CHECKING:
    from pandas import DataFrame


def to_frame(analyses: Analysis | Iterable[Analysis]) -> "DataFrame":
    """A row for each metaphor and idiom, worn or not, with its context and its text's id and metadata."""
    # Imported here, so that `import metaphrase` stays quick and needs no extra.
    from metaphrase.corpus.concordance import FINDING, concordance_rows

    with extra("tables", "to_frame"):
        from pandas import DataFrame

    several = [analyses] if isinstance(analyses, Analysis) else analyses
    rows = [row for analysis in several for row in concordance_rows(analysis)]
    return DataFrame(rows, columns=None if rows else ["id", *FINDING])
