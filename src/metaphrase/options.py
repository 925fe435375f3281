"""The settings of an analyzer. The command's options have the same names."""

import os
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any, Literal, get_args

from metaphrase.errors import InputError

IdiomMode = Literal["explain", "replace", "keep"]
IDIOM_MODES: tuple[str, ...] = get_args(IdiomMode)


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
    min_confidence: float = 0.5
    """Replace a word only if its best substitute is at least this likely to be right."""
    idioms: IdiomMode = "explain"
    idiom_file: str | Path | None = None
    """The user's own idioms, and shipped ones to switch off."""
    domain_file: str | Path | None = None
    """The user's own lexicon of source and target domains."""
    threads: int = field(default_factory=lambda: min(4, available_cores()))
    """More than a few gain little, because the Python steps take turns; use processes to scale further."""

    def settings(self) -> dict[str, Any]:
        """What a record says of the options: those that shape results, with files by name alone."""
        plain = {name: getattr(self, name) for name in ("all_words", "min_novelty", "min_confidence", "idioms")}
        files = {"idiom_file": self.idiom_file, "domain_file": self.domain_file}
        return plain | {name: Path(path).name for name, path in files.items() if path is not None}

    def __post_init__(self) -> None:
        for name, low in (("threshold", 0), ("min_novelty", -1), ("min_confidence", 0)):
            value = getattr(self, name)
            if (value is not None or name != "threshold") and not (
                isinstance(value, Real) and low <= float(value) <= 1
            ):
                raise InputError(f"{name} must be a number from {low} to 1, not {value!r}")
        if self.idioms not in IDIOM_MODES:
            raise InputError(f"idioms must be one of {', '.join(IDIOM_MODES)}, not {self.idioms!r}")
        if not isinstance(self.threads, int) or self.threads < 1:
            raise InputError(f"threads must be a whole number of at least 1, not {self.threads!r}")
