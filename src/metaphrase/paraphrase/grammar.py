"""Where a word may be replaced at all, and the form that its substitute takes there."""

import re

from metaphrase.model.sentence import Sentence
from metaphrase.text.forms import inflect

_JOINERS = frozenset("-/_'.")
_MENTIONS = frozenset({"word", "term", "verb", "noun", "adjective", "name", "call", "title"})
_PARTICLES = frozenset({"up", "down", "out", "off", "away", "back", "over", "apart", "aside", "together", "forward"})
_SPELLINGS = str.maketrans("zc", "ss")


def stands_alone(sentence: Sentence, index: int) -> bool:
    """False for a word that is part of something larger, or is named and not used."""
    word, after = sentence.words[index], index + 1
    following = sentence.lower[after] if after < len(sentence) else ""
    is_joined = (sentence.touches_previous(index) and sentence.words[index - 1] in "-/_.") or (
        sentence.touches_previous(after) and following in _JOINERS and sentence.touches_previous(after + 1)
    )
    is_mentioned = index > 1 and sentence.words[index - 1] in "\"'" and sentence.lemmas[index - 2] in _MENTIONS
    has_particle = sentence.pos[index] == "VERB" and (
        following in _PARTICLES - {"over"}
        or any(
            sentence.relations[child] == "prt"
            or (sentence.relations[child] == "advmod" and sentence.lower[child] in _PARTICLES)
            for child in sentence.children[index]
        )
    )
    is_modifier = sentence.pos[index] == "NOUN" and sentence.relations[index] in ("compound", "nmod")
    is_plain = word.isalpha() and (word.islower() or word.isupper() or word.istitle())
    return is_plain and not (is_joined or is_mentioned or has_particle or is_modifier or _is_name(sentence, index))


def _is_name(sentence: Sentence, index: int) -> bool:
    if not sentence.words[index][0].isupper() or sentence.is_title:
        return False
    if any(word[0].isalnum() for word in sentence.words[max(0, index - 3) : index]):
        return True
    return index + 1 < len(sentence) and sentence.tags[index + 1] in ("NNP", "NNPS")


def surface(sentence: Sentence, index: int, phrase: str, tag: str) -> str | None:
    """A substitute as it would be written here (Eq. 15), or None if it has no such form."""
    modifier, _, lemma = phrase.rpartition(" ")
    # Only a phrase of a modifier and its word can be inflected: "sharply increase", not "go back".
    if modifier and tag[0] == "V" and not (modifier.endswith("ly") or modifier == "also"):
        return None
    form = inflect(lemma, tag)
    if form is None or (modifier and tag[-1] in "RS" and tag != "NNS"):
        return None
    if modifier and tag[0] == "V" and modifier.endswith("ly") and _adverb_follows(sentence, index):
        return sentence.cased(index, f"{form} {modifier}")
    return sentence.cased(index, f"{modifier} {form}" if modifier else form)


def _adverb_follows(sentence: Sentence, index: int) -> bool:
    """As in "prices rose sharply", but not in "they sharply raised prices" or "were sharply raised"."""
    before_noun = sentence.relations[index] == "amod"
    return not before_noun and sentence.child(index, "dobj", "npadvmod", "auxpass", "ccomp", "xcomp", "acomp") is None


def clashes(sentence: Sentence, index: int, phrase: str) -> bool:
    """Whether a substitute would respell the word, repeat one nearby, or bring a modifier to a word that has one."""
    if _respelled(phrase) == _respelled(sentence.lemmas[index]):
        return True
    nearby = sentence.lemmas[max(0, index - 8) : index] + sentence.lemmas[index + 1 : index + 9]
    parts = phrase.split(" ")
    modified = sentence.child(index, "advmod", "amod", "compound", "npadvmod" if sentence.pos[index] == "ADJ" else "")
    return any(part in nearby for part in parts) or (len(parts) > 1 and modified is not None)


def _respelled(word: str) -> str:
    """The same for a British and an American spelling: colour, centre, realise, defence, fulfil."""
    return "".join(sorted(re.sub(r"(?<=o)u(?=[rl])|(?<=l)l|(?<=og)ue$", "", word).translate(_SPELLINGS)))
