"""A figure of speech in a sentence: what the lexicon finds, and what the wording and the mapping start from."""

from dataclasses import dataclass
from typing import NamedTuple

from metaphrase.model.sentence import Sentence


class Sense(NamedTuple):
    """One row of the lexicon. docs/lexicon.md describes the columns."""

    idiom: str
    kind: str
    worn: str
    meaning: str
    literal: str
    frame: str
    target: str
    example: str
    plain: str
    plain_example: str
    synonyms: str
    name: str = ""
    source: str = ""
    """Only a user's row has one. In the shipped rows it follows from the frame."""

    @property
    def wordings(self) -> list[str]:
        return self.literal.split(";") if self.literal else []

    @property
    def headword(self) -> str:
        """The form in records: "(as) old as the hills/sea" is "old as the hills"."""
        return " ".join(part.partition("/")[0] for part in self.idiom.split() if part[0] != "(")


class Slot(NamedTuple):
    kind: str
    """As the pattern writes it: "someone", "one's", "oneself"."""
    tokens: range


@dataclass(slots=True)
class Figure:
    sentence: Sentence
    words: tuple[int, ...]
    """Its own tokens, in order: no slot's filler, no modifier."""
    content: tuple[int, ...]
    lead: int
    """The verb or the head noun if it has one, or else its first content word."""
    first: int
    last: int
    noticed: float
    """The probability that a reader notices a figure here."""
    worn: bool
    sense: Sense | None = None
    """None for a figure that the lexicon lacks."""
    score: float = 0.0
    """The probability that the words have one of the entry's senses, and not a literal one."""
    share: float = 0.0
    """Given that, the probability of the senses that have this one's wording."""
    similarity: float = 0.0
    """The cosine between the words here and the sense's known uses."""
    uses: int = 0
    """How many labelled uses the sense has."""
    is_phrase: bool = False
    """Whether its entry has several words, or one and a slot."""
    slots: tuple[Slot, ...] = ()
    is_split: bool = False
    """An object stands between the verb and its particle."""
    is_modified: bool = False
    """It has another determiner than its pattern, or a modifier inside."""
    is_bent: bool = False
    """It departs from its pattern in another way: a word's number, an empty slot, the order."""
    has_known_construction: bool = True
    """Whether a use of the sense has been seen with what completes it here: an object, a clause, or nothing."""
    has_known_preposition: bool = True
    """The same for the preposition that follows it, if one does."""
    is_own: bool = False
    """Whether the sense comes from the user's file."""
