"""SubRip and WebVTT: all but the spoken words is markup, and a sentence may run on through several cues."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import pairwise

from metaphrase.text.view import Swap

_TIME = r"(?:\d{1,3}:)?\d\d?:\d\d[,.]\d{1,3}"
_TIMING = rf"[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}"
_START = re.compile(rf"\ufeff?\s*+(?:WEBVTT\b|(?:\d+[ \t]*(?:\r\n?|\n)\s*+)?{_TIMING})")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_is_timing = re.compile(_TIMING).match
_NO_CUE = re.compile(r"\ufeff?(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|\Z)")
_INLINE = re.compile(r"</?(?:v|c|i|b|u|font|lang|ruby|rt|\d\d:)\b[^<>]{0,200}>|\{\\[^{}]{0,200}\}|(&#?\w{1,32};)")


def is_subtitles(text: str) -> bool:
    return "-->" in text and _START.match(text) is not None


def subtitle_swaps(text: str) -> list[Swap]:
    swaps, done, last = [], 0, "."
    for start, end, opens_cue in _spoken_lines(text):
        inline = [
            Swap(*found.span(), unescape(found[1] or ""), stays=not found[1])
            for found in _INLINE.finditer(text, start, end)
        ]
        words = _INLINE.sub("", text[start:end]).strip() or "."
        runs_on = words[0].islower() or last == "," or (not opens_cue and words[0] != "-")
        # A line break inside a cue goes with the words around it: kept, it could leave an empty line, which ends a cue.
        swaps += [Swap(done, start, " " if runs_on else "\n\n", stays=opens_cue)] if start > done else []
        swaps += inline
        done, last = end, words[-1]
    return [*swaps, Swap(done, len(text))] if done < len(text) else swaps


def _spoken_lines(text: str) -> Iterator[tuple[int, int, bool]]:
    """The span of each line of a cue's text, and whether it is the cue's first."""
    lines = list(_LINE.finditer(text))
    spoken, first, after_gap = False, True, True
    for line, below in pairwise(lines):
        content = line[0].rstrip()
        if _is_timing(content):
            spoken = first = True
        elif after_gap and _NO_CUE.match(content):
            spoken = False
        elif content and spoken and not (_is_timing(below[0]) and (after_gap or content.isdigit())):
            yield line.start(), line.start() + len(content), first
            first = False
        after_gap = not content
