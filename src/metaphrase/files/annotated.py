"""Read a user's labelled sentences: JSON Lines with tokens and labels, or lines with metaphors between asterisks."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from metaphrase.errors import InputError
from metaphrase.files.decoding import read_text

LARGEST_FILE = 20_000_000
"""Bytes: a hundred thousand sentences, or several times the whole VU Amsterdam corpus."""

_TABLES_AND_DOCUMENTS = frozenset({".csv", ".tsv", ".xlsx", ".xls", ".parquet", ".conllu", ".docx", ".pdf", ".rtf"})
_LABELS = {"0": False, "1": True, "0.0": False, "1.0": True, "false": False, "true": True, "none": None, "nan": None}
_JSON_LINE = re.compile(r"""^[ \t\[]*(?:\{[ \t]*)?["']tokens["'][ \t]*:|^[ \t\[]*\{[ \t]*["']""", re.MULTILINE)
# An asterisk is text if it is escaped or stands between spaces. Doubled ones mark a word too, as in Markdown.
_MARK = re.compile(r"(?P<text>\\\*|(?<!\S)\*+(?!\S))|\*+")


class Labelled(NamedTuple):
    text: str
    spans: list[tuple[int, int, bool | None]]
    """In order and covering the text: start, end, and whether it is metaphorical or, with None, not judged."""


def read_labelled(path: str | Path) -> list[Labelled]:
    path = Path(path)
    if path.suffix.lower() in _TABLES_AND_DOCUMENTS:
        raise InputError(f"{path}: save the labelled sentences as plain text or JSON Lines, one a line")
    text = read_text(path, LARGEST_FILE)
    parse = _from_json if _JSON_LINE.search(text) else _from_marks
    sentences = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        try:
            sentences += [parse(line.strip())] if line.strip() else []
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from error
    return sentences


def _from_json(line: str) -> Labelled:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise InputError("each line must be one JSON object")
    fields = {name.strip().lower(): value for name, value in row.items()}
    tokens, labels = fields.get("tokens"), fields.get("labels")
    if not (isinstance(tokens, list) and isinstance(labels, list) and all(isinstance(token, str) for token in tokens)):
        raise InputError('needs "tokens", a list of strings, and "labels", a list of 0 and 1')
    if len(tokens) != len(labels):
        raise InputError(f"has {len(tokens)} tokens but {len(labels)} labels")
    if wrong := [label for label in labels if str(label).lower() not in _LABELS]:
        raise InputError(f"a label must be 1 (metaphorical), 0 or null, not {wrong[0]!r:.40}")
    return _joined([(f"{token} ", _LABELS[str(label).lower()]) for token, label in zip(tokens, labels, strict=True)])


def _from_marks(line: str) -> Labelled:
    parts: list[tuple[str, bool | None]] = []
    inside, done = False, 0
    for mark in _MARK.finditer(line):
        parts.append((line[done : mark.start()] + (mark["text"] or "").lstrip("\\"), inside))
        inside, done = inside ^ (mark["text"] is None), mark.end()
    if inside:
        raise InputError(r"an asterisk has no partner; write *word* for a metaphor, and \* for an asterisk itself")
    return _joined([*parts, (line[done:], False)])


def _joined(parts: list[tuple[str, bool | None]]) -> Labelled:
    spans, start = [], 0
    for text, label in parts:
        spans.append((start, start := start + len(text), label))
    return Labelled("".join(text for text, _ in parts), spans)
