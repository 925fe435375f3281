"""The substitutes that people gave: MUNCH's training rows for metaphors, CoInCo and SWORDS for any word."""

from functools import cache
from typing import NamedTuple

import lemminflect

from training.data.paths import read_rows


class Answer(NamedTuple):
    sentence: str
    start: int
    word: str
    substitutes: list[str]
    is_munch: bool


def munch(split: str) -> list[Answer]:
    rows = [row for row in read_rows("paraphrase/munch") if row["split"] == split]
    return [Answer(row["sentence"], row["start"], row["word"], row["substitutes"], True) for row in rows]


def training_answers() -> list[Answer]:
    rows = read_rows("paraphrase/coinco") + read_rows("paraphrase/swords")
    return munch("train") + [
        Answer(row["sentence"], row["start"], row["word"], row["substitutes"], False) for row in rows
    ]


@cache
def lemmas_of(word: str) -> dict[str, str]:
    """A word form's lemma under each part of speech that it can have."""
    return {pos: lemmas[0] for pos, lemmas in lemminflect.getAllLemmas(word.lower()).items()}


def given(answer: Answer, pos: str) -> set[str]:
    """The lemmas of an answer's substitutes that can be of a part of speech."""
    lemmas = {lemmas_of(word).get(pos) for word in answer.substitutes}
    adjectival = {word.lower() for word in answer.substitutes if pos == "ADJ" and word.endswith(("ed", "ing"))}
    return {lemma for lemma in lemmas if lemma} | adjectival
