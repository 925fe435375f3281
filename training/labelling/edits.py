"""Sheets of the product's own edits, grouped by sense, on which a judge marks each and mends the wordings.

python -m training.labelling.edits draw PREFIX [trained]    unjudged edits of unseen sentences, or of those trained on
python -m training.labelling.edits merge PREFIX             store the verdicts, and mend the lexicon's wordings
"""

import csv
import gzip
import pickle
import random
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence

import metaphrase
from metaphrase.model.figure import Sense
from metaphrase.model.reader import whole
from metaphrase.records import Edit, apply_edits
from metaphrase.wording.rewriter import Change
from training.data import corpus
from training.data.corpus import GENRE_OF, Line
from training.data.figures import EDITS, Marked, read_packed, training_sentences
from training.labelling.sheets import SHEETS
from training.lexicon.rows import read_senses, write_senses
from training.lexicon.update import key_of

FILES = (*GENRE_OF, "nonfiction-oanc", "conversation-topicalchat")
MOST_SENTENCES = 16_000
"""Of each file, beside its spared labelled ones."""
MOST_USES = 8
LEAST_CONFIDENCE = 0.65
SHEET_CHARACTERS = 65_000
CONTEXT = 60


def changes_in(lines: Sequence[Line], least: float) -> Iterator[tuple[Line, Change, Sense]]:
    pipeline = metaphrase.load(min_confidence=least).pipeline
    for start in range(0, len(lines), 2_000):
        part = lines[start : start + 2_000]
        for line, changes in zip(
            part, pipeline.changes(pipeline.reader.read([whole(line.text) for line in part])), strict=True
        ):
            yield from (
                (line, change, change.figure.sense) for change in changes if change.figure.sense and change.edits
            )


def wording_of(change: Change, sense: Sense) -> str:
    return "" if change.choice is None else sense.wordings[change.choice]


def _shown(text: str, edits: list[Edit]) -> str:
    start, end = min(edit.start for edit in edits), max(edit.end for edit in edits)
    new = apply_edits(text, edits)[start:]
    before, after = text[:start], text[end:]
    change = f"[[{text[start:end]} => {new[: len(new) - len(after)]}]]"
    before = before if len(before) <= CONTEXT else "…" + before[-CONTEXT:].partition(" ")[2]
    return before + change + (after if len(after) <= CONTEXT else after[:CONTEXT].rpartition(" ")[0] + "…")


def _unseen(labelled: list[Marked]) -> Iterator[Line]:
    yield from (Line(*each[:3]) for each in labelled if each.is_spared)
    done = {each[:2] for each in labelled}
    for file in FILES:
        yield from [line for line in corpus.lines(file) if line[:2] not in done][
            : MOST_SENTENCES // (4 if "fiction" in file else 1)
        ]


def draw(prefix: str, kind: str = "unseen") -> None:
    labelled = training_sentences()
    trained = (Line(*each[:3]) for each in labelled if each.marks and not each.is_spared and each.file != "written")
    lines = list(trained if kind == "trained" else _unseen(labelled))
    judged = {
        (row["file"], int(row["sentence"]), int(row["start"]), row["wording"])
        for path in EDITS.glob("*.gz")
        for row in read_packed(path)
    }
    random.Random(prefix).shuffle(lines)
    groups: dict[tuple[Sense, str], list[tuple[Line, int, str]]] = defaultdict(list)
    for line, change, sense in changes_in(lines, LEAST_CONFIDENCE):
        start = change.figure.sentence.starts[change.figure.first]
        if (*line[:2], start, wording_of(change, sense)) not in judged:
            groups[sense, wording_of(change, sense)].append((line, start, _shown(line.text, change.edits)))
    sheets: list[tuple[list, list[str]]] = []
    for (sense, wording), uses in sorted(groups.items()):
        if not sheets or sum(map(len, sheets[-1][1])) > SHEET_CHARACTERS:
            sheets.append(([], []))
        keys, texts = sheets[-1]
        uses = uses[: MOST_USES + len(uses) // 10]
        keys.append((key_of(sense), wording, [use[:2] for use in uses]))
        texts.append(f"#{len(keys)} {sense.idiom} ({sense.kind}: {sense.meaning}) > {wording or 'GLOSS'}\n")
        texts += (f" {number}. {text}\n" for number, (_, _, text) in enumerate(uses, 1))
    for number, (keys, texts) in enumerate(sheets, 1):
        (SHEETS / f"{prefix}-{number:02}.txt").write_text("".join(texts), encoding="utf-8")
        (SHEETS / f"{prefix}-{number:02}.pickle").write_bytes(pickle.dumps(keys))
    print(f"{len(groups):,} wordings in {len(sheets)} sheets")


def merge(prefix: str) -> None:
    senses, rows = {key_of(sense): sense for sense in read_senses()}, []
    for path in sorted(SHEETS.glob(f"{prefix}-*.rows")):
        keys, text = pickle.loads(path.with_suffix(".pickle").read_bytes()), path.read_text(encoding="utf-8")
        for number, verdicts in re.findall(r"^(\d+)((?: +\d+[ush])+) *$", text, re.MULTILINE):
            key, wording, uses = keys[int(number) - 1]
            for at, verdict in re.findall(r"(\d+)(.)", verdicts):
                for line, start in uses[int(at) - 1 : int(at)]:
                    rows.append([line.file, line.offset, len(line.text), start, f"{key:010x}", wording, verdict])
        for number, better in re.findall(r"^(\d+)=(.*)$", text, re.MULTILINE):
            key, wording, _ = keys[int(number) - 1]
            if key in senses:
                own = senses[key].wordings or [""]
                mended = (
                    [better.strip() if each == wording else each for each in own]
                    if wording in own
                    else [*own, better.strip()]
                )
                senses[key] = senses[key]._replace(literal=";".join(dict.fromkeys(filter(None, mended))))
    write_senses(senses.values())
    EDITS.mkdir(exist_ok=True)
    with gzip.open(EDITS / f"{prefix}.tsv.gz", "wt", encoding="utf-8", newline="") as file:
        header = ("file", "sentence", "length", "start", "sense", "wording", "verdict")
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([header, *rows])
    print(f"{len(rows):,} verdicts")


if __name__ == "__main__":
    {"draw": draw, "merge": merge}[sys.argv[1]](*sys.argv[2:])
