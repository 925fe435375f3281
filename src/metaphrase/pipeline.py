"""The steps in their order, on one batch of sentences: network, figures, wording, mappings."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from metaphrase.files.decoding import read_text
from metaphrase.files.user_table import read_user_table
from metaphrase.lexicon.choice import Finder
from metaphrase.lexicon.own_rows import with_own_rows
from metaphrase.mappings.guesses import sentence_topics
from metaphrase.mappings.mapper import Mapped, Mapper
from metaphrase.mappings.schemes import Scheme
from metaphrase.model.figure import Figure
from metaphrase.model.reader import Unread
from metaphrase.model.sentence import Sentence
from metaphrase.options import Options
from metaphrase.records import Alternative, Edit, Idiom, Metaphor, Syntax
from metaphrase.resources import reader_for, shipped_resources
from metaphrase.text.tags import CONTENT_POS
from metaphrase.wording.keeping import Keeper
from metaphrase.wording.rewriter import Change, Rewriter

_is_word = re.compile(r"[^\W_]").search


class Findings(NamedTuple):
    """Of one sentence."""

    words: int
    skipped: int
    metaphors: list[Metaphor]
    idioms: list[Idiom]
    edits: list[Edit]
    syntax: Syntax
    topic: str
    open_topics: dict[int, Mapped]
    """The figures that have no topic of their own, by where their records start."""


class Pipeline:
    def __init__(self, options: Options) -> None:
        self._options, self._resources, files = options, shipped_resources(), options.files
        self.reader = reader_for(options.model)
        self.threshold = self.reader.model.threshold if options.threshold is None else options.threshold
        lexicon = self._resources.lexicon
        if "idiom_file" in files:
            rows = read_user_table(files["idiom_file"], "idiom", "meaning")
            lexicon = with_own_rows(lexicon, rows, self._resources.fitted("meanings"), self.reader.sentences)
        self.finder = Finder(lexicon, self._resources.choice)
        terms = read_text(files["keep_file"]).splitlines() if "keep_file" in files else []
        self._rewriter = Rewriter(
            options, self._resources.confidence, Keeper([*options.keep, *terms], options.keep_quotes)
        )
        self._scheme = Scheme(read_user_table(files["domain_file"], "word") if "domain_file" in files else ())

    @property
    def mapper(self) -> Mapper:
        return Mapper(self._resources.pairs, self._scheme, self.reader.model.threshold)

    def edits(self, unread: Sequence[Unread]) -> list[Findings]:
        """Findings without the metaphors and idioms, whose records a rewrite does not need."""
        sentences = self.reader.read(unread)
        nothing: Iterator[Any] = iter(())
        each = zip(sentences, self.changes(sentences), strict=True)
        return [_findings(sentence, [], [], changes, "", nothing, nothing) for sentence, changes in each]

    def changes(self, sentences: list[Sentence]) -> list[list[Change]]:
        return self._changes(sentences, self._figures(sentences, list(map(self._metaphors, sentences))))

    def findings(self, unread: Sequence[Unread]) -> list[Findings]:
        sentences = self.reader.read(unread)
        metaphors = list(map(self._metaphors, sentences))
        figures = self._figures(sentences, metaphors)
        mapped = iter(self.mapper.map(list(chain(*figures))))
        listed = [
            [self._listed(figure, words) for figure in own] for own, words in zip(figures, metaphors, strict=True)
        ]
        asked = [
            (figure.sentence, index, None if figure.is_phrase else figure.sense)
            for figure, indices in zip(chain(*figures), chain(*listed), strict=True)
            for index in indices
        ]
        alternatives = iter(self._resources.ranker.alternatives(asked))
        each = zip(
            sentences, figures, listed, self._changes(sentences, figures), sentence_topics(sentences), strict=True
        )
        return [_findings(*parts, mapped, alternatives) for parts in each]

    def _metaphors(self, sentence: Sentence) -> list[int]:
        """The words that are metaphors by MIPVU."""
        least, any_pos = self.threshold, self._options.all_words or self.threshold == 0
        return [
            index
            for index, score in enumerate(sentence.scores)
            if score >= least
            and (any_pos or sentence.pos[index] in CONTENT_POS)
            and not sentence.protected[index]
            and _is_word(sentence.words[index])
        ]

    def _figures(self, sentences: list[Sentence], metaphors: list[list[int]]) -> list[list[Figure]]:
        found = self.finder.find(sentences, metaphors)
        if self._options.min_novelty == -1:
            return found
        return [[each for each in own if each.is_phrase or self._is_novel(each.sentence, each.lead)] for own in found]

    def _is_novel(self, sentence: Sentence, index: int) -> bool:
        return sentence.novelty[index] >= self._options.min_novelty

    def _listed(self, figure: Figure, metaphors: list[int]) -> list[int]:
        """The figure's words that get a record of their own."""
        if not figure.is_phrase:
            return [figure.lead]
        is_verb = not figure.worn and figure.sense is not None and figure.sense.kind == "phrasal"
        words = (index for index in figure.words if index in metaphors or (is_verb and index == figure.lead))
        return [index for index in words if self._is_novel(figure.sentence, index)]

    def _changes(self, sentences: list[Sentence], figures: list[list[Figure]]) -> list[list[Change]]:
        # A low threshold lists more words; it does not make them metaphors.
        least = min(self.reader.model.threshold, self.threshold or 1)
        return [
            self._rewriter.changes(
                sentence,
                [each for each in own if not each.worn or each.is_phrase or sentence.scores[each.lead] >= least],
            )
            for sentence, own in zip(sentences, figures, strict=True)
        ]


