"""Read a concordance back, with the reader's verdicts and corrections."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from metaphrase.corpus.concordance_row import KEEP_AS_NEW, ConcordanceRow
from metaphrase.corpus.concordance_text import laid_out, located, overlaid
from metaphrase.corpus.context import CONTEXT_CHARACTERS
from metaphrase.corpus.filled_row import FilledRow
from metaphrase.corpus.items import as_text
from metaphrase.corpus.label_names import LABELS, likely_meant, shipped_labels
from metaphrase.files.cells import is_blank, key
from metaphrase.limits import DOCUMENT_CHARACTERS
from metaphrase.records import FORMAT, Analysis, Idiom, Metaphor

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corrected(Analysis):
    """A document from a concordance. Its text has only the sentences with a finding."""

    corrections: Counter[str] = field(default_factory=Counter, hash=False)
    """How many of its rows were confirmed, rejected, changed and added, and how many lack their original labels."""
    disputed: dict[str, str] = field(default_factory=dict, hash=False)
    """For each of the user's columns on which its rows disagree, where and how. A column of remarks may do so."""


def without_worn(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings of results that do not tell worn findings from noticed ones."""
    return {name: value for name, value in settings.items() if name != "worn"}


class _Document:
    def __init__(self, first: ConcordanceRow) -> None:
        self.id, self._model, self._settings = first.cells["id"], first.cells["model"], _settings(first.cells)
        self._words = int(first.cells.number("words", 0, DOCUMENT_CHARACTERS))
        self._meta, self._disputed = dict(first.meta), dict[str, str]()
        self._contexts: set[tuple[int, str]] = set()
        self._seen: dict[tuple[bool, int], tuple[str, Metaphor | Idiom | None]] = {}
        """By kind and offset: the row's place, and its finding unless it is rejected."""
        self._corrections: Counter[str] = Counter()
        self._unplaced: list[ConcordanceRow] = []
        self.repeats = 0

    def add(self, row: ConcordanceRow) -> None:
        cells = row.cells
        if cells.optional("words") and cells.number("words", 0, DOCUMENT_CHARACTERS) != self._words:
            raise cells.error(f"document {self.id} has {self._words:,} words on another row, and {cells['words']} here")
        for name, cell in row.meta.items():
            if is_blank(known := self._meta.get(name)):
                self._meta[name] = cell
            elif not is_blank(cell) and key(as_text(cell)) != key(as_text(known)):
                self._disputed.setdefault(name, f"{known!r:.40} on one row and {cell!r:.40} at {cells.place}")
        if row.kind == "none":
            return
        if not cells.optional("start"):
            return self._unplaced.append(row)
        start = int(cells.number("start", 0, DOCUMENT_CHARACTERS))
        left = cells["left"][max(0, len(cells["left"]) - start) :]
        self._contexts.add((start - len(left), left + cells["word"] + cells["right"]))
        self._count(row, start, cells["word"])

    def _count(self, row: ConcordanceRow, start: int, word: str) -> None:
        at, finding = (row.kind == "metaphor", start), row.finding(start, word) if row.is_kept else None
        if at not in self._seen:
            self._seen[at] = row.cells.place, finding
            done = {"rejected": not row.is_kept, "added": row.is_added, "changed": row.changed}
            self._corrections[next(filter(done.get, done), "confirmed" if row.cells.optional("verdict") else "")] += 1
            self._corrections["untraced"] += "original" not in row.cells
        elif self._seen[at][1] == finding:
            self.repeats += 1
        else:
            raise row.cells.error(
                f"this row and {self._seen[at][0]} say different things of one word of document {self.id}: remove the "
                "copy or the backup sheet, or clear its start if the row adds another word"
            )

    def analysis(self) -> Corrected:
        text = laid_out(self._contexts)
        for row in self._unplaced:
            left, word, right = (row.cells[name].strip() for name in ("left", "word", "right"))
            if not (span := located(text, left, word, right, {start for _, start in self._seen})):
                # Its sentence had no finding. It goes after the others, too far off to join an extended metaphor.
                before = laid_out([(0, text), (len(text) + CONTEXT_CHARACTERS * bool(text), left)]) + " " * bool(left)
                text = before + word + " " * right[:1].isalnum() + right
                span = len(before), len(before) + len(word)
            self._count(row, span[0], text[slice(*span)])
        findings = sorted((found for _, found in self._seen.values() if found), key=lambda found: found.start)
        # The words go in last, so that they stand at their offsets even if a context was edited.
        text = overlaid(text, [(found.start, found.text) for found in findings])
        return Corrected(
            format=FORMAT,
            model=self._model,
            id=self.id,
            meta=self._meta,
            words=self._words,
            text=text,
            literal=text,
            edits=(),
            metaphors=tuple(found for found in findings if isinstance(found, Metaphor)),
            idioms=tuple(found for found in findings if isinstance(found, Idiom)),
            settings=self._settings,
            corrections=self._corrections,
            disputed=self._disputed,
        )


class _Labels:
    """Tells a mistyped domain, frame or topic from a new one."""

    def __init__(self) -> None:
        self._known = {side: set(shipped_labels(side)) for side in LABELS}
        self._typed: dict[tuple[str, str], ConcordanceRow] = {}

    def add(self, row: ConcordanceRow) -> None:
        for side in LABELS if row.is_kept else ():
            self._known[side].add(row.original.get(side, ""))
            if row.cells[side].rstrip().endswith(KEEP_AS_NEW):
                self._known[side].add(row.label(side))
            elif row.label(side) and row.label(side) not in self._known[side]:
                self._typed.setdefault((side, row.label(side)), row)

    def check(self) -> None:
        for (side, label), row in self._typed.items():
            if label in self._known[side]:
                continue
            meant = likely_meant(label, self._known[side])
            guess = f"; did you mean {meant}?" if meant else "."
            problem = f"the {side} {label[:60]} is not a known one{guess}"
            # Without the original, the name may have come from the user's domain file.
            if meant and "original" in row.cells:
                raise row.cells.error(f"{problem} To make a new one, write {label[:60]}{KEEP_AS_NEW}")
            _log.warning("%s: %s It counts as a new %s", row.cells.place, problem, side)


def analyses(filled: Iterable[FilledRow]) -> Iterator[Corrected]:
    """The documents of a concordance. Its rows may be in any order."""
    documents: dict[tuple[float, str], _Document] = {}
    labels, added = _Labels(), []
    for row in map(ConcordanceRow, filled):
        labels.add(row)
        if row.is_added and not all(map(row.cells.optional, ("document", "id", "words"))) and row.kind != "none":
            added.append(row)
            continue
        if (at := (row.cells.number("document", 1, 10**12), row.cells["id"])) not in documents:
            documents[at] = _Document(row)
        documents[at].add(row)
    _add_by_name(documents, added)
    labels.check()
    numbers = {number for number, _ in documents}
    if missing := int(max(numbers, default=0)) - len(numbers):
        _log.warning("every row of %d document(s) was deleted, so their words no longer count towards rates", missing)
    finished = [documents[at].analysis() for at in sorted(documents)]
    if repeats := sum(document.repeats for document in documents.values()):
        _log.warning("%d row(s) repeat another row, as in a backup sheet; each finding counts once", repeats)
    return iter(finished)


def _add_by_name(documents: dict[tuple[float, str], _Document], rows: list[ConcordanceRow]) -> None:
    """Rows that were typed in, and give only their document's number or its id."""
    named: dict[tuple[float | None, str | None], list[_Document]] = defaultdict(list)
    for (number, identifier), document in documents.items() if rows else ():
        for name in ((number, None), (None, identifier), (number, identifier)):
            named[name].append(document)
    for row in rows:
        number_given = row.cells.number("document", 1, 10**12) if row.cells.optional("document") else None
        if len(found := named[number_given, row.cells["id"] or None]) != 1:
            raise row.cells.error("an added row needs the number under document that its document's other rows have")
        found[0].add(row)


def _settings(cells: FilledRow) -> dict[str, Any]:
    try:
        settings = {**json.loads(cells["settings"] or "{}")}
    except (ValueError, TypeError, RecursionError) as error:
        raise cells.error(f"settings must be a JSON object, not {cells['settings']!r:.40}") from error
    return settings if "worn" in cells else without_worn(settings)
