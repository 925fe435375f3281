"""Draw a random sample of a corpus's findings and sentences, as a sheet for a person to code."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from random import Random
from typing import Any

from metaphrase.corpus.context import around
from metaphrase.corpus.corrections import Corrected
from metaphrase.corpus.filled_row import SHEETS
from metaphrase.corpus.formats.tables import table_writer
from metaphrase.errors import InputError
from metaphrase.files.replacing import replacing
from metaphrase.records import Analysis
from metaphrase.study.counting import Counting, Run
from metaphrase.study.design import Design
from metaphrase.study.examples import Lowest
from metaphrase.study.passages import Passages

COLUMNS = (
    *("kind", "left", "word", "right", "verdict", "mapping", "mapping_verdict", "sentence", "figures", "task"),
    *("document", "id", "start", "counting", "found", "fingerprint"),
)
LONGEST_SENTENCE = 2_000
"""In characters. A longer run of text is no sentence that a coder could read."""

_JUDGE = "Under verdict, write yes if the word is {}, or else no. If you like, judge its mapping too."
_FIND = "Under figures, copy from the sentence each {}, with ; between them, or write none."
_WHAT = {
    True: ("a figure of speech that a reader would notice", "figure of speech that a reader would notice"),
    False: ("used as a metaphor, however worn", "word that is used as a metaphor, however worn"),
}
_log = logging.getLogger(__name__)


def fingerprint(analysis: Analysis) -> str:
    """Ties a row to its document and model. The letter before it keeps a spreadsheet from taking it for a number."""
    facts = f"{analysis.id} {analysis.words} {analysis.model}".encode(errors="replace")
    return f"d{blake2b(facts, digest_size=6).hexdigest()}"


def write_sample(
    analyses: Iterable[Analysis], path: Path, size: int, sentences: int, seed: int = 0, worn: bool = False
) -> tuple[int, int]:
    """Write the sheet, and give the numbers of findings and of sentences in it."""
    if (kind := path.suffix.lower()[1:]) not in SHEETS:
        raise InputError(f"{path}: a sample is written as .xlsx, .csv or .tsv")
    write, random, run = table_writer(kind), Random(seed), None
    findings, wholes = Lowest[dict[str, Any]](size), Lowest[dict[str, Any]](sentences)
    for number, analysis in enumerate(analyses, 1):
        run = run or Run(analysis, worn)
        run.admit(analysis)
        if isinstance(analysis, Corrected) and sentences:
            _log.warning("a concordance lacks the sentences without a finding, so none are drawn to measure recall")
            wholes, sentences = Lowest(0), 0
        document = {"document": number, "id": analysis.id, "fingerprint": fingerprint(analysis)}
        _draw(Passages(analysis, Design()), run.counting, document, random, findings, wholes if sentences else None)
    if run is None or not (findings.ranked or wholes.ranked):
        raise InputError("the results hold nothing to draw")
    if len(findings.ranked) < size:
        _log.warning("the results have only %d finding(s), so the sample holds them all", len(findings.ranked))
    what = _WHAT[run.counting is Counting.NOTICED]
    shared = {"counting": "noticed" if run.counting is Counting.NOTICED else "words"}
    rows = [row | shared | {"task": _JUDGE.format(what[0])} for _, row in findings.ranked]
    rows += [row | shared | {"task": _FIND.format(what[1])} for _, row in wholes.ranked]
    with replacing(path) as file:
        write(COLUMNS, ([row.get(name) for name in COLUMNS] for row in rows), file)
    return len(findings.ranked), len(wholes.ranked)


def _draw(
    passages: Passages,
    counting: Counting,
    document: dict[str, Any],
    random: Random,
    findings: Lowest[dict[str, Any]],
    wholes: Lowest[dict[str, Any]] | None,
) -> None:
    text = passages.analysis.text
    counted = list(filter(counting.is_metaphor, counting.counted(passages.analysis)))
    for found in counted:
        if findings.wants(rank := random.random()):
            left, right = (" ".join(side.split()) for side in around(text, passages.bounds, found.start, found.end))
            cells = {"left": left, "word": " ".join(found.text.split()), "right": right, "start": found.start}
            findings.add(rank, document | cells | {"kind": "finding", "mapping": str(found.mapping or "")})
    if wholes is None or not passages.analysis.words:
        return
    by_sentence = defaultdict(list)
    for found in counted:
        by_sentence[passages.sentence_at(found.start)].append(found)
    for index, sentence in enumerate(passages.sentences):
        start, end = sentence.starts[0], sentence.starts[-1] + len(sentence.words[-1])
        if wholes.wants(rank := random.random()) and end - start <= LONGEST_SENTENCE and passages.words_in(index):
            # As offsets, so that the coder does not see what the model found.
            spans = json.dumps([[found.start - start, found.end - start] for found in by_sentence[index]])
            shown = "".join(char if char.isprintable() else " " for char in text[start:end])
            wholes.add(rank, document | {"kind": "sentence", "sentence": shown, "start": start, "found": spans})
