"""The tags of HTML and XML, wherever they turn up: in a page, in Markdown, or in a scraped review."""

import re
from functools import cache

from metaphrase.text.view import Swap

_NAME = r"[A-Za-z][\w:-]{0,40}+"
_FLAG = "allowfullscreen|async|autoplay|checked|controls|defer|disabled|hidden|itemscope|nowrap|open|required|selected"
_VALUE = r"""(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
# Mere words in angle brackets are prose ("<a million, and >a million"), so attributes must look like attributes.
TAG = rf"""<(?P<slash>/?)(?P<name>{_NAME})
    (?: (?=[^<>=]{{0,200}}=[ ]?["']|\s++[\w:-]++=|\s++(?:{_FLAG}|[a-z]++-[\w-]++)\s*+/?>)
        (?:\s*+[\w:@.-]++(?:\s*+=\s*+{_VALUE})?){{1,100}}+ )?
    \s*+/?>"""

CODE = frozenset({"code", "kbd", "math", "pre", "samp", "script", "style", "svg", "tt"})
_INLINE = "a abbr b bdi big cite del dfn em font i ins mark nobr q s small span strike strong time u var wbr"
_APART = "button code img input kbd label math samp sub sup svg tt"
_BLOCKS = """address article aside blockquote body caption center dd details div dl dt figcaption figure footer form h1
    h2 h3 h4 h5 h6 head header hr html iframe li link main meta nav noscript ol option p pre script section select style
    summary table tbody td textarea tfoot th thead title tr ul"""
_SHOWN = {
    name: shown
    for names, shown in ((_INLINE, ""), (_APART, " "), ("br", "\n"), (_BLOCKS, "\n\n"))
    for name in names.split()
}
_CLOSER = re.compile(rf"</({_NAME})\s*+>")


def closed_names(text: str) -> set[str]:
    return {name.lower() for name in _CLOSER.findall(text)}


def tag_swap(tag: re.Match[str], closed: set[str]) -> Swap | None:
    """None for a bare word in angle brackets that nothing closes, such as the placeholder <name>."""
    name = tag["name"].lower()
    if name not in _SHOWN and name not in closed and tag[0][1:-1] == tag["name"]:
        return None
    return Swap(*tag.span(), _SHOWN.get(name, " "), depth=-1 if tag["slash"] else int(name in closed))


def code_end(text: str, tag: re.Match[str]) -> int | None:
    """Where the code ends that a tag opens. None if it opens none, or if nothing closes it before the next opens."""
    name = tag["name"].lower()
    if name not in CODE or tag["slash"] or tag[0].endswith("/>"):
        return None
    following = _next_tag(name).search(text, tag.end())
    return following.start() if following and following[0][1] == "/" else None


@cache
def _next_tag(name: str) -> re.Pattern[str]:
    return re.compile(rf"""</{name}\s*>|<(?<!["']<){name}[\s>]""", re.IGNORECASE)  # a script may quote an opener
