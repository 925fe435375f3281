"""What one row of a concordance says, with the reader's corrections."""

import json
import math
from functools import cached_property
from typing import Any

from metaphrase.corpus.concordance import CORRECTABLE, META_PREFIX, OWN
from metaphrase.corpus.filled_row import FilledRow
from metaphrase.corpus.formats.delimited import undefused
from metaphrase.corpus.items import plain
from metaphrase.corpus.label_names import LABELS, typed_label
from metaphrase.errors import InputError
from metaphrase.files.cells import key
from metaphrase.records import FORMAT, Idiom, Mapping, Metaphor
from metaphrase.text.forms import lemmas_of

KEEP_AS_NEW = "!"
"""After a name that is meant as it is typed, though it is close to a known one."""

_REQUIRED = ("document", "id", "kind", "left", "word", "right", "start", "words", "model", "format")
_CODED = ("verdict", "target", "source")
_OPTIONAL = frozenset({"worn", "frame", "topic", "name", "meaning", "direct", "original"})
"""In a concordance that has neither "worn" nor "original", columns of these names are the user's own."""


def check_format(number: Any) -> None:
    if isinstance(number, int) and number > FORMAT:
        raise InputError(f"results of format {number} need a newer version of metaphrase; this one reads {FORMAT}")


class ConcordanceRow:
    def __init__(self, row: FilledRow) -> None:
        if row.optional("format"):
            check_format(int(row.number("format", 1, math.inf)))
        if missing := [name for name in _REQUIRED if name not in row]:
            advice = "`metaphrase convert` and `metaphrase.corpus.write_results` write one"
            raise row.error(f"not a concordance from `metaphrase analyze`: no column {missing[0]!r}; {advice}")
        if missing := [name for name in _CODED if name not in row]:
            raise row.error(f"no column {missing[0]!r}: if it was renamed, give it that name again")
        own = OWN if "worn" in row or "original" in row else OWN - _OPTIONAL
        self.cells = FilledRow(row.place, {name: cell for name, cell in row.cells.items() if name.lower() in own})
        others = {name: plain(cell) for name, cell in row.cells.items() if name.lower() not in own}
        self.meta = {undefused(name).removeprefix(META_PREFIX): cell for name, cell in others.items()}
        self.kind = key(row["kind"])
        if self.kind in ("", "none"):
            self.kind = "metaphor" if row.optional("word") else "none"
        if self.kind not in ("metaphor", "idiom", "phrasal verb", "none"):
            raise row.error(f"kind must be metaphor, idiom, phrasal verb or none, not {row['kind']!r:.40}")
        if self.kind != "none" and not row.optional("word"):
            raise row.error("the word is missing; to reject a row, write no under verdict")
        self.is_added = not (row.optional("start") and row.optional("score"))
        self.is_kept = row.answer("verdict") is not False

    @cached_property
    def original(self) -> dict[str, Any]:
        """The correctable cells as they were written, if the file says."""
        try:
            values = json.loads(self.cells["original"] or "[]")
            return {name: str(value or "").upper() for name, value in zip(CORRECTABLE, values, strict=bool(values))}
        except (ValueError, TypeError, RecursionError) as error:
            raise self.cells.error("the cell under original is not as it was written; clear it") from error

    def label(self, name: str) -> str:
        return typed_label(self.cells[name].rstrip().removesuffix(KEEP_AS_NEW))

    @cached_property
    def changed(self) -> set[str]:
        now = {name: self.label(name) for name in CORRECTABLE} | {"worn": "TRUE" * bool(self.cells.answer("worn"))}
        return {name for name, was in self.original.items() if name in self.cells and now[name] != was}

    def mapping(self) -> Mapping | None:
        target, source, frame, topic = map(self.label, LABELS)
        if bool(target) != bool(source):
            raise self.cells.error("a mapping needs both a target and a source; fill in or clear both")
        # A frame and a name that were left standing beside a corrected domain describe the old one.
        frame = "" if "source" in self.changed and "frame" not in self.changed else frame
        name = "" if "name" not in self.changed and not self.changed.isdisjoint(LABELS) else self.label("name")
        details = ("target_word", "target_concept", "source_concept")
        word, target_concept, source_concept = (None if self.is_added else self.cells.optional(at) for at in details)
        labels = (frame or None, topic or None, name or None)
        return Mapping(target, source, word, target_concept, source_concept, *labels) if target else None

    def finding(self, start: int, word: str) -> Metaphor | Idiom:
        """An added row may be a copy of another word's, so only what a reader would fill in is taken from it."""
        cells, span = self.cells, (start, start + len(word), word)
        worn, direct, mapping = bool(cells.answer("worn")), bool(cells.answer("direct")), self.mapping()
        score = 1.0 if self.is_added else cells.number("score", 0, 1)
        paraphrase, meaning, idiom, lemma = (
            None if self.is_added else cells.optional(name) for name in ("paraphrase", "meaning", "idiom", "lemma")
        )
        if self.kind != "metaphor":
            meaning = meaning or paraphrase or ""
            is_phrasal, paraphrase = self.kind != "idiom", None if paraphrase == meaning else paraphrase
            return Idiom(*span, idiom or word.lower(), meaning, score, mapping, is_phrasal, worn, paraphrase, direct)
        lemma = lemma or next(iter(lemmas_of(word.lower()).values()), [word.lower()])[0]
        pos, novelty = ("", 0.0) if self.is_added else (cells["pos"], cells.number("novelty", -1, 1))
        return Metaphor(*span, lemma, pos, score, novelty, paraphrase, (), mapping, idiom, worn, meaning, direct)
