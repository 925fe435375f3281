"""The user's own rows of the lexicon, and the shipped entries that they switch off."""

import math
import re
from collections.abc import Iterable

from metaphrase.errors import InputError
from metaphrase.lexicon.compiler import Read, extended
from metaphrase.lexicon.entries import KINDS, PLAIN, Arrays, Lexicon
from metaphrase.lexicon.pattern import Role, compile_pattern
from metaphrase.model.figure import Sense
from metaphrase.model.labels import domain_table
from metaphrase.text.forms import lemmas_of
from metaphrase.text.words import fold

MOST_WORDS = 16
MOST_SPELLINGS = 1_000
MOST_SLOTS = 3
OFF = "off"

_WORD = r"[^\s()/]+"
_is_part = re.compile(rf"{_WORD}(?:/{_WORD})*|\({_WORD}(?:/{_WORD})*\)").fullmatch
_WORN = {"": "", "no": "", "false": "", "0": "", "yes": "yes", "true": "yes", "1": "yes"}


def with_own_rows(
    shipped: Lexicon, rows: Iterable[tuple[str, dict[str, str]]], meanings: Arrays, read: Read
) -> Lexicon:
    """A shipped entry is switched off if a row says so, or has the same words."""
    entries: dict[tuple[str, str], list[Sense]] = {}
    switched_off = set()
    for where, cells in rows:
        sense = _sense(cells)
        if problem := problem_of(sense):
            raise InputError(f"{where}: {problem}")
        switched_off |= (same := shipped.entries_like(sense.idiom))
        if sense.meaning.lower() != OFF:
            entries.setdefault((sense.idiom, sense.kind), []).append(sense)
        elif not same:
            raise InputError(f"{where}: {sense.idiom!r} cannot be switched off: the lexicon has no such entry")
    lexicon = extended(shipped, [sense for senses in entries.values() for sense in senses], meanings, read)
    lexicon.switched_off = switched_off
    return lexicon


def _sense(cells: dict[str, str]) -> Sense:
    given = Sense(**{name: cells.get(name, "") for name in Sense._fields})
    meaning = given.meaning.removesuffix(".")
    is_verb = meaning.lower().startswith("to ")
    idiom = re.sub(
        r" ?/ ?", "/", re.sub(r"\bsomebody\b", "someone", fold(given.idiom).lower().removeprefix("to " * is_verb))
    )
    return given._replace(
        idiom=idiom,
        meaning=meaning,
        kind=given.kind.lower() or ("verb" if is_verb else _kind_of(idiom)),
        worn=_WORN.get(given.worn.lower(), given.worn),
        literal=";".join(filter(None, map(str.strip, given.literal.split(";")))),
        plain=given.plain.lower() or "never",
        **{name: getattr(given, name).upper() for name in ("frame", "source", "target", "name")},
    )


def _kind_of(idiom: str) -> str:
    if " " in idiom:
        return "clause"
    known = lemmas_of(idiom)
    return "noun" if not known or "NOUN" in known else "adverb" if known.keys() == {"ADV"} else "adjective"


def problem_of(sense: Sense) -> str | None:
    """What is wrong with a row, shipped or a user's."""
    parts = sense.idiom.split()
    if not sense.meaning:
        return f"{sense.idiom!r:.60} has no meaning; write {OFF!r} to switch it off"
    for name, allowed in (("kind", KINDS), ("plain", PLAIN), ("worn", ("yes", "no"))):
        if getattr(sense, name) not in ("", *allowed):
            return f"{name} must be one of {', '.join(allowed)}, not {getattr(sense, name)!r:.40}"
    if sense.frame and sense.frame not in domain_table("frames"):
        return f"{sense.frame!r:.40} is not one of the frames; a domain of your own goes in the column source"
    if bad := next((part for part in parts if not _is_part(part)), None):
        return f"cannot read {bad!r:.40}: brackets hold one optional word, and '/' parts single words"
    if len(parts) > MOST_WORDS or math.prod(part.count("/") + 1 + (part[0] == "(") for part in parts) > MOST_SPELLINGS:
        return f"an idiom may have {MOST_WORDS} words and {MOST_SPELLINGS:,} wordings at most"
    try:
        pattern = compile_pattern(sense.idiom, sense.kind)
    except ValueError:
        return "an alternative with a hyphen or an apostrophe needs a row of its own"
    if not pattern.firm:
        return f"{sense.idiom!r:.60} needs a word that is neither optional nor a slot"
    if sum(element.role is Role.OBJECT for element in pattern.elements) > MOST_SLOTS:
        return f"an idiom may have {MOST_SLOTS} object slots at most"
    return None
