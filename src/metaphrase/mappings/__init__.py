"""Name the mapping behind a metaphor, in running text or in a word pair (Ge et al. 2022)."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from metaphrase.mappings import arcs, tables
from metaphrase.mappings.arcs import Argument
from metaphrase.mappings.domains import PERSONAL, Domains
from metaphrase.mappings.lexicon import read_user_lexicon
from metaphrase.mappings.pair_model import WEIGHTS, PairModel, inputs, template
from metaphrase.mappings.phrase import read_phrase
from metaphrase.mappings.targets import TargetModel, gather
from metaphrase.model.reader import Reader
from metaphrase.model.sentence import Sentence
from metaphrase.records import Idiom, Mapping, Pair
from metaphrase.senses import Choice, Senses


class Mapper:
    def __init__(self, reader: Reader, user_file: str | Path | None) -> None:
        self._reader = reader
        self._domains = Domains(read_user_lexicon(user_file))
        self._targets = TargetModel(reader.shipped)
        self._model = PairModel(reader.shipped.fitted(WEIGHTS))

    def mapping(self, sentence: Sentence, index: int, choice: Choice | None, idiom: Idiom | None) -> Mapping | None:
        """A word of an idiom takes the idiom's domains, if the dictionary gives them."""
        shared = idiom.mapping if idiom else None
        # A word below the model's threshold is reported only because the caller asks to have it taken as a metaphor.
        is_given = shared is not None or sentence.scores[index] < self._reader.model.threshold
        own = self._mapping(sentence, index, choice, arcs.arguments(sentence, index), is_given)
        return replace(own, target=shared.target, source=shared.source) if own and shared else own or shared

    def pair(self, first: str, second: str, relation: str | None) -> Pair:
        """A literal pair has no mapping."""
        word, noun, relation = read_phrase(first, second, relation)
        tokens, index, position = template(word, noun, relation)
        [[sentence]] = self._reader.sentences([tokens])
        vectors = inputs(sentence, index, word, relation), inputs(sentence, position, noun, None)
        score = round(self._model.score(*vectors), 3)
        if score < 0.5:
            return Pair(False, score, None)
        # The caller's reading overrules the tagger's.
        sentence.lemmas[index], sentence.lemmas[position] = word, noun
        sentence.pos[index], sentence.pos[position] = "ADJ" if relation == tables.ADJECTIVE_NOUN else "VERB", "NOUN"
        choice = self._senses.closest(sentence, index)
        return Pair(True, score, self._mapping(sentence, index, choice, [Argument(position, relation)], True))

    @cached_property
    def _senses(self) -> Senses:
        return Senses(self._reader.shipped)

    def _mapping(
        self, sentence: Sentence, index: int, choice: Choice | None, arguments: list[Argument], is_given: bool
    ) -> Mapping | None:
        if (proposal := self._domains.propose(sentence, index, choice, arguments)) is None:
            return None
        source = proposal.source
        if own := self._domains.own_target(sentence, arguments, source):
            target, argument = own
        elif chosen := self._targets.choose(gather(sentence, index, choice, *proposal), source, is_given):
            nouns = sorted(proposal.nouns, key=lambda noun: noun.domain != chosen)
            target, argument = chosen, nouns[0].argument if nouns else next(iter(arguments), None)
        else:
            return None
        source_concept = self._source_concept(sentence, index, argument.relation if argument else None)
        if argument is None:
            return Mapping(target, source, source_concept=source_concept)
        at = argument.position
        word = sentence.text[sentence.starts[at] : sentence.ends[at]]
        return Mapping(target, source, word, _target_concept(sentence, at), source_concept)

    def _source_concept(self, sentence: Sentence, index: int, relation: str | None) -> str | None:
        lemma, pos = sentence.lemmas[index], sentence.pos[index]
        if pos in ("NOUN", "PROPN"):
            return tables.concept(lemma)
        if pos not in ("ADJ", "VERB"):
            return None
        relation = relation or (tables.SUBJECT_VERB if pos == "VERB" else tables.ADJECTIVE_NOUN)
        if pos == "VERB" and relation == tables.ADJECTIVE_NOUN and tables.candidates(sentence.lower[index], relation):
            lemma = sentence.lower[index]
        candidates = tables.candidates(lemma, relation)
        if len(candidates) < 2:
            return next(iter(candidates), None)
        return self._model.source_concept(inputs(sentence, index, lemma, relation), candidates)


def _target_concept(sentence: Sentence, index: int) -> str | None:
    lemma, pos = sentence.lemmas[index], sentence.pos[index]
    if pos == "PRON":
        return "PERSON" if lemma in PERSONAL else None
    first, second = ("PROPN", "NOUN") if pos == "PROPN" and not sentence.is_title else ("NOUN", "PROPN")
    return tables.concept(lemma, first) or tables.concept(lemma, second)
