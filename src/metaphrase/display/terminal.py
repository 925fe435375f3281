"""Results for a person to read: each sentence, and under it what was found there."""

import re
from bisect import bisect_left
from collections.abc import Iterator

import click

from metaphrase.records import Analysis, Idiom, Metaphor
from metaphrase.text.segments import segment

# Control characters but tab and line feed, bidirectional overrides, and lone surrogates.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with what a terminal would obey spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], re.sub("\r\n?|[\f\v]", "\n", text))


def render(analysis: Analysis, color: bool, titled: bool) -> str:
    lines = [_styled(f"[{_one_line(analysis.id)}]", color, dim=True)] if titled else []
    every = analysis.figures(worn=bool(analysis.settings.get("worn")))
    findings = [found for found in every if isinstance(found, Idiom) or not found.idiom]
    starts = [sentence.starts[0] for sentence in segment(analysis.text)] if findings else []
    done, group = 0, []
    for index, found in enumerate(findings):
        group.append(found)
        after = bisect_left(starts, max(found.end, group[0].end))
        end = starts[after] if after < len(starts) else len(analysis.text)
        if index + 1 == len(findings) or findings[index + 1].start >= end:
            lines.append("".join(_highlighted(analysis.text, done, end, group, color)).strip())
            lines += [*(_note(found, color) for found in group), ""]
            done, group = end, []
    if rest := analysis.text[done:].strip():
        lines += [printable(rest), ""]
    return "\n".join(lines) + "\n" * titled if analysis.text.strip() else ""


def _highlighted(text: str, start: int, end: int, findings: list[Metaphor | Idiom], color: bool) -> Iterator[str]:
    for found in findings:
        if found.start >= start:  # a figure in an idiom's gap is shown as part of the idiom
            yield printable(text[start : found.start])
            yield _marked(found, printable(found.text), color)
            start = found.end
    yield printable(text[start:end])


def _marked(found: Metaphor | Idiom, text: str, color: bool) -> str:
    if found.worn:
        return _styled(text, color, underline=True)
    return _styled(text, color, fg="cyan" if isinstance(found, Idiom) else "magenta", bold=True)


def _note(found: Metaphor | Idiom, color: bool) -> str:
    kind = "" if isinstance(found, Metaphor) else "phrasal verb" if found.phrasal else "idiom"
    details = ", ".join(filter(None, [kind, "worn" * found.worn, "direct" * found.direct]))
    parts = [
        _marked(found, _one_line(found.text), color)
        + (f" -> {_one_line(found.paraphrase)}" if found.paraphrase else ""),
        f'"{printable(found.meaning)}"' if found.meaning else "",
        printable(str(found.mapping or "")),
        _styled(f"({details})", color, dim=True) if details else "",
    ]
    return "    " + "  ".join(filter(None, parts))


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def _styled(text: str, color: bool, fg: str | None = None, **style: bool) -> str:
    return click.style(text, fg=fg, **style) if color else text
