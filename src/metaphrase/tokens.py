"""Words and their offsets, by spaCy's English rules."""

import re
import threading
from functools import lru_cache

from spacy import util
from spacy.lang.en import EnglishDefaults
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

# spaCy's affix rules take time quadratic in the length of a run without spaces, so longer runs are cut more simply.
LONGEST_RUN = 80
# spaCy remembers every string it has seen; a new tokenizer now and then keeps memory bounded.
RUNS_PER_TOKENIZER = 200_000

_RUN = re.compile(r"\S+")
# spaCy would leave 'no!"—she', 'fell;costs' and 'rose.[2]' whole, and so hide their words.
_BREAK = re.compile(r"(—+|-{2,}|(?<=\w\w);(?=\w)|\[\d+\])")
# spaCy takes these for "I'd" and "we'd".
_WHOLE_WORDS = ("id", "wed")
_PLAIN_TOKEN = re.compile(r"\w+|(\W)\1*")
_TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', "‐": "-", "‑": "-", "\ufeff": " ", "\u200b": " "}
_FOLDED = re.compile(f"[{''.join(_TYPOGRAPHY)}\ud800-\udfff]")


def fold(text: str) -> str:
    """Replace typographic variants and lone surrogates, one character for one, so that offsets hold."""
    return _FOLDED.sub(lambda found: _TYPOGRAPHY.get(found[0], "\ufffd"), text)


def _english_tokenizer() -> Tokenizer:
    """What `spacy.blank("en")` has, without importing every spaCy plug-in that is installed, which takes seconds."""
    rules = EnglishDefaults
    return Tokenizer(
        Vocab(),
        {text: parts for text, parts in rules.tokenizer_exceptions.items() if text.lower() not in _WHOLE_WORDS},
        util.compile_prefix_regex(rules.prefixes or ()).search,
        util.compile_suffix_regex(rules.suffixes or ()).search,
        util.compile_infix_regex(rules.infixes or ()).finditer,
        url_match=rules.url_match,
    )


class _Splitter:
    """spaCy's blank tokenizer, on one run of non-space characters at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._uses = 0
        self._tokenizer: Tokenizer

    def __call__(self, run: str) -> tuple[str, ...]:
        if "://" not in run and len(parts := [part for part in _BREAK.split(run) if part]) > 1:
            return tuple(token for part in parts for token in self(part))
        # spaCy lists "don't" and "Mr." but not "DON'T" and "MR."; "U.S." must keep its capitals.
        recase = run.isascii() and run.count(".") < 2 and (run.isupper() or "'" in run)
        with self._lock:
            if self._uses % RUNS_PER_TOKENIZER == 0:
                self._tokenizer = _english_tokenizer()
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
