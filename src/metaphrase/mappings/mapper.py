"""Each figure's mapping: its frame from its sense, and its target and topic from its sentence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from metaphrase.mappings import nouns
from metaphrase.mappings.arguments import Argument, arguments
from metaphrase.mappings.direct import comparison
from metaphrase.mappings.guesses import Guess, guesses
from metaphrase.mappings.names import composed, label_of, name_of
from metaphrase.mappings.pair_model import PairModel
from metaphrase.mappings.schemes import Scheme, own_labels
from metaphrase.model.figure import Figure
from metaphrase.model.labels import domain_table
from metaphrase.records import Mapping

LEAST_WORN_FRAME = 0.25
"""A worn word without an entry gets a mapping only if one frame is this likely; most are literal after all."""

_REFERRING = frozenset({"it", "they", "this", "that", "them"})


class Mapped(NamedTuple):
    mapping: Mapping | None
    is_direct: bool = False
    refers_back: bool = False
    """Whether it is said of a pronoun that stands for something in an earlier sentence."""
    own_name: str = ""
    """Its sense's name, which the mapping's was made from."""


class Mapper:
    def __init__(self, pairs: PairModel, scheme: Scheme, threshold: float) -> None:
        self._pairs, self._scheme, self._threshold = pairs, scheme, threshold

    def map(self, figures: Sequence[Figure], given: Sequence[list[Argument]] = ()) -> list[Mapped]:
        """For figures of sentences that were read together. `given` arguments take the place of the parser's."""
        if not figures:
            return []
        about = given or [arguments(figure.sentence, figure.lead, figure.words) for figure in figures]
        relations = (found[0].relation if found else None for found in about)
        words = [(figure.sentence, figure.lead, relation) for figure, relation in zip(figures, relations, strict=True)]
        sentences = {figure.sentence for figure in figures} if self._scheme else ()
        terms = {sentence: self._scheme.matches(sentence) for sentence in sentences}
        own = (
            own_labels(terms[figure.sentence], figure.content, [each.position for each in found]) if terms else {}
            for figure, found in zip(figures, about, strict=True)
        )
        return list(map(self._mapped, figures, about, guesses(figures, about), self._pairs.source_concepts(words), own))

    def _mapped(
        self, figure: Figure, about: list[Argument], guess: Guess, source_concept: str | None, own: dict[str, str]
    ) -> Mapped:
        """`own` holds what the user's scheme says of the figure."""
        sentence, sense = figure.sentence, figure.sense
        direct = None if figure.worn else comparison(figure)
        if sense and figure.is_own:
            own = {side: label for side in ("source", "target") if (label := getattr(sense, side))} | own
        if "source" not in own and not self._has_image(figure, guess):
            return Mapped(None, bool(direct))
        frame = (sense and sense.frame) or guess.frame
        source = domain_table("frames")[frame]["source"]
        if own.get("source", source) != source:
            frame = source = own["source"]
        refers_back = any(sentence.lower[each.position] in _REFERRING for each in about)
        compared = direct and direct.domain
        target = own.get("target") or next(each for each in (compared, *guess.targets) if each and each != source)
        topic, own_name = own.get("topic", guess.topic), sense.name if sense and frame == sense.frame else ""
        if "target" in own or frame not in domain_table("frames"):
            name = own_name if figure.is_own and own_name else composed(label_of("targets", target), frame)
        elif direct and direct.subject and target == compared:
            name = composed(direct.subject, frame, is_plural=direct.is_plural)
        else:
            # The sentence's subject enters the name only where the figure is said of it, or of a pronoun.
            is_about = guess.subject or refers_back or "topic" in own
            name = name_of(own_name, frame, target, topic, bool(is_about))
        at = direct.compared if direct and direct.compared is not None else about[0].position if about else None
        word = None if at is None else sentence.text[sentence.starts[at] : sentence.ends[at]]
        target_concept = None if at is None else nouns.concept_of(sentence, at)
        is_idiom = figure.is_phrase and sense and sense.kind != "phrasal"  # no one word has the concept
        mapping = Mapping(
            target, source, word, target_concept, None if is_idiom else source_concept, frame, topic or None, name
        )
        return Mapped(mapping, bool(direct), refers_back, own_name)

    def _has_image(self, figure: Figure, guess: Guess) -> bool:
        if figure.sense:
            return bool(figure.sense.frame) or not (figure.worn or figure.is_own)
        # A word below the model's threshold is here only because the caller asks to have it taken as a metaphor.
        is_given = figure.sentence.scores[figure.lead] < self._threshold
        return not figure.worn or is_given or guess.frame_chance >= LEAST_WORN_FRAME


def with_topic(mapping: Mapping, own_name: str, topic: str) -> Mapping:
    """A mapping that takes its topic from the sentence before. `own_name` is as in `Mapped`."""
    frame, target = mapping.frame or "", mapping.target
    is_usual = any(mapping.name == name_of(own_name, frame, target, "", each) for each in (False, True))
    return replace(mapping, topic=topic, name=name_of(own_name, frame, target, topic) if is_usual else mapping.name)
