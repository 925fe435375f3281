"""British and American spelling."""

import re
from functools import cache

from metaphrase.files.shipped import DATA, read_tsv

SPELLINGS = DATA / "forms" / "spellings.tsv"
SAMPLE_CHARACTERS = 50_000

_WORD = re.compile(r"[A-Za-z]+")


@cache
def _british() -> dict[str, str]:
    return {row["american"]: row["british"] for row in read_tsv(SPELLINGS)}


def is_british(text: str) -> bool:
    """Whether more of the text's words have a British spelling than an American one."""
    words = set(_WORD.findall(text[:SAMPLE_CHARACTERS].lower()))
    # British writers may use -ize too, so that ending is no evidence.
    american = [word for word in words & _british().keys() if "iz" not in word]
    return len(words.intersection(_british().values())) > len(american)


def has_british_spelling(phrase: str) -> bool:
    return not _british().keys().isdisjoint(_WORD.findall(phrase))


def in_british(phrase: str) -> str:
    """A lower-case phrase in American spelling, respelled."""
    return _WORD.sub(lambda word: _british().get(word[0], word[0]), phrase)
