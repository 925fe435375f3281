"""The dictionary's rows, and the entries that they make up."""

import hashlib
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from metaphrase.files.shipped import read_tsv
from metaphrase.model.folder import DATA

TABLES = sorted((DATA / "idioms").glob("*.tsv"))
KINDS = ("verb", "noun", "adjective", "adverb", "clause", "phrasal")
PLAIN = ("never", "rarely", "sometimes", "mostly")


class Sense(NamedTuple):
    """One row. The README beside the tables describes the columns."""

    idiom: str
    kind: str
    plain: str
    meaning: str
    example: str
    literal: str
    source: str
    target: str
    plain_example: str


def read_dictionary() -> list[list[Sense]]:
    return grouped(Sense(**row) for row in read_tsv(*TABLES))


def grouped(rows: Iterable[Sense]) -> list[list[Sense]]:
    """The senses of each entry."""
    entries: dict[tuple[str, str], list[Sense]] = {}
    for row in rows:
        entries.setdefault((row.idiom, row.kind), []).append(row)
    return list(entries.values())


def fingerprint(entries: list[list[Sense]]) -> str:
    """A hash of the columns that the fitted arrays depend on."""
    text = "\n".join(f"{row.idiom} {row.kind} {row.example} {row.plain_example}" for rows in entries for row in rows)
    return hashlib.sha256(text.encode()).hexdigest()


def headword(pattern: str) -> str:
    """The name in records: "(as) old as the hills/sea" is "old as the hills"."""
    return " ".join(part.partition("/")[0] for part in pattern.split() if part[0] != "(")


def wordings(pattern: str) -> set[str]:
    """Every choice of a pattern's alternatives and optional words, in lower case and without hyphens."""
    choices = [part.strip("()").split("/") + [""] * (part[0] == "(") for part in pattern.lower().split()]
    return {" ".join(" ".join(words).replace("-", " ").split()) for words in product(*choices)}
