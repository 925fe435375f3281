"""What typesetting does to a word: ligatures, soft hyphens, and a hyphen at the end of a line."""

import re
import unicodedata
from collections.abc import Iterator

from metaphrase.text.forms import is_english
from metaphrase.text.view import Swap, View

_CHARACTER = re.compile("[\ufb00-\ufb06\u2060]|\xad(?![ \t]*[\r\n])")
_HYPHEN_AT_LINE_END = re.compile(r"[-\xad\u2010][ \t]{0,4}[\r\n]")
_BROKEN_WORD = re.compile(
    r"""(?<![^\W\d_])(?P<head>[^\W\d_]{1,30}+)(?P<hyphen>[-\xad\u2010]|[ ]-)
        (?P<gap>[ \t]{0,4}+(?:\r\n?|\n)[ \t]{0,40}+)
        (?=(?P<tail>[^\W\d_]{2,30})[^\w\s]{0,5}(?P<space>[ ])?)""",
    re.VERBOSE,
)


def typography_views(text: str) -> list[View]:
    """The views, each of the one before, that lead to whole words in plain letters. Most texts need none."""
    views = []
    if not text.isascii() and (swaps := list(map(_plain_letters, _CHARACTER.finditer(text)))):
        views.append(View(text, swaps))
        text = views[-1].text
    if _HYPHEN_AT_LINE_END.search(text) and (swaps := list(_joins(text))):
        views.append(View(text, swaps))
    return views


def _plain_letters(found: re.Match[str]) -> Swap:
    return Swap(*found.span(), unicodedata.normalize("NFKC", found[0]) if found[0].isalpha() else "", stays=False)


def _joins(text: str) -> Iterator[Swap]:
    done = 0
    for found in _BROKEN_WORD.finditer(text):
        if found.start("hyphen") < done:
            continue
        if found["hyphen"] == "\xad" or is_english((found["head"] + found["tail"]).lower()):
            start = found.start("hyphen")
        elif found["hyphen"] != " -" and found["tail"] not in ("and", "or"):  # "well-known", but not "pre- and post-"
            start = found.start("gap")
        else:
            continue
        yield Swap(start, found.end(), stays=False)
        if found["space"]:  # the line ends after the word instead, because sentence ends depend on line widths
            yield Swap(*found.span("space"), "\n", stays=False)
            done = found.end("space")
