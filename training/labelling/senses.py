"""Sheets for writing the lexicon from the labelled figures, sorted by dictionary form.

python -m training.labelling.senses draw PREFIX BATCHES...     sheets of those figures that have no sense yet
python -m training.labelling.senses check NAME                 print the faulty lines of NAME.rows
python -m training.labelling.senses merge PREFIX               write the rows into the lexicon, and store each sense
"""

import csv
import gzip
import pickle
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_letters
from typing import NamedTuple

from metaphrase.lexicon.entries import spellings
from metaphrase.lexicon.meanings import meaning_words
from metaphrase.lexicon.own_rows import problem_of
from metaphrase.lexicon.pattern import roots
from metaphrase.model.figure import Sense
from metaphrase.text.tags import ARTICLES, OBJECTS, PARTICLES, PREPOSITIONS, SLOTS
from metaphrase.text.words import fold
from training.data.figures import NO_SENSE, SENSES, Mark, Marked, held_out, sense_labels, training_sentences
from training.labelling.sheets import SHEETS
from training.lexicon.rows import read_senses, write_senses
from training.lexicon.update import key_of

MOST_USES = 16
SHEET_CHARACTERS = 60_000
CONTEXT = 45

Uses = list[tuple[Marked, Mark]]


class Heading(NamedTuple):
    form: str
    senses: dict[str, Sense]
    """By letter."""
    uses: list[Uses]
    """Those with the same wording share a line."""


def skeleton(form: str) -> str:
    words = fold(form).lower().replace("-", " ").replace(",", "").split()
    return " ".join(word for word in words if word not in ARTICLES | SLOTS)


