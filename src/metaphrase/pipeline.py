"""The steps in their order, on one batch of sentences: network, figures, wording, mappings."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

from metaphrase.files.decoding import read_text
from metaphrase.files.user_table import read_user_table
from metaphrase.findings import Findings, edits_of, is_word
from metaphrase.lexicon.choice import Finder
from metaphrase.lexicon.own_rows import with_own_rows
from metaphrase.mappings.guesses import sentence_topics
from metaphrase.mappings.mapper import Mapper
from metaphrase.mappings.schemes import Scheme
from metaphrase.model.figure import Figure
from metaphrase.model.reader import Unread, whole
from metaphrase.model.sentence import Sentence
from metaphrase.options import Options
from metaphrase.records import Edit, apply_edits
from metaphrase.resources import reader_for, shipped_resources
from metaphrase.text.tags import CONTENT_POS
from metaphrase.text.words import tokenize
from metaphrase.wording.keeping import Keeper
from metaphrase.wording.rewriter import Change, Rewriter

FAINTLY_NOTICED = 0.1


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
        figures = self._figures(sentences, list(map(self._metaphors, sentences)))
        return list(map(Findings.of, sentences, self._settled(sentences, figures)))

    def changes(self, sentences: list[Sentence]) -> list[list[Change]]:
        return self._changes(sentences, self._figures(sentences, list(map(self._metaphors, sentences))))

    def findings(self, unread: Sequence[Unread]) -> list[Findings]:
        sentences = self.reader.read(unread)
        metaphors = list(map(self._metaphors, sentences))
        figures = self._figures(sentences, metaphors)
        changes = self._settled(sentences, figures)
        paraphrases = {id(change.figure): change.paraphrase for change in chain(*changes)}
        every = list(chain(*figures))
        listed = [self._listed(figure, words) for own, words in zip(figures, metaphors, strict=True) for figure in own]
        asked = [
            (figure.sentence, index, None if figure.is_phrase else figure.sense)
            for figure, indices in zip(every, listed, strict=True)
            for index in indices
        ]
        alternatives = iter(self._resources.ranker.alternatives(asked))
        found = dict(zip(sentences, map(Findings.of, sentences, changes, sentence_topics(sentences)), strict=True))
        for figure, indices, mapped in zip(every, listed, self.mapper.map(every), strict=True):
            found[figure.sentence].add(figure, indices, mapped, paraphrases.get(id(figure)), alternatives)
        for own in found.values():
            own.metaphors.sort(key=attrgetter("start"))
        return list(found.values())

    def _metaphors(self, sentence: Sentence) -> list[int]:
        """The words that are metaphors by MIPVU."""
        least, any_pos = self.threshold, self._options.all_words or self.threshold == 0
        return [
            index
            for index, score in enumerate(sentence.scores)
            if score >= least
            and (any_pos or sentence.pos[index] in CONTENT_POS)
            and not sentence.protected[index]
            and is_word(sentence.words[index])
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

    def _settled(self, sentences: list[Sentence], figures: list[list[Figure]]) -> list[list[Change]]:
        """Each sentence's changes, or none if it would change again when its rewrite was rewritten.

        Such a sentence has a figure that is half undone, or a wording that is itself a figure there.
        """
        changes = self._changes(sentences, figures)
        if self._options.idioms == "explain":  # the paper's clause quotes its idiom
            return changes
        doubtful = [at for at, own in enumerate(changes) if own and self._may_change_again(figures[at], own)]
        again = self.changes(self.reader.read([_rewritten(sentences[at], changes[at]) for at in doubtful]))
        unsettled = {at for at, own in zip(doubtful, again, strict=True) if own}
        return [[] if at in unsettled else own for at, own in enumerate(changes)]

    def _may_change_again(self, figures: list[Figure], changes: list[Change]) -> bool:
        """Reading a sentence again is dear, and needless if no figure is left in it and its new words are plain."""
        changed, lexicon = {id(change.figure) for change in changes}, self.finder.lexicon
        left = (figure for figure in figures if figure.sense and id(figure) not in changed)
        words = (word for change in changes for edit in change.edits for word in tokenize(edit.text.lower())[0])
        return (
            self._options.worn
            or any(figure.noticed > FAINTLY_NOTICED for figure in left)
            or any(lexicon.noticed_share(word) > FAINTLY_NOTICED / 2 for word in words)
        )


def _rewritten(sentence: Sentence, changes: list[Change]) -> Unread:
    start = sentence.starts[0]
    edits = (Edit(edit.start - start, edit.end - start, edit.text) for edit in edits_of(changes))
    return whole(apply_edits(sentence.text[start : sentence.ends[-1]], edits))
