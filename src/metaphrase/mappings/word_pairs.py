"""Read two typed words as a verb or adjective and its noun."""

import re
from typing import NamedTuple

from metaphrase.errors import InputError
from metaphrase.mappings.concepts import ADJECTIVE_NOUN, RELATIONS, SUBJECT_VERB, VERB_OBJECT, wordnet_word
from metaphrase.text.forms import lemmas_of
from metaphrase.text.words import fold

WORD_CHARACTERS = 64
_WORD = re.compile(r"(?=.*[^\W\d_])[^\W_]+(?:['-][^\W_]+)*")


class Phrase(NamedTuple):
    word: str
    """The lemma of the verb or adjective."""
    noun: str
    """The noun's lemma."""
    relation: str


def read_phrase(first: str, second: str, relation: str | None) -> Phrase:
    """The words come in reading order, in any form and letter case."""
    first, second = _checked(first), _checked(second)
    if relation is None:
        relation = _likeliest_relation(first, second)
    if relation not in RELATIONS:
        raise InputError(f"relation must be one of {', '.join(RELATIONS)}, not {relation!r:.40}")
    word, noun = (second, first) if relation == SUBJECT_VERB else (first, second)
    return Phrase(_lemma(word, "ADJ" if relation == ADJECTIVE_NOUN else "VERB"), _lemma(noun, "NOUN"), relation)


def _checked(given: str) -> str:
    word = fold(given).strip().lower().removesuffix(".") if isinstance(given, str) else ""
    if len(word) > WORD_CHARACTERS or not _WORD.fullmatch(word):
        raise InputError(f"a pair is two single words of at most {WORD_CHARACTERS} characters, not {given!r:.40}")
    return word


def _lemma(word: str, pos: str) -> str:
    """Of the word and what it may be a form of ("saw", "see"), the commonest."""
    return max([word, *lemmas_of(word).get(pos, ())], key=lambda lemma: _frequency(lemma, pos))


def _frequency(lemma: str, pos: str) -> float:
    found = wordnet_word(lemma, pos)
    return found.frequency if found else 0.01


def _likeliest_relation(first: str, second: str) -> str:
    def use(word: str, pos: str) -> float:
        return _frequency(_lemma(word, pos), pos)

    # WordNet lists the participles that are common as adjectives, but counts most of their uses under the verb.
    is_participle = (
        first.endswith(("ed", "en", "ing")) and _lemma(first, "VERB") != first and wordnet_word(first, "ADJ")
    )
    likelihoods = {
        ADJECTIVE_NOUN: (use(first, "ADJ") + (use(first, "VERB") if is_participle else 0)) * use(second, "NOUN") * 2,
        VERB_OBJECT: use(first, "VERB") * use(second, "NOUN") * 1.5,
        SUBJECT_VERB: use(first, "NOUN") * use(second, "VERB"),
    }
    return max(likelihoods, key=likelihoods.__getitem__)