def headings(sentences: Iterable[Marked]) -> Iterator[Heading]:
    listed: dict[str, list[Sense]] = defaultdict(list)
    for sense in read_senses():
        for key in set(map(skeleton, spellings(sense.idiom))):
            listed[key].append(sense)
    groups: dict[str, Uses] = defaultdict(list)
    for sentence in sentences:
        for mark in sentence.marks:
            if mark.form != "~" and sentence.key(mark) not in sense_labels():
                groups[skeleton(mark.form)].append((sentence, mark))
    for key, uses in sorted(groups.items()):
        words = key.split()
        shorter = words[:-1] if len(words) > 1 and words[-1] in PREPOSITIONS else words
        near = [key, " ".join([*words[:0], "be", *words]), " ".join(shorter), " ".join(words[words[:1] == ["be"] :])]
        near += (
            sorted(roots(key))
            if len(words) == 1
            else [" ".join([root, *words[1:]]) for root in sorted(roots(words[0]))]
            if words
            else []
        )
        senses = dict.fromkeys(sense for form in near for sense in listed.get(form, ()))
        by_wording: dict[tuple[str, ...], Uses] = defaultdict(list)
        for use in uses:
            by_wording[tuple(meaning_words(use[1].wording))].append(use)
        form = Counter(mark.form for _, mark in uses).most_common(1)[0][0]
        lines = sorted(by_wording.values(), key=len, reverse=True)[: MOST_USES + len(uses) // 6]
        yield Heading(form, dict(zip(ascii_letters.replace("x", "")[:36], senses, strict=False)), lines)


def _batches(pattern: str) -> list[Marked]:
    return held_out("dev") + held_out("test") if pattern == "held-out" else training_sentences(pattern)


def _shown(number: int, heading: Heading) -> str:
    lines = [f"#{number} {heading.form}"]
    for letter, sense in heading.senses.items():
        pattern = "" if sense.idiom == heading.form else f"{sense.idiom}, "
        lines.append(f" {letter}) {pattern}{sense.kind}{' worn' * bool(sense.worn)}: {sense.meaning} > {sense.literal}")
    for at, [(sentence, mark), *_] in enumerate(heading.uses, 1):
        before, after = sentence.text[: mark.start], sentence.text[mark.end :]
        before = before if len(before) <= CONTEXT else before[-CONTEXT:].partition(" ")[2]
        after = after if len(after) <= CONTEXT else after[:CONTEXT].rpartition(" ")[0]
        lines.append(f" {at}. {before}*{sentence.text[mark.start : mark.end]}*{after} > {mark.wording}")
    return "\n".join([*lines, ""])


def draw(prefix: str, sentences: Iterable[Marked]) -> None:
    sheets: list[list[Heading]] = []
    size = SHEET_CHARACTERS
    for heading in headings(sentences):
        if size >= SHEET_CHARACTERS:
            sheets.append([])
            size = 0
        sheets[-1].append(heading)
        size += len(_shown(0, heading)) + 150 * (not heading.senses)
    for number, sheet in enumerate(sheets, 1):
        (SHEETS / f"{prefix}-{number:02}.txt").write_text(
            "".join(map(_shown, range(1, len(sheet) + 1), sheet)), "utf-8"
        )
        (SHEETS / f"{prefix}-{number:02}.pickle").write_bytes(pickle.dumps([tuple(heading) for heading in sheet]))
    print(f"{sum(map(len, sheets)):,} forms in {len(sheets)} sheets")


def _new_sense(form: str, pattern: str, kind: str, meaning: str, literal: str, example: str) -> Sense:
    """In the lexicon's conventions: a pattern ends in no slot, and a phrasal verb has none."""
    words, wordings = fold(pattern or form).lower().split(), [each.strip() for each in literal.split(";")]
    if len(words) > 1 and words[-1] in OBJECTS:
        words, wordings = words[:-1], [re.sub(r" some(one|thing)$", "", each) for each in wordings]
    rest = [word for word in words[1:] if word not in OBJECTS]
    if kind in ("verb", "phrasal"):
        is_phrasal = bool(rest) and all(PREPOSITIONS.issuperset(word.strip("()").split("/")) for word in rest)
        if is_phrasal and len(rest) == 1 < len(words) - 1 and rest[0] in PARTICLES:
            words, wordings = [words[0], *rest], [re.sub(r" some(one|thing)$", "", each) for each in wordings]
        kind = "phrasal" if is_phrasal and OBJECTS.isdisjoint(words) else "verb"
    return Sense(" ".join(words), kind, "", meaning, ";".join(wordings), "", "", example.replace("*", ""), "", "", "")


def _read(name: str) -> Iterator[tuple[Heading, dict[str, Sense], dict[str, Uses]]]:
    """Each heading, its new and mended senses, and each sense's uses. A later line overrules an earlier one."""
    sheet = [Heading(*heading) for heading in pickle.loads((SHEETS / f"{name}.pickle").read_bytes())]
    written: list[dict[str, Sense]] = [{} for _ in sheet]
    chosen: list[dict[int, str]] = [{} for _ in sheet]
    for line in filter(None, (SHEETS / f"{name}.rows").read_text(encoding="utf-8").splitlines()):
        try:
            if not (found := re.fullmatch(r"(\d+)(?:([+=])([A-Za-z])\|(.*)|((?: +\d+[A-Za-z])+) *)", line)):
                raise ValueError("cannot read this line")
            at, letter, cells = int(found[1]) - 1, found[3], [cell.strip() for cell in (found[4] or "").split("|")]
            if found[2] == "+":
                sense = _new_sense(sheet[at].form, *cells)
                if problem := problem_of(sense):
                    raise ValueError(problem)
                written[at][letter] = sense
                chosen[at] = chosen[at] or dict.fromkeys(range(1, len(sheet[at].uses) + 1), letter)
            elif found[2] == "=":
                written[at][letter] = sheet[at].senses[letter]._replace(worn="", literal=cells[0])
            else:
                chosen[at] = {int(pair[:-1]): pair[-1] for pair in found[5].split()}
        except (ValueError, LookupError, TypeError) as error:
            print(f"{line}  <- {error!r}")
    for heading, own, letters in zip(sheet, written, chosen, strict=True):
        uses: dict[str, Uses] = defaultdict(list)
        for number, letter in letters.items():
            if number <= len(heading.uses) and letter in heading.senses | own:
                uses[letter] += heading.uses[number - 1]
        yield heading, own, uses


def merge(prefix: str) -> None:
    senses = {key_of(sense): sense for sense in read_senses()}
    owners = {(spelling, sense.kind): sense.idiom for sense in senses.values() for spelling in spellings(sense.idiom)}
    labels: dict[tuple[str, int], int] = {}
    for path in sorted(SHEETS.glob(f"{prefix}-*.rows")):
        for heading, written, uses in _read(path.stem):
            labels |= {sentence.key(mark): NO_SENSE for own in heading.uses for sentence, mark in own}
            for letter, sense in (heading.senses | written).items():
                marks = [mark for _, mark in uses.get(letter, ())]
                if letter in written and not (sense.frame or sense.target or key_of(sense) in senses):
                    marks = marks or [own[0][1] for own in heading.uses]
                    frame = Counter(mark.frame for mark in marks).most_common(1)[0][0]
                    target = Counter(mark.target for mark in marks).most_common(1)[0][0]
                    spelled = sorted(spellings(sense.idiom))
                    known = {owners.setdefault((spelling, sense.kind), sense.idiom) for spelling in spelled}
                    sense = sense._replace(
                        idiom=known.pop() if len(known) == 1 else sense.idiom, frame=frame, target=target
                    )
                    senses.setdefault(key_of(sense), sense)
                elif letter in written and key_of(sense) in senses:
                    senses[key_of(sense)] = senses[key_of(sense)]._replace(worn="", literal=sense.literal)
                labels |= {sentence.key(mark): key_of(sense) for sentence, mark in uses.get(letter, ())}
    write_senses(senses.values())
    rows = [(*place, f"{key:010x}") for place, key in sorted(labels.items())]
    SENSES.mkdir(exist_ok=True)
    with gzip.open(SENSES / f"{prefix}.tsv.gz", "wt", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([("file", "offset", "sense"), *rows])
    print(f"{len(senses):,} senses; {sum(map(bool, labels.values())):,} figures have one")


if __name__ == "__main__":
    if sys.argv[1] == "draw":
        draw(sys.argv[2], [each for name in sys.argv[3:] for each in _batches(name)])
    elif sys.argv[1] == "check":
        print(f"{sum(not uses for _, _, uses in _read(sys.argv[2]))} headings have no use with a sense")
    else:
        merge(sys.argv[2])
