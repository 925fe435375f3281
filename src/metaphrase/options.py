"""The settings of an analyzer. The command's options have the same names."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any, Literal, get_args

from metaphrase.errors import InputError

IdiomMode = Literal["explain", "replace", "keep"]
IDIOM_MODES: tuple[str, ...] = get_args(IdiomMode)
GlossMode = Literal["none", "idioms", "all"]
GLOSS_MODES: tuple[str, ...] = get_args(GlossMode)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Options:
    model: str | Path | None = None
    """A model folder that supplies the metaphor and novelty scores. The shipped model does the other steps."""
    threshold: float | None = None
    """The lowest score of a reported metaphor; by default the model's own. 0 reports every word."""
    all_words: bool = False
    """Report function words too, as MIPVU counts them."""
    min_novelty: float = -1.0
    """Neither report nor replace metaphors less novel than this: -1 is worn out, 1 is new."""
    min_confidence: float = 0.9
    """Make an edit only if it is at least this likely to keep the grammar and the meaning."""
    idioms: IdiomMode = "replace"
    idiom_file: str | Path | None = None
    """The user's own words and idioms, and shipped ones to switch off."""
    domain_file: str | Path | None = None
    """The user's own lexicon of source and target domains."""
    threads: int = field(default_factory=lambda: min(4, available_cores()))
    """More than a few gain little, because the Python steps take turns; use processes to scale further."""
    worn: bool = False
    """Also show and replace the metaphors that no reader notices, as MIPVU counts them."""
    gloss: GlossMode = "idioms"
    """Which figures get a short meaning in brackets, where they cannot be replaced."""
    keep: Sequence[str] = ()
    """Terms that are never changed."""
    keep_file: str | Path | None = None
    """A file of such terms, one a line."""
    keep_quotes: bool = False
    """Never change a direct quotation."""

    @property
    def files(self) -> dict[str, Path]:
        """The user's own files that shape results, by option."""
        paths = {name: getattr(self, name) for name in ("idiom_file", "domain_file", "keep_file")}
        return {name: Path(path) for name, path in paths.items() if path is not None}

    def settings(self) -> dict[str, Any]:
        """What a record says of the options: those that shape results, with files by name alone."""
        names = ("all_words", "min_novelty", "min_confidence", "idioms", "worn", "gloss", "keep_quotes")
        plain = {name: getattr(self, name) for name in names} | ({"keep": list(self.keep)} if self.keep else {})
        return plain | {name: path.name for name, path in self.files.items()}

    def __post_init__(self) -> None:
        for name, low in (("threshold", 0), ("min_novelty", -1), ("min_confidence", 0)):
            value = getattr(self, name)
            if (value is not None or name != "threshold") and not (
                isinstance(value, Real) and low <= float(value) <= 1
            ):
                raise InputError(f"{name} must be a number from {low} to 1, not {value!r}")
        for name, modes in (("idioms", IDIOM_MODES), ("gloss", GLOSS_MODES)):
            if getattr(self, name) not in modes:
                raise InputError(f"{name} must be one of {', '.join(modes)}, not {getattr(self, name)!r}")
        terms = tuple(self.keep) if isinstance(self.keep, Iterable) and not isinstance(self.keep, str) else (self.keep,)
        if not all(isinstance(term, str) and term.strip() for term in terms):
            raise InputError(f"keep must be a term or a list of terms, not {self.keep!r:.40}")
        object.__setattr__(self, "keep", terms)
        if not isinstance(self.threads, int) or self.threads < 1:
            raise InputError(f"threads must be a whole number of at least 1, not {self.threads!r}")
