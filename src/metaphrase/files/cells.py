"""What a table's cells hold."""

import sys
import unicodedata
from collections.abc import Sequence
from typing import Any

Cells = Sequence[Any]


def key(name: Any) -> str:
    """A column's name without its letter case, spacing and underscores."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().replace("_", " ").split())


def is_missing(cell: Any) -> bool:
    """Whether it is None, or one of a data frame's marks for an empty cell: NaN, `pd.NA` and `pd.NaT`."""
    if isinstance(cell, float):
        return cell != cell
    pandas = sys.modules.get("pandas")
    return cell is None or cell is getattr(pandas, "NA", None) or cell is getattr(pandas, "NaT", None)


def is_blank(cell: Any) -> bool:
    return not cell.strip() if isinstance(cell, str) else is_missing(cell)


def filled(row: Cells) -> int:
    return sum(not is_blank(cell) for cell in row)
