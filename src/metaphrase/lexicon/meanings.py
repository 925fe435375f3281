"""The plain words that state a meaning. The network's meaning vector is trained to predict them."""

import re

from metaphrase.text.forms import lemmas_of

_EMPTY = frozenset(
    """
    a an and are as at be been being by for from had has have her him his in into is it its me my of on one oneself or
    s someone something that the their them they to was were which who with you your
    """.split()  # noqa: SIM905
)


def meaning_words(text: str) -> list[str]:
    """The distinct lemmas of the words that carry meaning, in order."""
    words = [word for word in re.findall("[a-z]+", text.lower()) if word not in _EMPTY]
    lemmas = (lemmas_of(word).get("VERB") or lemmas_of(word).get("NOUN") or [word] for word in words)
    return list(dict.fromkeys(found[0] for found in lemmas))
