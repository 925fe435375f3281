"""The frozen results. Their fields are the JSON record's, and offsets count code points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from metaphrase.display.notebook import notebook_html

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Document:
    """A text to analyze, with the id and metadata that its record will carry."""

    text: str | Sequence[str]
    """A string, or the caller's own tokens."""
    id: str
    meta: dict[str, Any] = field(default_factory=dict)
    spaces: Sequence[bool] | None = None
    """For tokens: whether a space follows each. By default one parts them all."""


class _Record:
    __slots__: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The record as plain dictionaries and lists, as in the JSON output."""
        return {name: _plain(getattr(self, name)) for name in self.__slots__}


def _plain(value: Any) -> Any:
    if type(value) is tuple:
        return [item.to_dict() for item in value]
    return value.to_dict() if isinstance(value, _Record) else value


@dataclass(frozen=True, slots=True)
class Edit(_Record):
    """Put `text` in place of the original's characters from `start` to `end`."""

    start: int
    end: int
    text: str
    kind: Literal["replace", "gloss", "grammar"] = "replace"
    """A gloss adds a meaning. A grammar edit mends what a replacement would leave wrong, such as "a" or "an"."""
    score: float | None = None
    """The confidence that the edit keeps the grammar and the meaning."""


@dataclass(frozen=True, slots=True)
class Alternative(_Record):
    text: str
    score: float


@dataclass(frozen=True, slots=True)
class Mapping(_Record):
    """TARGET IS SOURCE, as readable domains and, for single words, as WordNet concepts."""

    target: str
    source: str
    target_word: str | None = None
    target_concept: str | None = None
    source_concept: str | None = None
    frame: str | None = None
    """A narrower source that keeps direction and role: DARKNESS under LIGHT."""
    topic: str | None = None
    """The subject under discussion."""
    name: str | None = None
    """The label as a linguist prints it."""

    def __str__(self) -> str:
        return self.name or f"{self.target} IS {self.source}"


@dataclass(frozen=True, slots=True)
class Metaphor(_Record):
    start: int
    end: int
    text: str
    lemma: str
    pos: str
    score: float
    novelty: float
    paraphrase: str | None
    alternatives: tuple[Alternative, ...]
    mapping: Mapping | None
    idiom: str | None = None
    """The idiom or phrasal verb that the word is part of."""
    worn: bool = False
    """True where no reader would see a figure of speech."""
    meaning: str | None = None
    direct: bool = False
    """True for a simile or a stated metaphor ("my lawyer is a shark")."""


@dataclass(frozen=True, slots=True)
class Idiom(_Record):
    start: int
    end: int
    text: str
    idiom: str
    meaning: str
    score: float
    mapping: Mapping | None
    phrasal: bool = False
    worn: bool = False
    paraphrase: str | None = None
    direct: bool = False


@dataclass(frozen=True, slots=True)
class Pair(_Record):
    metaphorical: bool
    score: float
    mapping: Mapping | None


@dataclass(frozen=True, slots=True)
class Analysis(_Record):
    format: int
    model: str
    id: str
    meta: dict[str, Any] = field(hash=False)
    words: int
    text: str
    literal: str
    edits: tuple[Edit, ...]
    metaphors: tuple[Metaphor, ...]
    idioms: tuple[Idiom, ...]
    settings: dict[str, Any] = field(default_factory=dict, hash=False)
    """The options that shaped this result."""
    skipped: int = 0
    """The words of code and of other languages, which are not analyzed and not counted in `words`."""

    def figures(self, worn: bool = False) -> list[Metaphor | Idiom]:
        """The findings that a reader notices, or the worn ones too, by offset, with an idiom before its first word."""
        findings: list[Metaphor | Idiom] = [*self.idioms, *self.metaphors]
        return sorted((found for found in findings if worn or not found.worn), key=lambda found: found.start)

    def _repr_html_(self) -> str:
        return notebook_html(self.to_dict())


class Syntax(NamedTuple):
    """A sentence's tokens, with one item for each in every list. A root's head is -1."""

    starts: list[int]
    ends: list[int]
    lemmas: list[str]
    pos: list[str]
    tags: list[str]
    heads: list[int]
    relations: list[str]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits that are in order and do not overlap."""
    parts, done = [], 0
    for edit in edits:
        parts += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*parts, text[done:]])
