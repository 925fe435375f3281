"""The names of domains, frames and topics as people type them."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import cache

from metaphrase.files.shipped import DATA, read_tsv

LABELS = ("target", "source", "frame", "topic")
"""The fields of a mapping that take their values from a list."""


def typed_label(cell: str) -> str:
    return " ".join(cell.split()).upper()


@cache
def shipped_labels(side: str) -> frozenset[str]:
    return frozenset(next(iter(row.values())) for row in read_tsv(DATA / "domains" / f"{side}s.tsv"))


def likely_meant(label: str, known: Collection[str]) -> str | None:
    """The known name that this one is a slip for: nearly the same, or the same letters in another order."""
    shuffled = (name for name in sorted(known) if sorted(name) == sorted(label))
    return next(iter(get_close_matches(label[:100], known, 1, 0.72)), None) or next(shuffled, None)
