"""The user's own idioms, and shipped ones to switch off."""

import math
import re
from pathlib import Path

from metaphrase.errors import InputError
from metaphrase.files.user_table import read_user_table
from metaphrase.idioms.dictionary import KINDS, PLAIN, Sense, grouped, wordings
from metaphrase.idioms.examples import read_examples
from metaphrase.idioms.lexicon import Arrays, Lexicon, tabulate
from metaphrase.idioms.pattern import Role, compile_pattern
from metaphrase.model.reader import Reader
from metaphrase.text.words import fold

MOST_WORDS = 16
MOST_WORDINGS = 1_000
MOST_SLOTS = 3
OFF = "off"
TRUST = 3.0
"""Added to the usage logit of an entry that its writer says is never meant literally."""

_WORD = r"[^\s()/]+"
_is_part = re.compile(rf"{_WORD}(?:/{_WORD})*|\({_WORD}(?:/{_WORD})*\)").fullmatch


def own_lexicon(path: Path, reader: Reader, shipped: Lexicon, arrays: Arrays) -> Lexicon:
    """The file's entries. The shipped ones that it switches off, or words in the same way, are switched off."""
    numbers: dict[str, list[int]] = {}
    for number, senses in enumerate(shipped.rows):
        for wording in wordings(senses[0].idiom):
            numbers.setdefault(wording, []).append(number)
    rows = []
    for where, cells in read_user_table(path, "idiom", "meaning"):
        sense = _sense(where, cells)
        same = [number for wording in wordings(sense.idiom) for number in numbers.get(wording, ())]
        shipped.switched_off.update(same)
        if sense.meaning.lower() != OFF:
            rows.append(sense)
        elif not same:
            raise InputError(f"{where}: {sense.idiom!r} cannot be switched off: the dictionary has no such idiom")
    entries = grouped(rows)
    own = tabulate(entries, list(read_examples(reader, entries)), arrays)
    own["bias"] += [TRUST * (senses[0].plain == "never") for senses in entries]
    return Lexicon(entries, own)


def _sense(where: str, cells: dict[str, str]) -> Sense:
    values = {name: cells.get(name, "") for name in Sense._fields}
    idiom, meaning = fold(values["idiom"]).lower(), values["meaning"].removesuffix(".")
    is_verb = meaning.lower().startswith("to ")
    idiom = re.sub(r" ?/ ?", "/", re.sub(r"\bsomebody\b", "someone", idiom.removeprefix("to " * is_verb)))
    sense = Sense(**values)._replace(
        idiom=idiom,
        meaning=meaning,
        kind=values["kind"].lower() or ("verb" if is_verb else "clause"),
        plain=values["plain"].lower() or "never",
        source=values["source"].upper(),
        target=values["target"].upper(),
    )
    if problem := _problem(sense):
        raise InputError(f"{where}: {problem}")
    return sense


def _problem(sense: Sense) -> str | None:
    parts = sense.idiom.split()
    if not sense.meaning:
        return f"{sense.idiom!r:.60} has no meaning; write {OFF!r} to switch it off"
    for name, allowed in (("kind", KINDS), ("plain", PLAIN)):
        if getattr(sense, name) not in allowed:
            return f"{name} must be one of {', '.join(allowed)}, not {getattr(sense, name)!r:.40}"
    if bad := next((part for part in parts if not _is_part(part)), None):
        return f"cannot read {bad!r:.40}: brackets hold one optional word, and '/' parts single words"
    if len(parts) > MOST_WORDS or math.prod(part.count("/") + 1 + (part[0] == "(") for part in parts) > MOST_WORDINGS:
        return f"an idiom may have {MOST_WORDS} words and {MOST_WORDINGS:,} wordings at most"
    try:
        pattern = compile_pattern(sense.idiom, sense.kind)
    except ValueError:
        return "an alternative with a hyphen or an apostrophe needs a row of its own"
    if not pattern.firm or len(pattern.elements) < 2:
        return f"{sense.idiom!r:.60} is no idiom: it needs two words, one of them neither optional nor a slot"
    if sum(element.role is Role.OBJECT for element in pattern.elements) > MOST_SLOTS:
        return f"an idiom may have {MOST_SLOTS} object slots at most"
    return None
