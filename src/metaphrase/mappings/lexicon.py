"""Which source and target domain a word belongs to, in the shipped lexicons and in the user's own."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from metaphrase.errors import InputError
from metaphrase.files.shipped import read_tsv
from metaphrase.files.user_table import read_user_table
from metaphrase.model.folder import DATA
from metaphrase.text.words import fold

_WORD = re.compile(r"[^\W_][\w'.-]*")


class UserLexicon(NamedTuple):
    """Domains by lower-case word."""

    source: dict[str, str]
    target: dict[str, str]


@cache
def shipped_words(side: str) -> dict[str, str]:
    """The model-written "source" or "target" domain of each lemma."""
    return {row["word"]: row[side] for row in read_tsv(DATA / "domains" / f"{side}-words.tsv")}


def read_user_lexicon(path: str | Path | None) -> UserLexicon:
    """A table with the columns `word` and `source`, `target` or both."""
    lexicon = UserLexicon({}, {})
    for where, row in read_user_table(Path(path), "word") if path is not None else ():
        word = fold(row["word"]).lower()
        if not _WORD.fullmatch(word):
            raise InputError(f"{where}: the word must be a single word, not {word[:40]!r}")
        if not (row.get("source") or row.get("target")):
            raise InputError(f"{where}: {word!r} needs a domain in the column source or target")
        for side, domains in lexicon._asdict().items():
            if (domain := row.get(side, "").upper()) and domains.setdefault(word, domain) != domain:
                raise InputError(f"{where}: {word!r} already has the {side} {domains[word]}")
    return lexicon
