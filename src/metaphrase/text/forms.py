"""Lemmas, inflected forms, letter case and the indefinite article."""

import re
from functools import lru_cache

from metaphrase.files.shipped import DATA, SortedTable
from metaphrase.records import Edit
from metaphrase.text.tags import POS_OF_TAG

LEMMAS, INFLECTIONS = (SortedTable(DATA / "forms" / f"{name}.tsv") for name in ("lemmas", "inflections"))
LEMMA_COLUMNS = ("NOUN", "VERB", "ADJ", "ADV")
INFLECTION_COLUMNS = ("NNS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RBR", "RBS")

_UNINFLECTED = frozenset({"NN", "JJ", "RB", "VB", "VBP"})
_DEGREE = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
_CLITICS = {"n't": "not", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will"}
VOWEL_SOUND = re.compile(
    r"hono|honest|heir|hour|8|1[18]\b|(?!eu|ewe|onc?e\b|one-|uni(?![mnd])|unidi|unani|u[bcfgklrstv][aeiou])[aeiou]",
    re.IGNORECASE,
)


@lru_cache(maxsize=100_000)
def lemmas_of(word: str) -> dict[str, list[str]]:
    """What a lower-case word may be a form of, by part of speech, the likeliest first."""
    return {pos: cell.split(",") for pos, cell in zip(LEMMA_COLUMNS, LEMMAS.find(word), strict=False) if cell}


@lru_cache(maxsize=100_000)
def lemma_of(word: str, tag: str) -> str:
    """The lower-case dictionary form. An unknown word is its own lemma."""
    word, pos = word.lower(), POS_OF_TAG[tag]
    if word in _CLITICS and pos in ("ADV", "AUX", "VERB"):
        return _CLITICS[word]
    if word in ("'s", "am", "are") and pos == "VERB":
        return "be"
    if tag in _UNINFLECTED or pos not in ("NOUN", "VERB", "ADJ", "ADV"):
        return word
    return lemmas_of(word).get(pos, [word])[0]


@lru_cache(maxsize=100_000)
def inflect(lemma: str, tag: str) -> str | None:
    """The form for a Penn tag (Eq. 15), or None if the dictionary has none: a guessed form may be no word."""
    if tag in _UNINFLECTED:
        return lemma
    known = dict(zip(INFLECTION_COLUMNS, INFLECTIONS.find(lemma), strict=False)).get(tag) or None
    if tag in _DEGREE and (known is None or len(lemma) > 6 or lemma.endswith(("ed", "ing", "ful", "ous"))):
        return f"{_DEGREE[tag]} {lemma}"
    return known


def is_english(word: str) -> bool:
    """Whether a lower-case word is a known form of an English content word."""
    return bool(lemmas_of(word))


def match_case(phrase: str, original: str, *, title: bool = False) -> str:
    """Write a phrase as the original was written. `title` says that the sentence capitalizes each word."""
    if original.isupper() and len(original) > 1:
        return phrase.upper()
    if not original[:1].isupper():
        return phrase
    words = phrase.split(" ") if title else [phrase]
    return " ".join(word[:1].upper() + word[1:] for word in words)


def article_edits(before: str, start: int, phrase: str) -> list[Edit]:
    """The edit, if one is needed, that makes the "a" or "an" at `start` agree with the phrase that now follows it."""
    wanted = "an" if VOWEL_SOUND.match(phrase) else "a"
    if before.lower() not in ("a", "an") or before.lower() == wanted:
        return []
    wanted = wanted.upper() if before.isupper() and phrase.isupper() else match_case(wanted, before[0])
    return [Edit(start, start + len(before), wanted, "grammar")]
