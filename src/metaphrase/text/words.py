"""Split a text into words with offsets, by the Penn Treebank's conventions, which the network was trained on."""

import re

# These keep their full stop, in any letter case. Those that are also everyday words need their capital.
_ABBREVIATIONS = "mr|mrs|ms|dr|prof|st|mt|jr|messrs|inc|corp|ltd|bros|co|vs|jan|feb|apr|aug|sept?|oct|nov|dec|ph\\.d"
_CAPITALIZED = (
    "Adm|Gen|Gov|Rep|Rev|Sen|Mar|Jun|Jul|Ala|Ariz|Ark|Calif|Colo|Conn|Fla|Ga|Kan|Ky|Md|Mich|Minn|Okla|Tenn|Va|Wis"
)
_LETTER = r"[\w\u0300-\u036f]"
_CLITIC = rf"(?i:n't|'(?:s|m|d|re|ve|ll))(?!{_LETTER})"

# No branch can fail after a long match, which keeps the search linear.
_TOKEN = re.compile(
    rf"""
      [A-Za-z]{{2,30}}+(?=[ ,]|\Z)(?<![Nn][Tt])(?<![Nn][Aa])(?<![Oo][Tt])        # most words, quickly
    | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'] | @\w++
    | (?:[A-Za-z]\.){{2,8}}(?!{_LETTER}) | (?:(?i:{_ABBREVIATIONS})|{_CAPITALIZED}|[A-HJ-Z]|v)\.(?![\w.])
    | (?<={_LETTER}){_CLITIC} | (?<=\s)(?i:n't|'(?:s|m|d|re|ve|ll))(?![\w'])
    | (?i:can(?=not\b)|gon(?=na\b)|(?:do|does|did|is|are|was|were|has|have|could|would|should|ca|ai)(?=nt\b))
    | [^\W_]{{1,30}}?(?=(?i:n't)(?!{_LETTER}))
    | (?=[^\W_]){_LETTER}+(?<!_)
      (?: (?: (?!{_CLITIC})'(?=[^\W\d_]) | (?<=\d)[.,:/](?=\d) | (?<=\w)[.](?=[a-z\d]) | [&@](?=\w) )
          {_LETTER}++ )*+
    | \.{{2,}} | -{{2,}} | '' | —+ | [:;]-?[()DP](?!\w) | \S\ufe0f?
    """,
    re.VERBOSE,
)
_TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', "‐": "-", "‑": "-", "\ufeff": " ", "\u200b": " "}
_FOLDED = re.compile(f"[{''.join(_TYPOGRAPHY)}\ud800-\udfff]")


def fold(text: str) -> str:
    """Replace typographic variants and lone surrogates, one character for one, so that offsets hold."""
    return text if text.isascii() else _FOLDED.sub(lambda found: _TYPOGRAPHY.get(found[0], "\ufffd"), text)


def tokenize(text: str) -> tuple[list[str], list[int]]:
    """The folded tokens of a text and where each starts. White space makes no token."""
    found = list(_TOKEN.finditer(fold(text)))
    return list(map(re.Match.group, found)), list(map(re.Match.start, found))
