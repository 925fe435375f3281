"""Choose the column, or the field, that holds the text."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

from metaphrase.errors import InputError
from metaphrase.files.cells import is_blank, key
from metaphrase.files.header import TEXT_NAME

_IDENTIFIER = re.compile(r"(?:.*[ .])?(?:id|ids|uuid|key|kind|type|code|url)")
_LETTER = re.compile(r"[^\W\d_]")
_SAYING = re.compile(r"(?<!\S)[a-z]+(?!\S)|[^\W\d_][.!?]\W*$")
"""A word in lower case or the end of a sentence, which names and codes lack."""


def text_column(rows: Sequence[dict[str, Any]], wanted: str | None) -> str:
    """The column that was asked for, or the one named "text", or the only one that holds prose."""
    names = list(dict.fromkeys(chain(*rows)))
    if not names or wanted in names:
        return wanted or "text"
    if found := [name for name in names if key(name) == key(wanted or "text")]:
        return found[0]
    if wanted is not None:
        raise InputError(f"no column {wanted!r}; the columns are {_listed(names)}")
    texts: dict[str, list[str]] = {name: [] for name in names}
    for name, cell in chain(*(row.items() for row in rows)):
        texts[name] += [cell] if isinstance(cell, str) and cell.strip() else []
    usual = [name for name in names if TEXT_NAME.fullmatch(re.split("[ .]", key(name))[-1])]
    possible = [name for name in names if name in usual or len(names) == 1 or not _is_tag(name, texts[name])]
    prose = [name for name in possible if _is_prose(texts[name], name in usual)]
    worded = [name for name in usual if any(map(_LETTER.search, texts[name]))]
    empty = [name for name in names if (name in usual or "?" in name) and all(is_blank(row.get(name)) for row in rows)]
    short = [name for name in possible if len(names) == 1 or any(map(_SAYING.search, texts[name]))]
    candidates = prose or worded or [name for name in empty if name in usual] or short or empty
    if len(candidates) == 1:
        return candidates[0]
    raise InputError(f"which column holds the text? Give --text-column, one of {_listed(candidates or names)}")


def _is_tag(name: str, texts: list[str]) -> bool:
    """Whether a column holds ids or a constant. One word in one row could be either."""
    constant = len(set(texts)) == 1 and (len(texts) > 1 or " " not in texts[0])
    return constant or (_IDENTIFIER.fullmatch(key(name)) is not None and not _is_prose(texts, usual_name=False))


def _is_prose(texts: list[str], usual_name: bool) -> bool:
    """Names of people and places have several words too, but few in lower case."""
    words = [word for text in texts for word in text[:500].split() if word[0].isalpha()]
    if usual_name:
        return len(words) > 1.5 * len(texts)
    lower = sum(word[0].islower() for word in words)
    return len(words) > 5 * len(texts) or (len(words) >= 2 * len(texts) and lower > len(words) / 3)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"{name!r:.60}" for name in names[:30]) + (", ..." if len(names) > 30 else "")
