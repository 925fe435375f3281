"""Markdown, which chat, e-mail and notes use too. Every pattern is bounded, which keeps the search linear."""

import re
from collections.abc import Iterator
from functools import lru_cache

from metaphrase.text.view import Span

# A row of tildes with an empty line under it is a divider.
FENCE = r"^[ \t>]{0,40}+(?P<fence>`{3,20}+|~{3,20}+(?![ \t\r]*+\n[ \t\r]*+\n))[^`\n]*+$"
UNREAD = r"""
      (?<![`\w])(?P<ticks>`{1,3}+)                                            # inline code, which may be wrapped
      (?:[^`\n]|\n(?![ \t\r]*\n)|(?!(?P=ticks))`){1,600}+(?P=ticks)(?!`)(?:s\b|(?!\w))
    | ^[ ]{0,3}\[(?P<defined>[^\[\]\n^]{1,300})\]:[ ]*+[^\s./\#]*+[./\#]\S[^\n]*  # a link's definition
    | \[\[[^\[\]\n]{1,300}\]\] | \[\^[^\[\]\s]{1,100}\]                       # a wiki link, a footnote's label
    | \{\{?[^{}\n]{1,80}\}                                                    # a template's field
"""
LINK = r"""!?\[(?P<label>[^\[\]]{0,300}+)\]
    (?P<target>\((?:[^\s()\[]|\([^\s()\[]{0,200}\)){1,2000}+(?:[ ]"[^"\[\n]{0,300}")?\)|\[[^\[\]\n]{0,100}\](?!\())?"""
EMPHASIS = r"""(?<![\w*\\~])(?P<mark>\*{1,3}+|_{1,3}+|~~)(?=[^\s*_~])
    (?=(?P<stressed>(?:(?!(?P=mark))[^\n]|\n(?![ \t\r]*\n)){1,500}+)(?<![\s\\])(?P=mark)(?!\w))"""
QUOTE = r"^(?:>[ ]?){1,20}+"

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\s*\n[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)[ \t]*\r?$", re.DOTALL | re.MULTILINE)
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n^]{1,300})\]:", re.MULTILINE)
_TABLE = re.compile(r"^[^\n]*+\n(?=[^\n|]*+\|)[ \t|:]*+-[ \t|:\r-]*+$(?:\n(?=[^\n|]*+\|)[^\n]*+)*+", re.MULTILINE)
_LIST_ITEM = re.compile(r" *(?:[-*+]|\d{1,9}[.)]) +")


def front_matter_end(text: str) -> int:
    return found.end() if (found := _FRONT_MATTER.match(text)) else 0


@lru_cache(maxsize=40)
def fence_closer(fence: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t>]{{0,40}}+{fence}{fence[0]}*+[ \t\r]*+$", re.MULTILINE)


def link_key(label: str) -> str:
    return " ".join(label.casefold().split())


def defined_links(text: str) -> set[str]:
    return set(map(link_key, _DEFINITION.findall(text))) if "]:" in text else set()


def cell_borders(text: str) -> set[int]:
    """The offsets of the bars between the cells of tables."""
    tables = _TABLE.finditer(text) if "|" in text else ()
    return {table.start() + bar.start() for table in tables for bar in re.finditer(r"(?<!\\)\|", table[0])}


def indented_code(text: str) -> Iterator[Span]:
    """The lines of indented code blocks. In any file but a Markdown file, an indented paragraph is prose."""
    margins, may_start = [0], True
    for found in re.finditer(r"[^\r\n]*(?:\r\n?|\n)?", text):
        line = found[0].rstrip().expandtabs(4)
        indent = len(line) - len(line.lstrip())
        item = _LIST_ITEM.match(line)
        while line and (may_start or item) and indent < margins[-1]:
            margins.pop()
        if line and may_start and indent >= margins[-1] + 4:
            yield found.span()
        else:
            margins += [item.end()] if item else []
            may_start = not line or line.startswith("#")
