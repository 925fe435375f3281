"""Apply the user's own scheme of domains and topics to saved results."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from metaphrase.files.user_table import read_user_table
from metaphrase.mappings.schemes import Scheme, own_labels
from metaphrase.records import Analysis, Idiom, Mapping, Metaphor
from metaphrase.text.forms import lemmas_of
from metaphrase.text.markup import Prose
from metaphrase.text.segments import Segment, segment

if TYPE_CHECKING:
    from metaphrase.model.sentence import Sentence

UNNAMED = "UNNAMED"
"""The target of a figure that had no mapping, and to which the scheme gives only a source."""

Found = TypeVar("Found", Metaphor, Idiom)


def relabelled(analyses: Iterable[Analysis], domain_file: str | Path) -> Iterator[Analysis]:
    path = Path(domain_file)
    scheme = Scheme(read_user_table(path, "word"))
    return (_relabelled(analysis, scheme, path.name) for analysis in analyses)


class _Terms:
    """The scheme's terms in one sentence. Saved results have no tags, so most lemmas come from the dictionary."""

    def __init__(self, prose: Prose, sentence: Segment, lemmas: dict[int, str], scheme: Scheme) -> None:
        spans = zip(sentence.starts, sentence.words, strict=True)
        self._starts = [prose.span(start, start + len(word))[0] for start, word in spans]
        self.lower = [word.lower() for word in sentence.words]
        self.lemmas = [lemmas.get(start) or _lemma(word) for start, word in zip(self._starts, self.lower, strict=True)]
        self._matches = scheme.matches(cast("Sentence", self))

    def labels(self, found: Metaphor | Idiom) -> dict[str, str]:
        first = max(bisect_right(self._starts, found.start) - 1, 0)
        words = range(first, max(first + 1, bisect_left(self._starts, found.end)))
        said_of = ((found.mapping and found.mapping.target_word) or "").lower()
        places = sorted((at for at, word in enumerate(self.lower) if word == said_of), key=lambda at: abs(at - first))
        return own_labels(self._matches, words, places[:1])


def _lemma(word: str) -> str:
    """A term matches the word itself too, so a lemma that differs from it is the one worth trying."""
    return next((lemmas[0] for lemmas in lemmas_of(word).values() if lemmas[0] != word), word)


def _relabelled(analysis: Analysis, scheme: Scheme, name: str) -> Analysis:
    prose = Prose(analysis.text)
    sentences = segment(prose.text) if analysis.metaphors or analysis.idioms else []
    starts = [prose.span(each.starts[0], each.starts[0] + 1)[0] for each in sentences]
    lemmas = {found.start: found.lemma for found in analysis.metaphors}
    terms = cache(lambda at: _Terms(prose, sentences[at], lemmas, scheme))

    def changed(found: Found, figure: Metaphor | Idiom) -> Found:
        labels = terms(max(bisect_right(starts, figure.start) - 1, 0)).labels(figure) if sentences else {}
        return replace(found, mapping=_mapping(found.mapping, labels)) if labels else found

    idiom_at = {at: idiom for idiom in analysis.idioms for at in range(idiom.start, idiom.end)}
    return replace(
        analysis,
        metaphors=tuple(
            changed(each, idiom_at.get(each.start, each) if each.idiom else each) for each in analysis.metaphors
        ),
        idioms=tuple(changed(each, each) for each in analysis.idioms),
        settings=analysis.settings | {"domain_file": name},
    )


def _mapping(old: Mapping | None, labels: dict[str, str]) -> Mapping | None:
    if old is None and "source" not in labels:
        return None
    old = old or Mapping(UNNAMED, labels["source"])
    target, source = labels.get("target", old.target), labels.get("source", old.source)
    frame = old.frame if source == old.source or old.frame is None else source
    name = old.name if (target, source) == (old.target, old.source) else None
    return replace(old, target=target, source=source, frame=frame, topic=labels.get("topic", old.topic), name=name)
