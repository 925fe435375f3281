"""What the page needs beside the record: the text cut into runs, and the edits behind each choice of wording."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from metaphrase.analyzer import Analyzer
from metaphrase.display.html import runs, shade
from metaphrase.model.reader import split
from metaphrase.records import Analysis, Edit, Idiom, Metaphor, apply_edits


def view(analyzer: Analyzer, analysis: Analysis) -> dict[str, Any]:
    """`findings` has an item for each metaphor and then for each idiom, and `runs` holds their indices."""
    spans = [(metaphor.start, metaphor.end) for metaphor in analysis.metaphors]
    pieces = list(runs(analysis.text, spans + [(idiom.start, idiom.end) for idiom in analysis.idioms]))
    # A word in the gap of a phrasal verb is free; one in the gap of an idiom is quoted or replaced with it.
    whole = {number for number, idiom in enumerate(analysis.idioms, len(spans)) if not idiom.phrasal}
    bound = {number for _, covering in pieces if not whole.isdisjoint(covering) for number in covering}
    replacement, idiom_edits = _replacer(analyzer, analysis.text), _idiom_edits(analysis)
    findings = []
    for number, metaphor in enumerate(analysis.metaphors):
        offered = () if metaphor.idiom or number in bound else metaphor.alternatives
        choices = [_choice(option.text, replacement(metaphor, option.text), score=option.score) for option in offered]
        chosen = next((at for at, option in enumerate(offered) if option.text == metaphor.paraphrase), None)
        findings.append({"shade": shade(metaphor.novelty), "choices": choices, "chosen": chosen})
    for idiom in analysis.idioms:
        edits = idiom_edits[idiom]
        choices = [_choice(_wording(idiom, edits), edits)] if edits else []
        findings.append({"choices": choices, "chosen": 0 if edits else None})
    return {"record": analysis.to_dict(), "runs": pieces, "findings": findings}


def _choice(text: str, edits: Sequence[Edit], **more: float) -> dict[str, Any]:
    return {"text": text, "edits": [edit.to_dict() for edit in edits], **more}


def _replacer(analyzer: Analyzer, text: str) -> Callable[[Metaphor, str], list[Edit]]:
    """Sentences are read again, because only their tags tell the article "A" from the name in "Plan A"."""
    _, unread = split(text)
    starts = [item.segment.starts[0] for item in unread]
    read = lru_cache(maxsize=1)(lambda number: analyzer.reader.read([unread[number]])[0])

    def replacement(metaphor: Metaphor, phrase: str) -> list[Edit]:
        sentence = read(bisect_right(starts, metaphor.start) - 1)
        word = bisect_left(sentence.starts, metaphor.start)
        return sentence.replacement(word, word, phrase)

    return replacement


def _idiom_edits(analysis: Analysis) -> dict[Idiom, list[Edit]]:
    """Each idiom's edits. One that belongs to no finding, such as a mended article, goes with the edit after it."""
    idioms = analysis.idioms
    by_start, by_end = {idiom.start: idiom for idiom in idioms}, {idiom.end: idiom for idiom in idioms}
    paraphrased = {metaphor.start for metaphor in analysis.metaphors if metaphor.paraphrase}
    owned: dict[Idiom, list[Edit]] = defaultdict(list)
    waiting: list[Edit] = []
    for edit in analysis.edits:
        waiting.append(edit)
        if edit.start == edit.end:  # an explaining clause, which follows its idiom
            before = reversed(range(bisect_left(idioms, edit.start, key=lambda idiom: idiom.start)))
            owner = next((idioms[at] for at in before if idioms[at].meaning in edit.text), None)
        else:
            owner = by_start.get(edit.start) or by_end.get(edit.end)
        if edit.start < edit.end and edit.start in paraphrased:
            waiting = []
        elif owner:
            owned[owner] += waiting
            waiting = []
    return owned


def _wording(idiom: Idiom, edits: list[Edit]) -> str:
    """An idiom's replacement, or else its clause."""
    inside = [edit for edit in edits if idiom.start <= edit.start < edit.end <= idiom.end]
    shifted = (Edit(edit.start - idiom.start, edit.end - idiom.start, edit.text) for edit in inside)
    return apply_edits(idiom.text, shifted) if inside else f"…{edits[-1].text}"