def _edits(changes: list[Change]) -> list[Edit]:
    return sorted((edit for change in changes for edit in change.edits), key=lambda edit: (edit.start, edit.end))


def _findings(
    sentence: Sentence,
    figures: list[Figure],
    listed: list[list[int]],
    changes: list[Change],
    topic: str,
    mappings: Iterator[Mapped],
    alternatives: Iterator[tuple[Alternative, ...]],
) -> Findings:
    text, starts, ends = sentence.text, sentence.starts, sentence.ends
    paraphrases = {id(change.figure): change.paraphrase for change in changes}
    metaphors, idioms = [], []
    open_topics: dict[int, Mapped] = {}
    for figure, indices, mapped in zip(figures, listed, mappings, strict=False):
        mapping, is_direct = mapped[:2]
        sense, paraphrase, name = figure.sense, paraphrases.get(id(figure)), None
        meaning = sense.meaning if sense and (figure.is_phrase or not figure.worn or figure.share > 0.5) else None
        if sense and figure.is_phrase:
            start, end, name, score = starts[figure.first], ends[figure.last], sense.headword, round(figure.score, 3)
            parts = (score, mapping, sense.kind == "phrasal", figure.worn, paraphrase, is_direct)
            idioms.append(Idiom(start, end, text[start:end], name, sense.meaning, *parts))
            paraphrase = None
        for index in indices:
            start, end = starts[index], ends[index]
            metaphors.append(
                Metaphor(
                    start, end, text[start:end], sentence.lemmas[index], sentence.pos[index], sentence.scores[index],
                    sentence.novelty[index], paraphrase, next(alternatives), mapping, name, figure.worn, meaning, is_direct,
                )
            )  # fmt: skip
        if mapping and not mapping.topic:
            open_topics.update((starts[index], mapped) for index in (figure.first, *indices))
    metaphors.sort(key=lambda found: found.start)
    is_word = list(map(bool, map(_is_word, sentence.words)))
    skipped = sum(map(min, is_word, sentence.protected)) if True in sentence.protected else 0
    syntax = Syntax(starts, ends, sentence.lemmas, sentence.pos, sentence.tags, sentence.heads, sentence.relations)
    return Findings(sum(is_word) - skipped, skipped, metaphors, idioms, _edits(changes), syntax, topic, open_topics)
