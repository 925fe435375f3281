"""The concordance: a row for each metaphor or idiom, which a reader can correct in a spreadsheet."""

import json
import re
from collections.abc import Callable, Iterator
from typing import IO, Any

from metaphrase.corpus.context import around, sentence_starts
from metaphrase.corpus.formats import jsonl
from metaphrase.corpus.label_names import LABELS
from metaphrase.records import Analysis, Idiom, Metaphor

FINDING = (
    *("kind", "left", "word", "right", "paraphrase", "target", "source", "verdict"),
    *("worn", "frame", "topic", "name", "meaning", "direct", "score", "novelty"),
    *("lemma", "pos", "idiom", "target_word", "target_concept", "source_concept", "start"),
)
RUN = ("words", "model", "settings", "format")
CORRECTABLE = (*LABELS, "name", "worn")
"""The column "original" holds these as they were written, so that a reader's corrections can be told and counted."""
OWN = frozenset({"document", "id", *FINDING, *RUN, "original"})
META_PREFIX = "meta."
"""Before the name of a user's column that would pass for one of ours."""

_LINE_BREAK = re.compile(r"[\0-\x1f\x7f-\x9f\u2028\u2029]")


def concordance_rows(analysis: Analysis) -> list[dict[str, Any]]:
    """A dictionary for each metaphor and idiom, worn or not, in the text's order, ready for `pandas.DataFrame`."""
    meta = _meta(analysis)
    return [{"id": analysis.id, **dict(zip(FINDING, row, strict=True)), **meta} for row in _findings(analysis)]


def render(analysis: Analysis) -> str:
    """One line of JSON for a document. The table can be written only when all its columns are known."""
    run = [analysis.words, analysis.model, jsonl.dumps(analysis.settings), analysis.format]
    return jsonl.dumps([analysis.id, _meta(analysis), run, _findings(analysis)]) + "\n"


def write(write_table: Callable[..., None], lines: Callable[[], Iterator[bytes]], file: IO[bytes]) -> None:
    """A document without findings gets a row of kind "none": rates need its words."""
    names = list(dict.fromkeys(name for line in lines() for name in json.loads(line)[1]))
    nothing = ["none", *[None] * (len(FINDING) - 1)]
    correctable = list(map(FINDING.index, CORRECTABLE))

    def rows() -> Iterator[list[Any]]:
        for number, line in enumerate(lines(), 1):
            identifier, meta, run, findings = json.loads(line)
            for finding in findings or [nothing]:
                # A spreadsheet would translate true and false into the user's language.
                cells = [("yes" if cell else "no") if type(cell) is bool else cell for cell in finding]
                original = jsonl.dumps([finding[at] for at in correctable]) if findings else None
                yield [number, identifier, *cells, *map(meta.get, names), *run, original]

    write_table(["document", "id", *FINDING, *names, *RUN, "original"], rows(), file)


def _meta(analysis: Analysis) -> dict[str, Any]:
    return {
        META_PREFIX + name if name.lower() in OWN or name.startswith(META_PREFIX) else name: value
        for name, value in analysis.meta.items()
    }


def _findings(analysis: Analysis) -> list[list[Any]]:
    findings = analysis.figures(worn=True)
    starts = sentence_starts(analysis.text) if findings else []
    return [_row(analysis.text, starts, found) for found in findings]


def _row(text: str, starts: list[int], found: Metaphor | Idiom) -> list[Any]:
    left, right = around(text, starts, found.start, found.end)
    # One space for one character, so that a context can be put back at its offset.
    row: dict[str, Any] = {"left": left, "word": found.text, "right": right}
    row = {name: _LINE_BREAK.sub(" ", cell) for name, cell in row.items()}
    row |= {"verdict": "", "score": found.score, "idiom": found.idiom, "start": found.start}
    row |= {"worn": found.worn, "meaning": found.meaning, "direct": found.direct}
    if isinstance(found, Idiom):
        row |= {"kind": "phrasal verb" if found.phrasal else "idiom", "paraphrase": found.paraphrase or found.meaning}
    else:
        row |= {"kind": "metaphor", "paraphrase": found.paraphrase, "novelty": found.novelty}
        row |= {"lemma": found.lemma, "pos": found.pos}
    if found.mapping:
        row |= found.mapping.to_dict()
    return [row.get(name) for name in FINDING]
