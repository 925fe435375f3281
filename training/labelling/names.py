"""Sheets for naming mappings: one name for each vivid sense, and one for each pair of a frame and a target.

python -m training.labelling.names senses     sheets of the senses that have no name yet
python -m training.labelling.names pairs      the same for the pairs
python -m training.labelling.names merge      write the names, and any mended frame, into the tables
"""

import pickle
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from metaphrase.mappings.names import NAMES
from metaphrase.model.labels import domain_table
from training.data.figures import training_sentences
from training.labelling.sheets import SHEETS
from training.lexicon.rows import read_senses, write_senses
from training.lexicon.update import key_of

SHEET_LINES = 800
FEWEST_USES = 3

_is_name = re.compile(r"(?:\{[A-Z' -]+\} IS|[A-Z',-]+(?: [A-Z',-]+)* (?:IS|ARE)) [A-Z][A-Z', -]*").fullmatch


def _write(kind: str, lines: Sequence[tuple[Any, str]]) -> None:
    for number, start in enumerate(range(0, len(lines), SHEET_LINES), 1):
        keys, texts = zip(*lines[start : start + SHEET_LINES], strict=True)
        (SHEETS / f"{kind}-{number:02}.txt").write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
        (SHEETS / f"{kind}-{number:02}.pickle").write_bytes(pickle.dumps(keys))
    print(f"{kind}: {len(lines):,} lines")


def draw_senses() -> None:
    """Senses of one frame stand together, so that one writer gives like senses one name."""
    senses = sorted(
        (each for each in read_senses() if not each.worn and not each.name),
        key=lambda each: (each.frame or "~", each.target),
    )
    _write("names", [(key_of(each), f"{each.frame.lower()} | {each.headword} | {each.meaning}") for each in senses])


def draw_pairs() -> None:
    uses = defaultdict(list)
    for sentence in training_sentences():
        for mark in sentence.marks:
            uses[mark.frame, mark.target].append(f"{sentence.text[mark.start : mark.end]} ({mark.wording})".lower())
    for sense in read_senses():
        uses[sense.frame, sense.target].append(f"{sense.headword} ({sense.meaning})")
    pairs = [pair for pair in sorted(uses) if all(pair) and len(uses[pair]) >= FEWEST_USES and not NAMES.find(*pair)]
    shortest = {pair: sorted(set(uses[pair][:12]), key=len)[:3] for pair in pairs}
    _write("pairs", [(pair, f"{pair[0].lower()} > {pair[1].lower()}: {', '.join(shortest[pair])}") for pair in pairs])


def _read(kind: str) -> Iterator[tuple[Any, str, str]]:
    """Each line's key, its name, and the frame that its writer put in place of the one shown."""
    for path in sorted(SHEETS.glob(f"{kind}-*.rows")):
        keys, name = pickle.loads(path.with_suffix(".pickle").read_bytes()), ""
        for line in path.read_text(encoding="utf-8").upper().splitlines():
            numbers, name, frame = [cell.strip() for cell in [*line.split("|"), "", ""]][:3]
            if _is_name(name):
                for first, last in re.findall(r"(\d+)(?:-(\d+))?", numbers):
                    yield from ((key, name, frame) for key in keys[int(first) - 1 : int(last or first)])


def merge() -> None:
    senses = {key_of(sense): sense for sense in read_senses()}
    for key, name, frame in _read("names"):
        if key in senses and (frame := frame if frame in domain_table("frames") else senses[key].frame):
            senses[key] = senses[key]._replace(name=name, frame=frame)
    write_senses(senses.values())
    listed = (line.split("\t") for line in NAMES.path.read_text(encoding="utf-8").splitlines())
    names = {(frame, target): name for frame, target, name in listed} | {pair: name for pair, name, _ in _read("pairs")}
    NAMES.write([*pair, name] for pair, name in names.items())
    print(f"{sum(bool(sense.name) for sense in senses.values()):,} senses and {len(names):,} pairs have a name")


if __name__ == "__main__":
    {"senses": draw_senses, "pairs": draw_pairs, "merge": merge}[sys.argv[1]]()
