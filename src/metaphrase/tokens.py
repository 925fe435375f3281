"""Words and their offsets, by spaCy's English rules."""

import re
import threading
from collections.abc import Callable
from functools import lru_cache

import spacy

# spaCy's affix rules take time quadratic in the length of a run without spaces, so longer runs are cut more simply.
LONGEST_RUN = 80
# spaCy remembers every string it has seen; a new tokenizer now and then keeps memory bounded.
RUNS_PER_TOKENIZER = 200_000

_RUN = re.compile(r"\S+")
_PLAIN_TOKEN = re.compile(r"\w+|(\W)\1*")
_TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', "‐": "-", "‑": "-", "\ufeff": " ", "\u200b": " "}
_FOLDED = re.compile(f"[{''.join(_TYPOGRAPHY)}\ud800-\udfff]")


def fold(text: str) -> str:
    """Replace typographic variants and lone surrogates, one character for one, so that offsets hold."""
    return _FOLDED.sub(lambda found: _TYPOGRAPHY.get(found[0], "\ufffd"), text)


class _Splitter:
    """spaCy's blank tokenizer, on one run of non-space characters at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._uses = 0
        self._tokenizer: Callable

    def __call__(self, run: str) -> tuple[str, ...]:
        # spaCy lists "don't" and "Mr." but not "DON'T" and "MR."; "U.S." must keep its capitals.
        recase = run.isascii() and run.count(".") < 2 and (run.isupper() or "'" in run)
        with self._lock:
            if self._uses % RUNS_PER_TOKENIZER == 0:
                self._tokenizer = spacy.blank("en").tokenizer
            self._uses += 1
            tokens = self._tokenizer(run.capitalize() if recase else run)
            return tuple(run[token.idx : token.idx + len(token)] for token in tokens)


_split = lru_cache(maxsize=100_000)(_Splitter())


def tokenize(text: str) -> tuple[list[str], list[int]]:
    """The folded tokens of a text and where each starts. White space makes no token."""
    words: list[str] = []
    starts: list[int] = []
    for found in _RUN.finditer(fold(text)):
        run, start = found[0], found.start()
        for word in _split(run) if len(run) <= LONGEST_RUN else (part[0] for part in _PLAIN_TOKEN.finditer(run)):
            words.append(word)
            starts.append(start)
            start += len(word)
    return words, starts
