"""A pattern's elements, and the word forms that each accepts."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from metaphrase.model.sentence import Sentence
from metaphrase.text.forms import lemmas_of
from metaphrase.text.tags import ARTICLES, OBJECTS, POSSESSIVES, PREPOSITIONS
from metaphrase.text.words import tokenize

FUNCTION_WORDS = PREPOSITIONS | ARTICLES | frozenset("and or but nor it that this all no not n't 's ' so than".split())  # noqa: SIM905
_NEGATIONS = frozenset({"not", "never"})
_REFLEXIVE = re.compile(r"(?:my|your|him|her|it|one|our|them)sel(?:f|ves)").fullmatch
_FULL_FORMS = {"n't": ("not",), "'s": ("be",), "'re": ("be",), "'m": ("be",), "'ve": ("have",), "upon": ("on",)}
_ENDING = re.compile(r"([a-z]{3,}?)(?:ed|ing|es|(?<!s)s)").fullmatch


class Role(Enum):
    WORD = auto()
    VERB = auto()
    """Inflects freely."""
    HEAD_NOUN = auto()
    """May be singular or plural."""
    DETERMINER = auto()
    OBJECT = auto()
    REFLEXIVE = auto()


class Change:
    """How a text departs from a pattern, other than by inflection and by filling its slots.

    A match's changes are the bits of a plain integer, because the operators of `enum.Flag` are slow.
    """

    NONE = 0
    FORM = 1
    """Another number or degree of a word that is normally fixed."""
    DETERMINER = 2
    MODIFIER = 4
    SPLIT = 8
    """An object stands after the verb."""
    EMPTY_SLOT = 16
    MOVED = 32
    """Only the dependency triples match."""


class Element(NamedTuple):
    role: Role
    options: frozenset[str]
    optional: bool = False

    @property
    def is_firm(self) -> bool:
        """Whether every match has a word for it."""
        return not self.optional and self.role in (Role.WORD, Role.VERB, Role.HEAD_NOUN)

    @property
    def is_content(self) -> bool:
        return self.role is Role.VERB or (self.is_firm and not self.options <= FUNCTION_WORDS)


class Pattern(NamedTuple):
    kind: str
    elements: tuple[Element, ...]
    firm: tuple[int, ...]
    content: tuple[int, ...]
    forms: dict[int, frozenset[str]]
    """The roots of each firm element's words."""


class Found(NamedTuple):
    """A pattern's place in a sentence."""

    places: tuple[range, ...]
    """The tokens of each element; none for one that is left out."""
    changes: int


@lru_cache(maxsize=100_000)
def roots(word: str) -> frozenset[str]:
    """A lower-case word and every lemma that it may have, so that a wrong tag hides no idiom."""
    lemmas = {lemma for found in lemmas_of(word).values() for lemma in found}
    if lemmas <= {word} and (regular := _ENDING(word)):  # the table lacks many verbs: "backed", "prettied"
        stem = regular[1]
        lemmas = {stem, stem + "e", stem[:-1] if stem[-1] == stem[-2] else re.sub("i$", "y", stem)}
    return frozenset({word, word.removesuffix(".") or word, *lemmas, *_FULL_FORMS.get(word, ())})


def compile_pattern(text: str, kind: str) -> Pattern:
    elements = [element for part in text.lower().split() for element in _elements(part)]
    firm = [at for at, element in enumerate(elements) if element.is_firm]
    content = [at for at in firm if not elements[at].options <= FUNCTION_WORDS]
    if kind in ("verb", "phrasal") and firm:
        is_compound = "-" in text.split()[0]  # "second-guess"
        verb = next((at for at in firm[is_compound:] if elements[at].options.isdisjoint(_NEGATIONS)), firm[0])
        content = sorted({verb, *content})  # "back" and "round" are verbs here
        is_joined = verb + 2 in content and elements[verb + 1].options <= {"and", "or"}  # "wine and dine"
        for at in (verb, verb + 2 * is_joined):
            elements[at] = elements[at]._replace(role=Role.VERB)
    elif kind == "noun" and (content := content or firm[:1]):
        head = next((at for at in content if at + 1 in firm and elements[at + 1].options <= PREPOSITIONS), content[-1])
        elements[head] = elements[head]._replace(role=Role.HEAD_NOUN)
    forms = {at: frozenset().union(*map(roots, elements[at].options)) for at in firm}
    return Pattern(kind, tuple(elements), tuple(firm), tuple(content), forms)


def _elements(part: str) -> Iterator[Element]:
    optional, options = part[0] == "(", frozenset(part.strip("()").split("/"))
    if options & (ARTICLES | POSSESSIVES):
        yield Element(Role.DETERMINER, options | {"a", "an"} if options & {"a", "an"} else options, optional)
    elif options <= OBJECTS:
        yield Element(Role.OBJECT, options, optional)
    elif options == {"oneself"}:
        yield Element(Role.REFLEXIVE, options, optional)
    else:
        for words in zip(*map(tokens_of, options), strict=True):
            yield Element(Role.WORD, frozenset(words), optional)


def tokens_of(word: str) -> list[str]:
    """ "devil's" is two tokens, and so is "far-fetched". A word's alternatives must have equally many."""
    return [token for token in tokenize(word)[0] if token not in ("-", ",")]


def accepts(pattern: Pattern, element: Element, sentence: Sentence, index: int) -> int | None:
    """How one token departs from a word of the pattern, or None if it is another word."""
    word, tag = sentence.lower[index], sentence.tags[index]
    if word in element.options or word.removesuffix(".") in element.options:
        return Change.NONE
    if element.role is Role.REFLEXIVE:
        return Change.NONE if _REFLEXIVE(word) else None
    forms = roots(word)
    if not forms.isdisjoint(element.options):
        if element.role is Role.VERB or word in _FULL_FORMS or (element.role is Role.HEAD_NOUN and tag[0] == "N"):
            return Change.NONE
    elif all(forms.isdisjoint(roots(option)) for option in element.options):
        return None
    if "be" in forms or (tag[0] == "V" and pattern.kind == "clause"):
        return Change.NONE
    if tag == "NNS" and index and sentence.lower[index - 1] in ("our", "your", "their"):
        return Change.NONE
    # With one content word, another form is another phrase: "on hand" and "on hands".
    varies = tag in ("NN", "NNS", "JJ", "JJR", "JJS") and len(pattern.content) > 1 and element.role is not Role.VERB
    derived = any(option.endswith(("ing", "ed")) != word.endswith(("ing", "ed")) for option in element.options)
    return Change.FORM if varies and not derived else None
