"""What a noun stands for: its target domain, and its WordNet concept."""

from metaphrase.mappings.concepts import concept, wordnet_word
from metaphrase.model.sentence import Sentence

PERSONAL = frozenset(
    "i me my myself you your yourself he him his himself she her herself we us our ourselves who whom".split()  # noqa: SIM905
)
_PEOPLE = 18
"""WordNet's supersense noun.person."""


def domain_of(sentence: Sentence, index: int) -> str | None:
    """None for a name, for "it" and for a noun that WordNet lacks."""
    if sentence.pos[index] == "PRON":
        return "PERSON" if sentence.lower[index] in PERSONAL else None
    is_common = sentence.pos[index] == "NOUN" or sentence.is_title
    found = wordnet_word(sentence.lemmas[index], "NOUN") if is_common else None
    return found and ("PERSON" if found.supersense == _PEOPLE else found.target or None)


def concept_of(sentence: Sentence, index: int) -> str | None:
    lemma, pos = sentence.lemmas[index], sentence.pos[index]
    if pos == "PRON":
        return "PERSON" if lemma in PERSONAL else None
    first, second = ("PROPN", "NOUN") if pos == "PROPN" and not sentence.is_title else ("NOUN", "PROPN")
    return concept(lemma, first) or concept(lemma, second)
