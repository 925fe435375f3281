"""What is not English prose, and so is never a metaphor and never changed."""

import re
from collections.abc import Iterable

from spacy.lang.en.stop_words import STOP_WORDS

from metaphrase.morphology import is_english

# Each branch is bounded or cannot fail after a long match, which keeps the search linear.
_MARKUP = re.compile(
    r"""
      ^[ \t>]{0,40}(?P<fence>`{3,20}+|~{3,20}+)[^`\n]*$                       # fenced code, in a list or quote too
      (?s:.*?)(?:^[ \t>]{0,40}(?P=fence)|\Z)
    | <(?P<element>code|pre|script|style)\b(?s:.*?)(?:</(?P=element)>|\Z)
    | <!--(?s:.*?)(?:-->|\Z)
    | (?<![`\w])(?P<ticks>`{1,3}+)                                            # inline code, which may be wrapped
      (?:[^`\n]|\n(?![ \t\r]*\n)|(?!(?P=ticks))`){1,600}+(?P=ticks)(?!`)(?:s\b|(?!\w))
    | </?[A-Za-z][^<>]{0,500}>
    | \[[^\[\]]{0,300}\]                                                      # a Markdown link, with its title
      (?:\((?:[^\s()\[]|\([^\s()\[]{0,200}\)){1,2000}+(?:[ ]"[^"\[\n]{0,300}")?|\[[^\[\]\n]{0,100}\](?!\())
    | ^[ ]{0,3}\[[^\[\]\n^]{1,300}\]:[ ]*+[^\s./\#]*+[./\#]\S[^\n]*         # a link's definition
    | \[\[[^\[\]\n]{1,300}\]\] | \[\^[^\[\]\s]{1,100}\]                       # a wiki link, a footnote's label
    | \{\{?[^{}\n]{1,80}\}                                                    # a template's field
    """,
    re.VERBOSE | re.MULTILINE,
)
# Within a run without spaces: addresses, paths, tags, handles, options and identifiers.
_TECHNICAL = re.compile(r"[@#$]\w|://|\\|=|[^\W_]_+[^\W_]|\w\w\.[a-z]{2}|^\W*(?:--?|[~.]?/)[A-Za-z]|/\w+/|\w\(\)")
_SUSPECT_RUN = re.compile(r"(?<!\S)[^\s@#$:\\=_./(-]*+[@#$:\\=_./(-]\S+")
# Stop words of English that are everyday words of other European languages too.
_SHARED_WORDS = (
    "a all also am an as at be by do for had her i in is me mine no of on or per re see so to via was we will"
)
_SHARED = frozenset(_SHARED_WORDS.split())


def technical_spans(text: str) -> list[tuple[int, int]]:
    """Sorted, disjoint spans of code, markup, addresses, tags and handles."""
    spans = [found.span() for found in _MARKUP.finditer(text)]
    outside_markup = _MARKUP.sub(lambda found: " " * len(found[0]), text) if spans else text
    spans += [found.span() for found in _SUSPECT_RUN.finditer(outside_markup) if _TECHNICAL.search(found[0])]
    return sorted(spans)


def is_foreign(words: Iterable[str]) -> bool:
    """Whether a sentence is not English, judged by its lower-cased words other than names."""
    counted = unknown = telling = 0
    for word in words:
        if word.isalpha():
            counted += 1
            if word in STOP_WORDS:
                telling += word not in _SHARED
            elif not is_english(word):
                unknown += 1
    return unknown >= 2 and unknown > counted * (0.5 if telling else 0.34)
