"""One pass over a text that finds its markup and its code. An opener with no closer hides nothing."""

import re
from functools import cache, cached_property
from html import unescape

from metaphrase.text import elements, markdown
from metaphrase.text.subtitles import is_subtitles, subtitle_swaps
from metaphrase.text.view import Span, Swap

_SIGN = re.compile(r"[<>&*_`~\[{|]")
_BRANCHES = {
    "fenced": markdown.FENCE,
    "unread": markdown.UNREAD,
    "link": markdown.LINK,
    "emphasis": markdown.EMPHASIS,
    "quote": markdown.QUOTE,
    "tag": elements.TAG,
    "comment": r"<!--(?:(?!<!--|-->)(?s:.))*+-->|<!(?i:doctype)[^<>]*+>|<\?[a-z][^<>]*+>|<!\[CDATA\[|\]\]>",
    "entity": r"&(?:\#\d{1,7}|\#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,31});",
    "bar": r"\|",
}


@cache
def _pattern() -> re.Pattern[str]:
    branches = "|".join(f"(?P<{name}>{branch}\n)" for name, branch in _BRANCHES.items())
    return re.compile(rf"(?:^|(?=[<&*_`~\[\]{{|!]))(?:{branches})", re.VERBOSE | re.MULTILINE)


class Scan:
    def __init__(self, text: str) -> None:
        self.swaps: list[Swap] = []
        """The markup, with what a reader sees in its place."""
        self.code: list[Span] = []
        """What a reader sees but is not prose: code, links, front matter and placeholders."""
        self.is_html = False
        self._text = text = re.sub(r"\r(?!\n)", "\n", text) if "\r" in text else text
        if is_subtitles(text):
            self.swaps = subtitle_swaps(text)
            return
        if at := markdown.front_matter_end(text):
            self.code.append((0, at))
        if _SIGN.search(text, at):
            self._unclosed_fences, self._closing_marks = set[str](), dict[int, int]()
            while found := _pattern().search(text, at):
                at = self._take(found)
            self._close_emphases()

    def _take(self, found: re.Match[str]) -> int:
        """Note what was found, and return the offset at which the search goes on."""
        start, end = found.span()
        match found.lastgroup:
            case "fenced":
                return self._fence(found)
            case "link":
                return self._link(found)
            case "tag":
                return self._tag(found)
            case "unread":
                self.code.append((start, end))
            case "emphasis" if start not in self._closing_marks:
                self._closing_marks[found.end("stressed")] = end - start
                self.swaps.append(Swap(start, end, depth=1))
            case "entity" if (shown := unescape(found[0])) == ";" or not shown.endswith(";"):
                self.is_html = True
                self.swaps.append(Swap(start, end, shown, stays=False))
            case "bar" if start in self._cell_borders:
                self.swaps.append(Swap(start, end, "\n\n"))
            case "comment" | "quote":
                self.swaps.append(Swap(start, end))
        return end

    def _fence(self, opener: re.Match[str]) -> int:
        fence = opener["fence"]
        if fence not in self._unclosed_fences:
            if closer := markdown.fence_closer(fence).search(self._text, opener.end()):
                self.code.append((opener.start(), closer.end()))
                return closer.end()
            self._unclosed_fences.add(fence)
        return opener.end("fence")

    def _link(self, link: re.Match[str]) -> int:
        if not link["target"] and markdown.link_key(link["label"]) not in self._defined_links:
            return link.start("label")
        self.swaps += [Swap(link.start(), link.start("label")), Swap(link.end("label"), link.end())]
        self.code.append(link.span("label"))
        return link.end()

    def _tag(self, tag: re.Match[str]) -> int:
        if (swap := elements.tag_swap(tag, self._closed_names)) is None:
            self.code.append(tag.span())
            return tag.end()
        self.is_html = True
        self.swaps.append(swap)
        if end := elements.code_end(self._text, tag):
            self.code.append((tag.end(), end))
        return end or tag.end()

    def _close_emphases(self) -> None:
        """Add the closing marks, but for any that turned out to lie in a tag or in code."""
        if self._closing_marks:
            taken = bytearray(len(self._text))
            for start, end in [*(swap[:2] for swap in self.swaps), *self.code]:
                taken[start:end] = b"\1" * (end - start)
            for start, size in self._closing_marks.items():
                end = start + size
                if not any(taken[start:end]):
                    self.swaps.append(Swap(start, end, depth=-1))
                    taken[start:end] = b"\1" * (end - start)
            self.swaps.sort()

    @cached_property
    def _closed_names(self) -> set[str]:
        return elements.closed_names(self._text)

    @cached_property
    def _defined_links(self) -> set[str]:
        return markdown.defined_links(self._text)

    @cached_property
    def _cell_borders(self) -> set[int]:
        return markdown.cell_borders(self._text)
