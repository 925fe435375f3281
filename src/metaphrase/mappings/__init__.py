"""Name the mapping behind a metaphor. No lexicon is loaded yet, so mappings are null."""

from pathlib import Path

from metaphrase.reader import Reader
from metaphrase.records import Mapping, Pair
from metaphrase.senses import Choice
from metaphrase.sentence import Sentence


class Mapper:
    def __init__(self, reader: Reader, user_file: str | Path | None) -> None:
        pass

    def mapping(self, sentence: Sentence, index: int, choice: Choice | None) -> Mapping | None:
        return None

    def pair(self, first: str, second: str, relation: str | None) -> Pair:
        raise NotImplementedError
