"""What the page needs beside the record: a row for each sentence, and the edits behind each figure's wordings."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from metaphrase.analyzer import Analyzer
from metaphrase.display.html import runs, shade
from metaphrase.records import Analysis, Document, Edit, Idiom, Metaphor, apply_edits
from metaphrase.text.forms import VOWEL_SOUND, article_edits, match_case
from metaphrase.web.layout import Layout, Row
from metaphrase.web.parts import analyze_in_parts
from metaphrase.web.suggestions import BLANK, Finding, Suggestion, suggestions

_ARTICLE = re.compile(r"""(?P<word>\w,?\s+)?(?<![\w'’./-])(?P<article>an?)\s+["“‘'(\[]*\Z""", re.IGNORECASE)
_ARTICLE_REACH = 40


def view(analyzer: Analyzer, text: str) -> Iterator[dict[str, Any]]:
    """One item for each part of the text, when it is ready."""
    layout, start = Layout(text), 0
    for part in analyze_in_parts(analyzer, Document(text, "1"), layout):
        end = start + len(part.text)
        yield {
            "record": part.to_dict(),
            "rows": list(_rows(layout, part, start, end, analyzer.options.worn)),
            "is_html": layout.prose.is_html,
            "vowel_sound": VOWEL_SOUND.pattern,
        }
        start = end


def _rows(layout: Layout, part: Analysis, start: int, end: int, worn: bool) -> Iterator[dict[str, Any]]:
    rows, paragraphs = layout.rows_in(start, end), layout.paragraph_starts(start, end)
    figures: list[list[Finding]] = [[] for _ in rows]
    edits: list[list[Edit]] = [[] for _ in rows]
    for found in part.figures(worn=True):
        if isinstance(found, Idiom) or not found.idiom:
            figures[bisect_right(rows, found.start, key=lambda row: row.start) - 1].append(found)
    for edit in part.edits:
        edits[bisect_left(rows, edit.end, key=lambda row: row.end)].append(edit)
    places = {id(found): at for listed in (part.metaphors, part.idioms) for at, found in enumerate(listed)}
    for row, own, changes in zip(rows, figures, edits, strict=True):
        suggested = zip(own, suggestions(layout.text, own, changes), strict=True)
        shown = [(found, suggestion) for found, suggestion in suggested if worn or not found.worn or suggestion.edits]
        spans = [(found.start - row.start, found.end - row.start) for found, _ in shown]
        yield {
            "start": row.start,
            "opens": row.start in paragraphs,
            "runs": list(runs(layout.text[row.start : row.end], spans)),
            "figures": [{"index": places[id(pair[0])], **_figure(layout, row, *pair)} for pair in shown],
        }


def _figure(layout: Layout, row: Row, found: Finding, suggestion: Suggestion) -> dict[str, Any]:
    start, end = layout.in_prose(found.start), layout.in_prose(found.end)

    def placed(edits: Iterable[Edit]) -> list[dict[str, Any]]:
        return [own.to_dict() for edit in edits for own in layout.prose.edits(edit)]

    return {
        "list": "metaphors" if isinstance(found, Metaphor) else "idioms",
        "shade": shade(found.novelty) if isinstance(found, Metaphor) else None,
        "suggestion": _suggested(found, suggestion) if suggestion.edits else None,
        # With these the page fits any wording by itself, also while the server is down.
        "replacement": placed([Edit(start, end, BLANK)]),
        "gloss": placed([Edit(end, end, f" ({BLANK})", "gloss")]),
        "before_consonant": placed(_mended(layout, row, start, match_case("word", found.text))),
        "before_vowel": placed(_mended(layout, row, start, match_case("item", found.text))),
    }


def _suggested(found: Finding, suggestion: Suggestion) -> dict[str, Any]:
    edits = suggestion.edits
    inside = [replace(edit, start=edit.start - found.start, end=edit.end - found.start) for edit in edits]
    wording = suggestion.explanation or found.paraphrase
    return {
        "text": wording or apply_edits(found.text, (edit for edit in inside if edit.start >= 0)),
        "explanation": suggestion.explanation,
        "edits": [edit.to_dict() for edit in edits],
    }


def _mended(layout: Layout, row: Row, start: int, wording: str) -> list[Edit]:
    """The edit that an "a" or "an" needs if the wording is put at this offset of the prose."""
    found = _ARTICLE.search(layout.prose.text, max(layout.in_prose(row.start), start - _ARTICLE_REACH), start)
    # After another word, a capital is a name, as in "Plan A collapsed", unless the next word has one too.
    if not found or (found["word"] and found["article"] == "A" and wording.islower()):
        return []
    return article_edits(found["article"], found.start("article"), wording)
