"""The user's own scheme of domains and topics, for words, phrases and stems such as `immigra*`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from metaphrase.errors import InputError
from metaphrase.model.sentence import Sentence
from metaphrase.text.words import fold, tokenize

SIDES = ("source", "target", "topic")
SHORTEST_STEM = 3

_is_term = re.compile(
    rf"(?:[^\W_][\w'.-]*|[^\W_]{{{SHORTEST_STEM},}}\*)(?: (?:[^\W_][\w'.-]*|[^\W_]{{{SHORTEST_STEM},}}\*))*"
).fullmatch


class Scheme:
    def __init__(self, rows: Iterable[tuple[str, dict[str, str]]] = ()) -> None:
        """From the rows of a table with the column `word` and one or more of `SIDES`, each with its place."""
        self._terms: dict[str, dict[tuple[str, ...], dict[str, str]]] = {}
        for where, row in rows:
            term = fold(row["word"]).lower()
            if not _is_term(term):
                advice = f"a word, a phrase, or a stem of {SHORTEST_STEM} letters or more and '*'"
                raise InputError(f"{where}: write {advice}, not {term[:40]!r}")
            if not any(map(row.get, SIDES)):
                raise InputError(f"{where}: {term!r} needs a name in the column source, target or topic")
            parts = ([part] if part[-1] == "*" else tokenize(part)[0] for part in term.split())
            words = tuple(word for part in parts for word in part if word != "-")
            labels = self._terms.setdefault(words[0], {}).setdefault(words, {})
            for side in SIDES:
                if (label := row.get(side, "").upper()) and labels.setdefault(side, label) != label:
                    raise InputError(f"{where}: {term!r} already has the {side} {labels[side]}")
        self._stems = sorted({len(word) - 1 for word in self._terms if word[-1] == "*"})

    def __bool__(self) -> bool:
        return bool(self._terms)

    def matches(self, sentence: Sentence) -> list[tuple[list[int], dict[str, str]]]:
        """The tokens and the labels of each term in the sentence, the most specific first."""
        indices = [index for index, word in enumerate(sentence.lower) if word != "-"]
        found = [
            (term, tokens, labels)
            for at, index in enumerate(indices)
            for key in dict.fromkeys(self._keys(sentence, index))
            for term, labels in self._terms.get(key, {}).items()
            if len(tokens := indices[at : at + len(term)]) == len(term)
            and all(_accepts(word, sentence, token) for word, token in zip(term, tokens, strict=True))
        ]
        found.sort(key=lambda each: (-len(each[0]), each[0][-1].endswith("*"), -len(each[0][-1])))
        return [each[1:] for each in found]

    def _keys(self, sentence: Sentence, index: int) -> Iterator[str]:
        word = sentence.lower[index]
        yield from (word, sentence.lemmas[index], *(f"{word[:size]}*" for size in self._stems))


def _accepts(word: str, sentence: Sentence, index: int) -> bool:
    given = sentence.lower[index]
    return given.startswith(word[:-1]) if word[-1] == "*" else word in (given, sentence.lemmas[index])


def own_labels(
    terms: list[tuple[list[int], dict[str, str]]], words: Sequence[int], about: Sequence[int]
) -> dict[str, str]:
    """Of a sentence's terms: the source of one among a figure's `words`, the target of one that the figure is said
    `about`, and the topic of the nearest."""
    own: dict[str, str] = {}
    for tokens, labels in terms:
        if "source" in labels and not set(tokens).isdisjoint(words):
            own.setdefault("source", labels["source"])
    for labels in (labels for index in about for tokens, labels in terms if index in tokens):
        if "target" in labels and labels["target"] != own.get("source"):
            own.setdefault("target", labels["target"])
    topics = [
        (min(abs(at - words[0]) for at in tokens), labels["topic"]) for tokens, labels in terms if "topic" in labels
    ]
    return own | ({"topic": min(topics, key=lambda pair: pair[0])[1]} if topics else {})
