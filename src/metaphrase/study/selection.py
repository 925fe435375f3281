"""A study's filters, and what to say when one of them matches nothing."""

from collections import Counter

from metaphrase.corpus.corrections import Corrected
from metaphrase.corpus.label_names import likely_meant, shipped_labels
from metaphrase.errors import InputError
from metaphrase.records import Idiom, Metaphor
from metaphrase.study.counting import dictionary_form
from metaphrase.study.design import Design, keyword_pattern
from metaphrase.study.passages import Passages

_SIDES = {"target": "target domain", "source": "source domain or frame", "topic": "topic"}
_LISTED = 8


class Selection:
    def __init__(self, design: Design) -> None:
        self._design = design
        self._patterns = {keyword: keyword_pattern(keyword) for keyword in design.keywords}
        self._excluded = set(map(_folded, design.excluded))
        self._matched_keywords: set[str] = set()
        self._matched_words: set[str] = set()
        self._labels = {side: Counter[str]() for side in _SIDES}

    def of(self, passages: Passages, findings: list[Metaphor | Idiom]) -> tuple[int, list[Metaphor | Idiom]]:
        """The number of words that are studied in a document, and those of its findings that pass the filters."""
        analysis, words = passages.analysis, passages.analysis.words
        if self._design.filters:
            findings = list(filter(self._has_labels, findings))
        if self._excluded or self._design.min_novelty > -1:
            findings = list(filter(self._is_wanted, findings))
        if not self._patterns:
            return words, findings
        if isinstance(analysis, Corrected):
            raise InputError(
                "a keyword needs the whole texts, and a concordance lacks the sentences without a metaphor, so every "
                "rate would be too high: study the .jsonl or .parquet results, or limit the study with --target"
            )
        kept = set()
        for keyword, pattern in self._patterns.items():
            for found in pattern.finditer(analysis.text):
                self._matched_keywords.add(keyword)
                kept.add(passages.sentence_at(found.start()))
        words = sum(map(passages.words_in, kept))
        return words, [found for found in findings if kept and passages.sentence_at(found.start) in kept]

    def _has_labels(self, finding: Metaphor | Idiom) -> bool:
        if (mapping := finding.mapping) is None:
            return False
        given = {"target": [mapping.target], "source": [mapping.source, mapping.frame or ""]}
        given["topic"] = [mapping.topic or ""]
        labels = {side: {name.upper() for name in names if name} for side, names in given.items()}
        for side, names in labels.items():
            self._labels[side].update(names)
        return all(not labels[side].isdisjoint(asked) for side, asked in self._design.filters.items())

    def _is_wanted(self, finding: Metaphor | Idiom) -> bool:
        forms = map(_folded, (finding.text, dictionary_form(finding), finding.idiom or ""))
        self._matched_words |= (matched := self._excluded.intersection(forms) - {""})
        return not matched and (isinstance(finding, Idiom) or finding.novelty >= self._design.min_novelty)

    def check(self) -> None:
        for side, asked in self._design.filters.items():
            for name in asked:
                if name not in self._labels[side]:
                    raise InputError(f"no metaphor here has the {_SIDES[side]} {name!r}{self._advice(side, name)}")

    def _advice(self, side: str, name: str) -> str:
        found = self._labels[side]
        other = next((other for other in _SIDES if name in self._labels[other]), None)
        elsewhere = f" {name} is a {_SIDES[other]}, for --{other}" if other else ""
        if name not in shipped_labels(side) and (meant := likely_meant(name, {*found, *shipped_labels(side)})):
            return f"; did you mean {meant}?{elsewhere}"
        commonest = ", ".join(sorted(found, key=lambda label: (-found[label], label))[:_LISTED])
        return f";{elsewhere}" if other else f"; the commonest are {commonest}" if found else ", or any other"

    def notes(self) -> list[str]:
        keywords = [word for word in self._design.keywords if word not in self._matched_keywords]
        words = [word for word in self._design.excluded if _folded(word) not in self._matched_words]
        return [
            *(f"No sentence has the keyword “{keyword}”." for keyword in keywords),
            *(f"“{word}” was to be left out, but is not among the findings." for word in words),
        ]


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())
