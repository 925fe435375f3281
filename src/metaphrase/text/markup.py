"""What is not English prose, and so is never a metaphor and never changed."""

import re
from functools import cached_property

from metaphrase.records import Edit
from metaphrase.text.spelling import is_british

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


def technical_spans(text: str) -> list[tuple[int, int]]:
    """Sorted, disjoint spans of code, markup, addresses, tags and handles."""
    spans = [found.span() for found in _MARKUP.finditer(text)]
    outside_markup = _MARKUP.sub(lambda found: " " * len(found[0]), text) if spans else text
    spans += [found.span() for found in _SUSPECT_RUN.finditer(outside_markup) if _TECHNICAL.search(found[0])]
    return sorted(spans)


class Prose:
    """A text as a reader sees it. The analysis runs on `text`, and its offsets are then taken back to the original."""

    def __init__(self, original: str, *, verbatim: bool = False) -> None:
        """A `verbatim` text is made of the caller's own tokens, so nothing is taken out of it."""
        self.original = original
        self.text = original
        self.technical = technical_spans(self.text)
        """The spans of `text` that are not prose."""

    @property
    def is_original(self) -> bool:
        """Whether offsets in `text` are the original's too."""
        return self.text is self.original

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of `text` lies in the original."""
        return start, end

    def edits(self, edit: Edit) -> list[Edit]:
        """The edits of the original that make one edit of `text`, and leave its markup standing."""
        return [edit]

    @cached_property
    def is_british(self) -> bool:
        return is_british(self.text)
