"""Share a sentence's edits among its figures, so that a reader can take or leave each figure's by themselves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from html import unescape

from metaphrase.records import Edit, Idiom, Metaphor

Finding = Metaphor | Idiom

BLANK = "\0"
"""Where the page puts words into an edit's text."""
_OPENING = ", where "
_BETWEEN_EXPLANATIONS = re.compile(r""", and (?=".+?" means |'.+?' means )""")


@dataclass
class Suggestion:
    """What the model does to one figure."""

    edits: list[Edit] = field(default_factory=list)
    explanation: str | None = None
    """The figure's share of an explaining clause. The clause is among the edits of each, with a blank for these."""


def suggestions(text: str, figures: Sequence[Finding], edits: Sequence[Edit]) -> list[Suggestion]:
    """One for each figure. The figures and the edits are in order."""
    shares = {figure: Suggestion() for figure in figures}
    # A clause that follows a closing quotation mark takes the full stop out of the quotation.
    clauses = {edit.start: edit for edit in edits if edit.start == edit.end and edit.text.startswith(_OPENING)}
    stops = {edit.end + 1: edit for edit in edits if not edit.text and text[edit.start : edit.end] in (".", ",")}
    for edit in edits:
        if clauses.get(edit.start) is edit:
            _share_clause(edit, [stops[edit.start]] if edit.start in stops else [], shares)
        elif not (stops.get(edit.end + 1) is edit and edit.end + 1 in clauses):
            shares[_owner(text, edit, figures)].edits.append(edit)
    return list(shares.values())


def _owner(text: str, edit: Edit, figures: Sequence[Finding]) -> Finding:
    if edit.kind == "grammar" and text[edit.start : edit.end].lower() in ("a", "an"):
        return next((figure for figure in figures if figure.start >= edit.end), figures[-1])
    if edit.kind == "gloss":
        return min(figures, key=lambda figure: (abs(edit.start - figure.end), figure.start))

    def claim(figure: Finding) -> tuple:
        # An edit may run past its figure, over an object that is a figure too.
        holds = figure.start == edit.start or (figure.start <= edit.start and edit.end <= figure.end)
        return figure.start <= edit.start, figure.paraphrase is not None and holds, holds, figure.start

    replaced = [figure for figure in figures if figure.paraphrase is not None or isinstance(figure, Idiom)]
    return max(replaced or figures, key=claim)


def _share_clause(clause: Edit, before: list[Edit], shares: dict[Finding, Suggestion]) -> None:
    body = clause.text.removeprefix(_OPENING)
    idioms = [figure for figure in shares if isinstance(figure, Idiom) and figure.end <= clause.start]
    is_closed = any(unescape(body).endswith(idiom.meaning) for idiom in idioms)
    body, stop = (body, "") if is_closed else (body[:-1], body[-1])
    edits = [*before, replace(clause, text=_OPENING + BLANK + stop)]
    for explanation in _BETWEEN_EXPLANATIONS.split(body):
        said = unescape(explanation)
        owner = max(
            idioms,
            key=lambda idiom: (
                said.endswith(idiom.meaning),
                not shares[idiom].edits,
                said[1:].startswith(" ".join(idiom.text.split())),
            ),
        )
        shares[owner] = Suggestion(edits, explanation)
