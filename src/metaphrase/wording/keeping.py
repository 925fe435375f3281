"""What the user wants left as it is: terms, and direct quotations."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from metaphrase.model.sentence import Sentence
from metaphrase.text.forms import lemmas_of
from metaphrase.text.markup import Prose
from metaphrase.text.words import fold, tokenize

# A quotation ends at its closing mark or else with its paragraph, as a long one's first paragraphs do. A single mark
# must have its partner, because it may be an apostrophe.
_QUOTATION = re.compile(
    r"""
      (?<![\w.,!?])"(?:[^"\n]|\n(?![ \t\r]*\n))*+"?
    | (?<![\w.,!?])'(?=\w)(?:[^'\n]|\n(?![ \t\r]*\n)|(?<=\w)'(?=\w)|(?<=s)'(?=\ [a-z]+[^'\n]{0,200}[.,!?]')){1,2000}+'
    | «[^«»]*+»
    """,
    re.VERBOSE,
)


def _words(term: str) -> tuple[str, ...]:
    return tuple(word for word in tokenize(term.lower())[0] if word != "-")


class Keeper:
    def __init__(self, terms: Iterable[str], quotations: bool) -> None:
        self._terms: dict[str, list[list[set[str]]]] = {}
        for words in filter(None, map(_words, terms)):
            for form in (forms := list(map(_forms, words)))[0]:
                self._terms.setdefault(form, []).append(forms)
        self._quotations: WeakKeyDictionary[Prose, list[tuple[int, int]]] | None = (
            WeakKeyDictionary() if quotations else None
        )

    def kept(self, sentence: Sentence) -> set[int]:
        """The tokens that must not change. A term matches in any inflection, letter case and hyphenation."""
        found = self._quoted(sentence)
        if self._terms:
            indices = [index for index, word in enumerate(sentence.lower) if word != "-"]
            forms = [_forms(sentence.lower[index]) for index in indices]
            for at, own in enumerate(forms):
                for term in (term for form in own for term in self._terms.get(form, ())):
                    following = forms[at : at + len(term)]
                    if len(following) == len(term) and not any(map(set.isdisjoint, following, term)):
                        found.update(indices[at : at + len(term)])
        return found

    def _quoted(self, sentence: Sentence) -> set[int]:
        if self._quotations is None:
            return set()
        if (spans := self._quotations.get(sentence.prose)) is None:
            spans = self._quotations[sentence.prose] = [
                each.span() for each in _QUOTATION.finditer(fold(sentence.text))
            ]
        before = (bisect_right(spans, (start + 1, 0)) - 1 for start in sentence.starts)
        return {index for index, at in enumerate(before) if at >= 0 and sentence.starts[index] < spans[at][1]}


def _forms(word: str) -> set[str]:
    known = {lemma for lemmas in lemmas_of(word).values() for lemma in lemmas}
    return {word, *(known - {word} or (word.removesuffix(ending) for ending in ("s", "d", "ed", "ing")))}
