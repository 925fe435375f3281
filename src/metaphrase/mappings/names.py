"""The label to print for a mapping: from the model-written table, or else composed."""

from functools import lru_cache

from metaphrase.files.shipped import DATA, SortedTable
from metaphrase.model.labels import domain_table

NAMES = SortedTable(DATA / "domains" / "names.tsv")
"""Lines of a frame, a target, a topic or "*" for any, and their name."""


@lru_cache(maxsize=50_000)
def name_of(frame: str, target: str, topic: str) -> str:
    listed = NAMES.find(frame, target, topic or "*") or NAMES.find(frame, target, "*")
    return listed[0] if listed else composed(label_of("targets", target), label_of("frames", frame))


def label_of(table: str, key: str) -> str:
    """A frame, target or topic as it reads in a name. A user's own reads as it is."""
    return domain_table(table).get(key, {}).get("label", key)


def composed(subject: str, image: str, *, is_plural: bool = False) -> str:
    return f"{subject} {'ARE' if is_plural else 'IS'} {image}"
