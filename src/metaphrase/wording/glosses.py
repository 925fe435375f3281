"""A short meaning in brackets, right after a figure that cannot be replaced."""

from metaphrase.model import syntax
from metaphrase.model.figure import Figure, Sense
from metaphrase.model.sentence import Sentence
from metaphrase.records import Edit
from metaphrase.text.forms import inflect
from metaphrase.wording.fitting import is_joined, spelled
from metaphrase.wording.verbs import sure_tag, verb_place

LONGEST_GLOSS = 20
"""In tokens."""


def gloss(figure: Figure, sense: Sense) -> list[Edit]:
    """The edit, or none where a bracket would split a compound."""
    sentence, last = figure.sentence, figure.last
    if is_joined(sentence, figure.first, last) or sentence.lower[last + 1 : last + 2] == ["'s"]:
        return []
    meaning = sense.meaning
    if sense.kind in ("verb", "phrasal") and meaning.startswith("to "):
        meaning = _inflected(figure, meaning.split()[1:]) or meaning
    return [Edit(sentence.ends[last], sentence.ends[last], f" ({spelled(sentence, meaning)})", "gloss")]


def _inflected(figure: Figure, words: list[str]) -> str | None:
    """In the form of the figure's verb, so that the reader can put the one for the other."""
    sentence, at = figure.sentence, verb_place(words)
    tag = sure_tag(sentence, figure.lead)
    is_simple = {"be", "not", "or", "and"}.isdisjoint(words) and not any(word[-1] in ",;" for word in words)
    if tag is None or not is_simple or syntax.is_passive(sentence, figure.words, figure.lead):
        return None
    form = inflect(words[at], tag)
    return form and " ".join([*words[:at], form, *words[at + 1 :]])


def glossed(sentence: Sentence, figures: list[Figure]) -> set[int]:
    """The tokens of figures that a bracket already follows, and of those brackets. The writer has explained them."""
    found: set[int] = set()
    if "(" in sentence.words:
        for figure in figures:
            following = sentence.words[figure.last + 1 : figure.last + 1 + LONGEST_GLOSS]
            if following[:1] == ["("] and ")" in following and following[1].islower():
                found.update(range(figure.first, figure.last + 1 + following.index(")")))
    return found
