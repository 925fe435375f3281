"""An analysis on a spaCy document. It is stored as plain data, which `DocBin` and worker processes can carry."""

from bisect import bisect_left, bisect_right
from functools import cache, partial
from operator import itemgetter
from typing import Any

from pydantic import TypeAdapter
from spacy.tokens import Doc, Span, Token

from metaphrase.records import Analysis, Edit, Idiom, Metaphor, apply_edits

KEY = "metaphrase"
"""The record's key in `doc.user_data`, and the span group's in `doc.spans`."""

_START = itemgetter("start")
_LONGEST_FINDING = 1_000
_RECORDS = {"metaphors": Metaphor, "idioms": Idiom}
_adapter = cache(TypeAdapter)


def annotate(doc: Doc, analysis: Analysis) -> Doc:
    doc.user_data[KEY] = analysis.to_dict()
    spans = [
        doc.char_span(finding.start, finding.end, label, alignment_mode="expand")
        for label, findings in (("IDIOM", analysis.idioms), ("METAPHOR", analysis.metaphors))
        for finding in findings
    ]
    doc.spans[KEY] = [span for span in spans if span is not None]
    return doc


def add_extensions() -> None:
    """Make the `._` attributes readable. Adding the component does this; call it to read a `DocBin` without one."""
    # The getters have names because worker processes get them pickled.
    for holder in (Doc, Span):
        holder.set_extension("metaphors", getter=partial(_found, "metaphors"), force=True)
        holder.set_extension("idioms", getter=partial(_found, "idioms"), force=True)
        holder.set_extension("literal", getter=_literal, force=True)
    Doc.set_extension("analysis", getter=_analysis, force=True)
    Token.set_extension("metaphor", getter=partial(_first, "metaphors"), force=True)
    Token.set_extension("idiom", getter=partial(_first, "idioms"), force=True)
    Token.set_extension("is_metaphor", getter=_is_metaphor, force=True)


def _record(doc: Doc) -> dict[str, Any]:
    record = doc.user_data.get(KEY)
    # `Span.as_doc(copy_user_data=True)` copies the record of a longer text.
    if record is None or len(record["text"]) != (doc[-1].idx + len(doc[-1].text_with_ws) if len(doc) else 0):
        raise ValueError("this Doc has no analysis: run the component on it, and give a DocBin store_user_data=True")
    return record


def _found(kind: str, holder: Doc | Span) -> tuple[Any, ...]:
    """The metaphors or idioms that overlap a span, or all of a document's."""
    items = _record(holder.doc)[kind]
    if isinstance(holder, Span):
        last = bisect_left(items, holder.end_char, key=_START)
        # One idiom may lie in the gap of another, so ends are not in order; a bounded look back finds them all.
        first = bisect_left(items, holder.start_char - _LONGEST_FINDING, key=_START)
        items = [item for item in items[first:last] if item["end"] > holder.start_char]
    return tuple(map(_adapter(_RECORDS[kind]).validate_python, items))


def _first(kind: str, token: Token) -> Any:
    return next(iter(_found(kind, token.doc[token.i : token.i + 1])), None)


def _is_metaphor(token: Token) -> bool:
    return _first("metaphors", token) is not None


def _literal(holder: Doc | Span) -> str:
    record = _record(holder.doc)
    if isinstance(holder, Doc):
        return record["literal"]
    start, end, edits = holder.start_char, holder.end_char, record["edits"]
    near = edits[bisect_left(edits, start, key=_START) : bisect_right(edits, end, key=_START)]
    # An insertion belongs to the text before it.
    inside = [
        Edit(edit["start"] - start, edit["end"] - start, edit["text"]) for edit in near if start < edit["end"] <= end
    ]
    return apply_edits(record["text"][start:end], inside)


def _analysis(doc: Doc) -> Analysis:
    return _adapter(Analysis).validate_python(_record(doc))
