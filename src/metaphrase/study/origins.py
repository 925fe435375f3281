"""Where a quotation comes from, as a reader would cite it."""

import re

from metaphrase.files.cells import key
from metaphrase.records import Analysis
from metaphrase.study.columns import cell_text
from metaphrase.study.design import Design

_BIBLIOGRAPHIC = re.compile(r"(?:speaker|author|writer|president|title|outlet|newspaper|date|year|file)(?: ?name)?")
"""Other columns may be private, so a report shows them only if the study names them."""
_LONGEST = 80


def origin(analysis: Analysis, design: Design) -> str:
    """The document's speaker, date and the like, and then its id. A long path loses its start, not its file name."""
    asked = (*design.cited_columns, *design.group_columns, design.time, design.unit)
    named = {key(name) for name in asked if name}
    cells = {key(name): cell_text(cell) for name, cell in analysis.meta.items()}
    parts = [
        cell if len(cell) <= _LONGEST else f"{cell[: _LONGEST - 1]}…"
        for name, cell in cells.items()
        if cell and (name in named or _BIBLIOGRAPHIC.fullmatch(name)) and not (name == "file" and cell in analysis.id)
    ]
    identifier = analysis.id if len(analysis.id) <= _LONGEST else f"…{analysis.id[1 - _LONGEST :]}"
    return " · ".join(dict.fromkeys([*parts, identifier if "." in identifier else f"document {identifier}"]))
