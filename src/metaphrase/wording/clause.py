"""The paper's explaining clause: ', where "pulled the plug" means to end something'."""

import re
from collections.abc import Iterator, Sequence

from metaphrase.model.figure import Figure, Sense
from metaphrase.model.sentence import Sentence
from metaphrase.records import Edit

LONGEST_QUOTED_GAP = 4
"""An idiom with more words than this among its own is quoted by its dictionary form."""

_PAIRS = {"(": ")", "[": "]", '"': '"', "'": "'"}
_is_stop = re.compile(r"[.!?…,;:—–]+|--+").fullmatch
_is_word = re.compile(r"[^\W_]").search


def clauses(sentence: Sentence, idioms: Sequence[tuple[Figure, Sense]]) -> list[list[Edit]]:
    """The edits for each idiom. Idioms of one statement share a clause, which comes with the first of them."""
    enclosures = _enclosures(sentence)
    statements: dict[tuple[int, int], dict[int, tuple[Figure, Sense]]] = {}
    said = set()
    for number, (figure, sense) in enumerate(idioms):
        if (key := (sense.headword, sense.meaning)) not in said:
            said.add(key)
            start, end = _scope(sentence, enclosures, figure)
            stop = next(stop for stop in _breaks(sentence, enclosures, start, end) if stop > figure.last)
            statements.setdefault((start, stop), {})[number] = figure, sense
    edits: list[list[Edit]] = [[] for _ in idioms]
    for (start, stop), members in statements.items():
        mark = "'" if start >= 0 and sentence.words[start] == '"' else '"'
        parts = [f"{mark}{_quoted(each, own)}{mark} means {own.meaning}" for each, own in members.values()]
        after = _last_token(sentence, enclosures, start, max(each.last for each, _ in members.values()), stop)
        edits[min(members)] = _inserted(sentence, after, f", where {', and '.join(parts)}")
    return edits


def _quoted(figure: Figure, sense: Sense) -> str:
    sentence = figure.sentence
    words = sentence.words[figure.first : figure.last + 1]
    gap = len(words) - len(figure.words) - words.count("-")
    is_marked = '"' in words or any(sentence.protected[figure.first : figure.last + 1])
    if gap > LONGEST_QUOTED_GAP or is_marked or figure.is_bent:
        return sense.headword
    return " ".join(sentence.text[sentence.starts[figure.first] : sentence.ends[figure.last]].split())


def _enclosures(sentence: Sentence) -> dict[int, int]:
    """Each opening bracket or quotation mark, and its closer; -1 or the length where that is in another sentence."""
    pairs: dict[int, int] = {}
    stack: list[int] = []
    for index, word in enumerate(sentence.words):
        if (word not in _PAIRS and word not in ")]") or sentence.protected[index]:
            continue
        is_quote = word in "\"'"
        opens = word in "([" or (
            is_quote
            and sentence.touches_previous(index + 1)
            and not (sentence.touches_previous(index) and sentence.words[index - 1][-1] not in "([\"'—-:")
            and sentence.pos[index + 1] != "PUNCT"
        )
        if opens:
            stack.append(index)
        elif word == "'" and sentence.tags[index] == "POS":
            continue
        elif stack and _PAIRS[sentence.words[stack[-1]]] == word:
            pairs[stack.pop()] = index
        elif not stack and sentence.touches_previous(index):
            pairs.setdefault(-1, index)
    return pairs | dict.fromkeys(stack, len(sentence))


def _scope(sentence: Sentence, enclosures: dict[int, int], figure: Figure) -> tuple[int, int]:
    """The innermost brackets, or quotation of a whole statement, around an idiom; else the sentence."""
    around = sorted(pair for pair in enclosures.items() if pair[0] < figure.first and figure.last < pair[1])
    for start, end in reversed(around):
        is_bracket = start >= 0 and sentence.words[start] in "(["
        if is_bracket or start < 0 or end == len(sentence) or _is_statement(sentence, start, end):
            return start, end
    return -1, len(sentence)


def _is_statement(sentence: Sentence, start: int, end: int) -> bool:
    """Whether a quotation stands by itself, unlike the one in 'He called it "a piece of cake".'"""
    return bool(_is_stop(sentence.words[end - 1])) if start == 0 else sentence.words[start - 1] in (",", ":")


def _breaks(sentence: Sentence, enclosures: dict[int, int], start: int, end: int) -> Iterator[int]:
    """The tokens before which a statement ends: a semicolon, a colon, a quotation that runs on, the scope's end."""
    index = start + 1
    while index < end:
        if sentence.words[index] in (";", ":") and not sentence.touches_previous(index + 1):
            yield index
        if index in enclosures:
            if enclosures[index] == len(sentence):
                yield index
            else:
                index = enclosures[index]
        index += 1
    yield end


def _last_token(sentence: Sentence, enclosures: dict[int, int], start: int, last: int, stop: int) -> int:
    """The statement's last word or what closes after it, but not its final punctuation, tags or emoji."""
    prose = (at for at in range(stop - 1, last, -1) if _is_word(sentence.words[at]) and not sentence.protected[at])
    word = next(prose, last)
    after = max((end for opener, end in enclosures.items() if start < opener < word < end < stop), default=word)
    for index in range(after + 1, stop):
        if _is_stop(sentence.words[index]) and not sentence.protected[index]:
            return index - 1
    if after > last and sentence.pos[after] in ("ADP", "DET", "PART"):
        return stop - 1  # "write to me@example.org"
    while after + 1 < stop and sentence.touches_previous(after + 1) and sentence.words[after + 1] in "%*_'":
        after += 1
    return after


def _inserted(sentence: Sentence, after: int, clause: str) -> list[Edit]:
    at, before = sentence.ends[after], sentence.words[after - 1]
    if sentence.words[after] in "\"'" and before in (".", ",") and not sentence.protected[after - 1]:
        # 'about "Project X."': the full stop is the sentence's, and moves behind the clause.
        return [
            Edit(sentence.starts[after - 1], sentence.ends[after - 1], "", "grammar"),
            Edit(at, at, clause + before, "gloss"),
        ]
    has_ended = sentence.words[after].endswith(".") or (sentence.words[after] in "\"'" and before in "!?")
    return [Edit(at, at, clause + "." * (has_ended and after + 1 == len(sentence)), "gloss")]
