"""What a noun stands for: its target domain, and its WordNet concept."""

from metaphrase.mappings.concepts import concept, wordnet_word
from metaphrase.model.sentence import Sentence

PERSONAL = frozenset(
    "i me my myself you your yourself he him his himself she her herself we us our ourselves who whom".split()  # noqa: SIM905
)
_PEOPLE = 18
"""WordNet's supersense noun.person."""


def domain_of(sentence: Sentence, index: int) -> str | None:
    """None for "it", and for a noun that WordNet lacks. A name that it lacks is taken for a person's."""
    lemma, pos = sentence.lemmas[index], sentence.pos[index]
    if pos == "PRON":
        return "PERSON" if lemma in PERSONAL else None
    if pos == "PROPN" and not sentence.is_title:
        named = wordnet_word(lemma, "PROPN")
        return (named.target or None) if named else "ORGANIZATION" if sentence.words[index].isupper() else "PERSON"
    found = wordnet_word(lemma, "ADJ" if pos == "ADJ" else "NOUN")
    if found is None or not found.target:
        return None
    # An actor is a person, not a piece of culture; but how migrants are spoken of is how migration is.
    return "PERSON" if found.supersense == _PEOPLE and found.target != "MIGRATION" else found.target


def concept_of(sentence: Sentence, index: int) -> str | None:
    lemma, pos = sentence.lemmas[index], sentence.pos[index]
    if pos == "PRON":
        return "PERSON" if lemma in PERSONAL else None
    first, second = ("PROPN", "NOUN") if pos == "PROPN" and not sentence.is_title else ("NOUN", "PROPN")
    return concept(lemma, first) or concept(lemma, second)
