"""The analyzer, which every interface calls: it runs the steps on each sentence and assembles the records."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from metaphrase import limits
from metaphrase.errors import InputError
from metaphrase.idioms import Idioms
from metaphrase.mappings import Mapper
from metaphrase.model import batching
from metaphrase.model.reader import Reader, Unread, split
from metaphrase.model.sentence import Sentence
from metaphrase.options import Options
from metaphrase.paraphrase import Paraphraser
from metaphrase.records import FORMAT, Analysis, Document, Edit, Idiom, Metaphor, Pair, Syntax, apply_edits
from metaphrase.senses import Senses
from metaphrase.text.markup import Prose
from metaphrase.text.tags import CONTENT_POS

Text = str | Sequence[str] | Document
"""A string, the caller's own tokens, or either with an id and metadata."""

_is_word = re.compile(r"[^\W_]").search


class _Findings(NamedTuple):
    words: int
    skipped: int
    metaphors: list[Metaphor]
    idioms: list[Idiom]
    edits: list[Edit]
    syntax: Syntax


class Analyzer:
    """Finds, rewrites and explains metaphors and idioms. It can be pickled, and shared between threads."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.reader = Reader(options.model)
        self.model = self.reader.model
        self._senses = Senses(self.reader.shipped)
        self._idioms = Idioms(self.reader, options.idioms, options.idiom_file)
        self._paraphraser = Paraphraser(self.reader.shipped, options.min_confidence)
        self._mapper = Mapper(self.reader, options.domain_file)
        self.threshold = self.model.threshold if options.threshold is None else options.threshold
        self.settings = options.settings() | {"threshold": self.threshold}

    def __reduce__(self) -> tuple:
        return Analyzer, (self.options,)

    def analyze(self, text: Text) -> Analysis:
        [analysis] = self.analyze_many([text])
        return analysis

    def analyze_many(self, texts: Iterable[Text]) -> Iterator[Analysis]:
        """One analysis for each text, lazily and in order. Texts without an id are numbered from "1"."""
        return (analysis for analysis, _ in self.parse_many(texts))

    def parse_many(self, texts: Iterable[Text]) -> Iterator[tuple[Analysis, list[Syntax]]]:
        """As `analyze_many`, with the tags and arcs of each text's sentences."""
        if isinstance(texts, str):
            raise InputError("analyze_many takes several texts; for one string, call analyze")
        documents = (_split(text, number) for number, text in enumerate(texts, 1))
        results = batching.run(documents, self._work, self.options.threads)
        return (
            (self._assemble(*document, findings), [_placed_syntax(document[1], found.syntax) for found in findings])
            for document, findings in results
        )

    def rewrite(self, text: Text) -> str:
        """The text, made literal wherever that is safe."""
        return self.analyze(text).literal

    def rewrite_many(self, texts: Iterable[Text]) -> Iterator[str]:
        return (analysis.literal for analysis in self.analyze_many(texts))

    def with_options(self, **changes: Any) -> "Analyzer":
        """An analyzer like this one but for some options. The two share the model, so this is quick."""
        return Analyzer(replace(self.options, **changes))

    def pair(self, first: str, second: str, relation: str | None = None) -> Pair:
        """Judge two words, in reading order, as a "subject-verb", "verb-object" or "adjective-noun" pair."""
        return self._mapper.pair(first, second, relation)

    def _work(self, unread: list[Unread]) -> list[_Findings]:
        return [self._steps(sentence) for sentence in self.reader.read(unread)]

    def _steps(self, sentence: Sentence) -> _Findings:
        every = [index for index, word in enumerate(sentence.words) if _is_word(word)]
        words = [index for index in every if not sentence.protected[index]]
        matches = self._idioms.find(sentence)
        idiom_of = {index: match.record for match in matches for index in match.words}
        senses = {index: self._senses.closest(sentence, index) for index in self._reported(sentence, words)}
        # A low threshold lists more words; it does not make them metaphors.
        sure = [index for index in senses if sentence.scores[index] >= min(self.model.threshold, self.threshold or 1)]
        taken = {index for match in matches for index in match.covered}
        paraphrases = self._paraphraser.paraphrase(sentence, senses, [index for index in sure if index not in taken])
        metaphors = [
            Metaphor(
                start=sentence.starts[index],
                end=sentence.ends[index],
                text=sentence.text[sentence.starts[index] : sentence.ends[index]],
                lemma=sentence.lemmas[index],
                pos=sentence.pos[index],
                score=sentence.scores[index],
                novelty=round(float(sentence.novelty[index]), 3),
                paraphrase=paraphrases[index].text,
                alternatives=paraphrases[index].alternatives,
                mapping=self._mapper.mapping(sentence, index, senses[index], idiom_of.get(index)),
                idiom=idiom_of[index].idiom if index in idiom_of else None,
                worn=bool(sentence.novelty[index] < 0),
            )
            for index in senses
        ]
        edits = [edit for match in matches for edit in match.edits]
        edits += [edit for paraphrase in paraphrases.values() for edit in paraphrase.edits]
        edits.sort(key=lambda edit: (edit.start, edit.end))
        syntax = Syntax(*(getattr(sentence, name) for name in Syntax._fields))
        return _Findings(
            len(words), len(every) - len(words), metaphors, [match.record for match in matches], edits, syntax
        )

    def _reported(self, sentence: Sentence, words: list[int]) -> list[int]:
        any_pos = self.options.all_words or self.threshold == 0
        return [
            index
            for index in words
            if sentence.scores[index] >= self.threshold
            and (any_pos or sentence.pos[index] in CONTENT_POS)
            and round(float(sentence.novelty[index]), 3) >= self.options.min_novelty
        ]

    def _assemble(self, document: Document, prose: Prose, findings: list[_Findings]) -> Analysis:
        text = prose.original
        edits = tuple(own for found in findings for edit in found.edits for own in prose.edits(edit))
        return Analysis(
            format=FORMAT,
            model=self.model.id,
            id=document.id,
            meta=document.meta,
            settings=dict(self.settings),
            words=sum(found.words for found in findings),
            text=text,
            literal=apply_edits(text, edits),
            edits=edits,
            metaphors=tuple(_placed(prose, metaphor) for found in findings for metaphor in found.metaphors),
            idioms=tuple(_placed(prose, idiom) for found in findings for idiom in found.idioms),
            skipped=sum(found.skipped for found in findings),
        )


def _placed(prose: Prose, found: Any) -> Any:
    if prose.is_original:
        return found
    start, end = prose.span(found.start, found.end)
    return replace(found, start=start, end=end, text=prose.original[start:end])


def _placed_syntax(prose: Prose, syntax: Syntax) -> Syntax:
    if prose.is_original:
        return syntax
    starts, ends = zip(*map(prose.span, syntax.starts, syntax.ends), strict=True)
    return syntax._replace(starts=list(starts), ends=list(ends))


def _split(given: Text, number: int) -> tuple[tuple[Document, Prose], list[Unread]]:
    document = given if isinstance(given, Document) else Document(given, str(number))
    parts = [document.text] if isinstance(document.text, str) else document.text
    if not isinstance(parts, Sequence) or isinstance(parts, bytes) or not all(isinstance(part, str) for part in parts):
        raise InputError(f"text {document.id} must be a string or a list of strings, not {document.text!r:.40}")
    if (size := sum(map(len, parts))) > limits.DOCUMENT_CHARACTERS:
        raise InputError(f"text {document.id} has {size:,} characters; the limit is {limits.DOCUMENT_CHARACTERS:,}")
    text, unread = split(document.text, document.spaces)
    return (document, text), unread
