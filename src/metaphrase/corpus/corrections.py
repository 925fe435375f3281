"""Read a concordance back, with the reader's verdicts and corrections."""

import json
import logging
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from metaphrase.corpus import columns
from metaphrase.corpus.concordance import META_PREFIX, OWN
from metaphrase.corpus.formats.delimited import undefused
from metaphrase.corpus.items import as_text, plain
from metaphrase.errors import InputError
from metaphrase.limits import DOCUMENT_CHARACTERS
from metaphrase.records import FORMAT, Analysis, Idiom, Mapping, Metaphor

ACCEPTED = frozenset("yes y ok okay true 1 accept accepted correct corrected right keep metaphor idiom ✓".split())  # noqa: SIM905
REJECTED = frozenset(
    [*"no n false 0 reject rejected wrong incorrect literal drop delete remove exclude ✗".split(), "not a metaphor"]  # noqa: SIM905
)
_REQUIRED = ("document", "id", "kind", "left", "word", "right", "start", "words", "model", "format")
_log = logging.getLogger(__name__)


def check_format(number: Any) -> None:
    if isinstance(number, int) and number > FORMAT:
        raise InputError(f"results of format {number} need a newer version of metaphrase; this one reads {FORMAT}")


class _Row:
    def __init__(self, cells: dict[str, Any]) -> None:
        restored = {name: undefused(cell) if isinstance(cell, str) else cell for name, cell in cells.items()}
        self._own = {name.lower(): as_text(cell) for name, cell in restored.items() if name.lower() in OWN}
        others = {name: plain(cell) for name, cell in restored.items() if name.lower() not in OWN}
        self.meta = {undefused(name).removeprefix(META_PREFIX): cell for name, cell in others.items()}
        if "format" in self._own:
            check_format(int(self.number("format", 1, math.inf)))
        if missing := [name for name in _REQUIRED if name not in self._own]:
            raise InputError(f"not a concordance from `metaphrase analyze`: no column {missing[0]!r}")

    def __getitem__(self, name: str) -> str:
        return self._own.get(name, "")

    def optional(self, name: str) -> str | None:
        return self[name].strip() or None

    def number(self, name: str, low: float, high: float) -> float:
        """A spreadsheet may have saved it with a decimal comma, or a whole number with separators."""
        cell = self[name].strip().replace("−", "-")
        if high > 1 and cell[-4:-3] in (",", ".", " ", "\xa0", "\u202f"):
            cell = cell.replace(cell[-4], "")
        try:
            value = float(cell.replace(",", "."))
        except ValueError:
            value = math.nan
        if not (low <= value <= high and math.isfinite(value)):
            raise InputError(f"{name} must be a number from {low:,} to {high:,}, not {self[name]!r:.40}")
        return value

    def is_kept(self) -> bool:
        verdict = columns.key(self["verdict"]).rstrip(".!")
        if verdict and verdict not in ACCEPTED | REJECTED:
            raise InputError(f"the verdict {self['verdict']!r:.40} is unclear; write yes or no, or leave it empty")
        return verdict not in REJECTED

    def mapping(self) -> Mapping | None:
        target, source = (" ".join(self[name].split()).upper() for name in ("target", "source"))
        if bool(target) != bool(source):
            raise InputError("a mapping needs both a target and a source; fill in or clear both")
        details = map(self.optional, ("target_word", "target_concept", "source_concept"))
        return Mapping(target, source, *details) if target else None


@dataclass
class _Document:
    first: _Row
    words: int
    settings: dict[str, Any]
    findings: list[Metaphor | Idiom] = field(default_factory=list)
    contexts: list[tuple[int, str]] = field(default_factory=list)

    def add(self, row: _Row) -> None:
        kind = columns.key(row["kind"])
        if kind == "none":
            return
        if kind not in ("metaphor", "idiom", "phrasal verb"):
            raise InputError(f"kind must be metaphor, idiom, phrasal verb or none, not {row['kind']!r:.40}")
        start, word = int(row.number("start", 0, DOCUMENT_CHARACTERS)), row["word"]
        left = row["left"][max(0, len(row["left"]) - start) :]
        self.contexts.append((start - len(left), left + word + row["right"]))
        if not row.is_kept():
            return
        span, score = (start, start + len(word), word), row.number("score", 0, 1)
        paraphrase, idiom = row.optional("paraphrase"), row.optional("idiom")
        if kind == "metaphor":
            lemma, novelty = row.optional("lemma") or word.lower(), row.number("novelty", -1, 1)
            self.findings.append(
                Metaphor(*span, lemma, row["pos"], score, novelty, paraphrase, (), row.mapping(), idiom)
            )
        else:
            self.findings.append(Idiom(*span, idiom or word, paraphrase or "", score, row.mapping(), kind != "idiom"))

    def analysis(self) -> Analysis:
        findings = sorted(self.findings, key=lambda found: found.start)
        # The words go in last, so that they stand at their offsets even if a context was edited.
        text = _laid_out(self.contexts)
        text = _overlaid(text, [(found.start, found.text) for found in findings])
        return Analysis(
            format=FORMAT,
            model=self.first["model"],
            id=self.first["id"],
            meta=self.first.meta,
            words=self.words,
            text=text,
            literal=text,
            edits=(),
            metaphors=tuple(found for found in findings if isinstance(found, Metaphor)),
            idioms=tuple(found for found in findings if isinstance(found, Idiom)),
            settings=self.settings,
        )


def _laid_out(contexts: list[tuple[int, str]]) -> str:
    """The sentences at their offsets, with white space for the text between them."""
    length = max((start + len(text) for start, text in contexts), default=0)
    breaks = [(start + len(text), "\n\n") for start, text in contexts]
    return _overlaid(_overlaid(" " * length, breaks)[:length], contexts)


def _overlaid(text: str, pieces: list[tuple[int, str]]) -> str:
    parts, done = [], 0
    for start, piece in sorted(pieces):
        parts += [text[done:start], piece[max(0, done - start) :]]
        done = max(done, start + len(piece))
    return "".join([*parts, text[done:]])


def analyses(rows: Iterable[tuple[str, dict[str, Any]]]) -> Iterator[Analysis]:
    """The documents of a concordance, given each row with its place. The rows may be in any order."""
    documents: dict[tuple[float, str], _Document] = {}
    for place, cells in rows:
        try:
            row = _Row(cells)
            key = row.number("document", 1, 10**12), row["id"]
            if key not in documents:
                documents[key] = _Document(row, int(row.number("words", 0, DOCUMENT_CHARACTERS)), _settings(row))
            documents[key].add(row)
        except InputError as error:
            raise InputError(f"{place}: {error}") from error
    numbers = {number for number, _ in documents}
    if missing := int(max(numbers, default=0)) - len(numbers):
        _log.warning("every row of %d document(s) was deleted, so their words no longer count towards rates", missing)
    return (documents[key].analysis() for key in sorted(documents))


def _settings(row: _Row) -> dict[str, Any]:
    try:
        return {**json.loads(row["settings"] or "{}")}
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"settings must be a JSON object, not {row['settings']!r:.40}") from error
