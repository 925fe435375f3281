"""Check that no sentence of a test set stands in the lexicon or among the model-written sentences."""

import re
import sys
from collections.abc import Iterator
from typing import Any

from training.data.corpus import text_of
from training.data.figures import held_out
from training.data.paths import read_rows
from training.lexicon.rows import read_senses

RUN = 8
"""Sharing this many words in a row counts as a copy, and so does a whole sentence of four words or more."""
SETS = (
    *("vua/all_pos_test", "vua/open_class_test", "paraphrase/munch", "idioms/epie_formal", "idioms/magpie"),
    *("pairs/mohx", "pairs/trofi", "mappings/metanet_examples", "figurative/films_dev", "figurative/impli"),
    *("sentiment/semeval2017_headlines", "sentiment/financial_phrasebank", "../inputs/rewrites", "../inputs/mappings"),
    "../inputs/cases",
)


def runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z0-9]+", text.lower())
    return {tuple(words[at : at + RUN]) for at in range(max(1, len(words) - RUN + 1))} if len(words) >= 4 else set()


def _text(row: dict[str, Any]) -> str:
    return row.get("text") or row.get("sentence") or " ".join(row.get("tokens", ()))


def leaks() -> Iterator[tuple[str, str]]:
    """Each written sentence that copies a test sentence, with the set's name. A long idiom is no copy."""
    tests = {name: [_text(row) for row in read_rows(name) if row.get("split", "test") == "test"] for name in SETS}
    tests["the held-out labels"] = [sentence.text for sentence in held_out("test")]
    known = {run: name for name, texts in tests.items() for text in texts for run in runs(text)}
    written = dict.fromkeys(text_of("written").splitlines(), 0)
    for sense in read_senses():
        written |= dict.fromkeys(f"{sense.example}|{sense.plain_example}".split("|"), len(sense.idiom.split()))
    for text, pattern_words in written.items():
        shared = runs(text) & known.keys()
        if shared and (pattern_words < RUN - 2 or shared == runs(text)):
            yield known[min(shared)], text


if __name__ == "__main__":
    found = [f"{name}: {text}" for name, text in leaks()]
    print(*found, f"{len(found)} written sentences copy a test sentence", sep="\n")
    sys.exit(bool(found))
