"""Find, explain and replace idioms and phrasal verbs. No dictionary is loaded yet, so none is found."""

from pathlib import Path
from typing import NamedTuple

from metaphrase.options import IdiomMode
from metaphrase.reader import Reader
from metaphrase.records import Edit, Idiom
from metaphrase.sentence import Sentence


class Match(NamedTuple):
    record: Idiom
    words: tuple[int, ...]
    """The idiom's own words."""
    covered: tuple[int, ...]
    """The words that must not be replaced alone: its own, and any other that its edits touch or quote."""
    edits: tuple[Edit, ...]


class Idioms:
    def __init__(self, reader: Reader, mode: IdiomMode, user_file: str | Path | None) -> None:
        pass

    def find(self, sentence: Sentence) -> list[Match]:
        return []
