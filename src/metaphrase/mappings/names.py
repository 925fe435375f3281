"""The label to print for a mapping: its sense's own, or one from the model-written table, or else a composed one.

A name may have its subject in braces, as "{LIFE} IS A JOURNEY" has. That gives way to what the sentence is about.
"""

import re
from functools import lru_cache

from metaphrase.files.shipped import DATA, SortedTable
from metaphrase.model.labels import domain_table

NAMES = SortedTable(DATA / "domains" / "names.tsv")
"""Lines of a frame, a target and their name."""

_SUBJECT = re.compile(r"\{(.*?)\}")


@lru_cache(maxsize=50_000)
def name_of(own: str, frame: str, target: str, topic: str, is_about: bool = True) -> str:
    """`own` is the sense's name, if any. Unless the figure `is_about` the target or topic, the usual subject stays."""
    name = own or next(iter(NAMES.find(frame, target)), "") or composed(f"{{{label_of('targets', target)}}}", frame)
    subjects = (domain_table(table).get(key, {}) for table, key in (("targets", target), ("topics", topic)))
    subject = next((row["label"] for row in subjects if row.get("subject")), None)
    if topic and topic not in domain_table("topics"):  # a user's own
        subject = topic
    return _SUBJECT.sub(
        lambda usual: subject if is_about and subject and not name.endswith(f" {subject}") else usual[1], name
    )


def label_of(table: str, key: str) -> str:
    """A frame, target or topic as it reads in a name. A user's own reads as it is."""
    return domain_table(table).get(key, {}).get("label", key)


def composed(subject: str, frame: str, *, is_plural: bool = False) -> str:
    return f"{subject} {'ARE' if is_plural else 'IS'} {label_of('frames', frame)}"
