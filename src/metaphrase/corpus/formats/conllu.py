"""CoNLL-U: a word a line, with its tags, its arc and what was found on it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from metaphrase.corpus.formats import jsonl
from metaphrase.records import Analysis, Idiom, Metaphor, Syntax
from metaphrase.text.markup import Prose

_UNFIT = re.compile(r"[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def render(analysis: Analysis, sentences: Sequence[Syntax], document: int) -> str:
    """The document's number in the run keeps sentence ids apart where documents share an id."""
    metaphors = {found.start: found for found in analysis.metaphors}
    idioms = {at: found for found in analysis.idioms for at in range(found.start, found.end)}
    name = re.sub("[ /]", "_", _fit(analysis.id))
    lines = [f"# newdoc id = {name}", f"# model = {analysis.model}", f"# meta = {jsonl.dumps(analysis.meta)}"]
    lines += [f"# document = {jsonl.dumps(analysis.id)}"] if name != analysis.id else []
    for number, sentence in enumerate(sentences, 1):
        forms = [_form(analysis.text[start:end]) for start, end in zip(sentence.starts, sentence.ends, strict=True)]
        joined = [end == start for end, start in zip(sentence.ends, [*sentence.starts[1:], None], strict=True)]
        text = "".join(form + " " * (not tight) for form, tight in zip(forms, joined, strict=True))
        lines += [f"# sent_id = {name}-{document}-{number}", f"# text = {text.rstrip()}"]
        for index, head in enumerate(tree(sentence.heads, sentence.relations)):
            start = sentence.starts[index]
            notes = [*_notes(start, metaphors.get(start), idioms.get(start))]
            notes += ["SpaceAfter=No"] * joined[index] + [f"TokenRange={start}:{sentence.ends[index]}"]
            relation = "root" if head < 0 else sentence.relations[index].replace("ROOT", "dep")
            word = [forms[index], _fit(sentence.lemmas[index]), sentence.pos[index], sentence.tags[index]]
            lines.append("\t".join([str(index + 1), *word, "_", str(head + 1), relation, "_", "|".join(notes)]))
        lines.append("")
    return unicodedata.normalize("NFC", "\n".join(lines)) + "\n" if sentences else ""


def tree(heads: Sequence[int], relations: Sequence[str]) -> list[int]:
    """The heads with one root and no cycle, as the format demands: stray roots and cycles hang from the root."""
    root = max(range(len(heads)), key=lambda index: (heads[index] < 0, relations[index] == "ROOT"))
    mended = [root if head < 0 else head for head in heads]
    mended[root] = -1
    visitor = {root: -1}
    for first in range(len(mended)):
        at = first
        while at not in visitor:
            visitor[at], at = first, mended[at]
        if visitor[at] == first:
            mended[at] = root
    return mended


def _notes(start: int, metaphor: Metaphor | None, idiom: Idiom | None) -> Iterator[str]:
    notes: dict[str, object] = {}
    if idiom:
        notes |= {"Idiom": idiom.idiom, "IdiomMeaning": idiom.meaning if start == idiom.start else None}
    if metaphor:
        notes |= {"Metaphor": metaphor.score, "Novelty": metaphor.novelty, "Paraphrase": metaphor.paraphrase}
        if metaphor.mapping:
            notes |= {"Source": metaphor.mapping.source, "Target": metaphor.mapping.target}
    return (f"{name}={_fit(str(value)).replace('|', '/')}" for name, value in notes.items() if value is not None)


def _form(word: str) -> str:
    """A word as a reader sees it, without an entity or a tag inside it."""
    return _fit(word if word.isalnum() and word.isascii() else Prose(word).text.strip() or word)


def _fit(text: str) -> str:
    return _UNFIT.sub("\ufffd", " ".join(text.split())) or "_"
