"""Each figure's mapping: its frame from its sense, and its target and topic from the network's view of its sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metaphrase.mappings import concepts, nouns
from metaphrase.mappings.arguments import Argument, arguments
from metaphrase.mappings.direct import Comparison, comparison
from metaphrase.mappings.names import composed, label_of, name_of
from metaphrase.mappings.pair_model import PairModel
from metaphrase.mappings.schemes import Scheme
from metaphrase.model.figure import Figure
from metaphrase.model.labels import domain_table, label_numbers, labels_of
from metaphrase.model.pooling import Pooled
from metaphrase.model.sentence import Sentence
from metaphrase.records import Mapping

SENSE_TARGET = 1.0
"""What the sense's usual target adds to the network's logit for it. Chosen on the dev labels."""
LEAST_WORN_FRAME = 0.25
"""A worn word without an entry gets a mapping only if one frame is this likely; most are literal after all."""

_THINGS = frozenset({"PERSON", "PLACE", "THING", "ACTIVITY", "STATE"})
"""A noun of these domains is no concept that a name could be about."""


class Mapped(NamedTuple):
    mapping: Mapping | None
    is_direct: bool
    refers_back: bool
    """Whether it is said of a pronoun that stands for something in an earlier sentence."""


class Mapper:
    def __init__(self, pairs: PairModel, scheme: Scheme, threshold: float) -> None:
        self._pairs, self._scheme, self._threshold = pairs, scheme, threshold

    def map(self, figures: Sequence[Figure], given: Sequence[list[Argument]] = ()) -> list[Mapped]:
        """For figures of sentences that were read together. `given` arguments take the place of the parser's."""
        if not figures:
            return []
        pooled = Pooled([(figure.sentence, figure.content) for figure in figures])
        frames, targets, numbers = pooled.mean("frames")[:, :-1], pooled.mean("targets"), label_numbers("targets")
        for row, figure in enumerate(figures):
            if figure.sense and figure.sense.target in numbers:
                targets[row, numbers[figure.sense.target]] += SENSE_TARGET * (1 + figure.worn)
        # A word below the model's threshold is here only because the caller asks to have it taken as a metaphor.
        are_clear = 1 / np.exp(frames - frames.max(1, keepdims=True)).sum(1) >= LEAST_WORN_FRAME
        are_clear |= pooled.mean("scores")[:, 0] < self._threshold
        best = targets.argmax(1)
        targets[np.arange(len(best)), best] = -np.inf
        labels = zip(
            *([labels_of(name)[at] for at in found.tolist()] for name, found in (
                ("frames", frames.argmax(1)), ("targets", best), ("targets", targets.argmax(1)),
                ("topics", pooled.mean("topics").argmax(1)),
            )),
            strict=True,
        )  # fmt: skip
        about = given or [arguments(figure.sentence, figure.lead, figure.words) for figure in figures]
        own = self._pairs.source_concepts(
            [
                (each.sentence, each.lead, found[0].relation if found else None)
                for each, found in zip(figures, about, strict=True)
            ]
        )
        terms = {id(each.sentence): each.sentence for each in figures} if self._scheme else {}
        matches = {key: self._scheme.matches(sentence) for key, sentence in terms.items()}
        return [
            _mapped(figure, found, is_clear, concept, matches.get(id(figure.sentence), []), *guessed)
            for figure, found, is_clear, concept, guessed in zip(
                figures, about, are_clear.tolist(), own, labels, strict=True
            )
        ]

    def topics(self, sentences: Sequence[Sentence]) -> list[str]:
        """What each sentence as a whole is about."""
        if not sentences:
            return []
        sums = np.add.reduceat(sentences[0].outputs["topics"], [sentence.row for sentence in sentences])
        return [labels_of("topics")[at] for at in sums.argmax(1).tolist()]


def _mapped(
    figure: Figure,
    about: list[Argument],
    is_clear: bool,
    source_concept: str | None,
    terms: list[tuple[list[int], dict[str, str]]],
    frame: str,
    target: str,
    second_target: str,
    topic: str,
) -> Mapped:
    sentence, sense = figure.sentence, figure.sense
    direct = None if figure.worn else comparison(figure)
    at = direct.compared if direct and direct.compared is not None else about[0].position if about else None
    refers_back = any(sentence.lower[each.position] in ("it", "they", "this", "that", "them") for each in about)
    own = _own_labels(figure, [each.position for each in about] + ([] if at is None else [at]), terms) if terms else {}
    if sense and figure.is_own:
        own = {side: label for side in ("source", "target") if (label := getattr(sense, side))} | own
    if sense and sense.frame:
        frame = sense.frame
    elif (figure.worn or figure.is_own) and "source" not in own and (sense or not is_clear):
        return Mapped(None, bool(direct), False)
    source = own.get("source") or domain_table("frames")[frame]["source"]
    frame = frame if domain_table("frames")[frame]["source"] == source else source
    subject, compared = _compared(sentence, direct)
    target = own.get("target") or next(each for each in (compared, target, second_target) if each and each != source)
    topic = own.get("topic", topic)
    if "target" in own or frame not in domain_table("frames"):
        name = composed(label_of("targets", target), label_of("frames", frame))
    elif subject and at is not None and target == compared:
        name = composed(subject, label_of("frames", frame), is_plural=sentence.tags[at] == "NNS")
    else:
        name = name_of(frame, target, topic)
    word = None if at is None else sentence.text[sentence.starts[at] : sentence.ends[at]]
    concept = None if at is None else nouns.concept_of(sentence, at)
    if figure.is_phrase and figure.sense and figure.sense.kind != "phrasal":
        source_concept = None
    mapping = Mapping(target, source, word, concept, source_concept, frame, topic or None, name)
    return Mapped(mapping, bool(direct), refers_back)


def _compared(sentence: Sentence, direct: Comparison | None) -> tuple[str | None, str | None]:
    """For a simile or a stated metaphor: the name of the concept that is compared, and its domain."""
    if direct is None or (at := direct.compared) is None or not (domain := nouns.domain_of(sentence, at)):
        return None, None
    found = concepts.wordnet_word(sentence.lemmas[at], "NOUN")
    is_concept = domain not in _THINGS and found is not None and found.physical < 5
    is_bare = sentence.child(at, "det", "nummod") is None
    is_likened = sentence.lemmas[max(sentence.heads[at], 0)] in ("be", "become", "resemble", "feel", "seem")
    if not is_likened:  # "he runs like the wind" compares the running
        return None, None
    return (sentence.lower[at].upper() if is_concept and is_bare else None), (
        domain if is_concept or domain == "PERSON" else None
    )


def _own_labels(figure: Figure, about: list[int], terms: list[tuple[list[int], dict[str, str]]]) -> dict[str, str]:
    """The user's source for the figure's own words, target for what it is said of, and topic for the nearest term."""
    own: dict[str, str] = {}
    for tokens, labels in terms:
        if "source" in labels and not set(tokens).isdisjoint(figure.content):
            own.setdefault("source", labels["source"])
    for index in about:
        for tokens, labels in terms:
            if index in tokens and labels.get("target", own.get("source")) != own.get("source"):
                own.setdefault("target", labels["target"])
    topics = [
        (min(abs(at - figure.lead) for at in tokens), labels["topic"]) for tokens, labels in terms if "topic" in labels
    ]
    return own | ({"topic": min(topics, key=lambda pair: pair[0])[1]} if topics else {})


def with_topic(mapping: Mapping, topic: str) -> Mapping:
    """A mapping that takes its topic from the sentence before."""
    frame = mapping.frame or ""
    name = name_of(frame, mapping.target, topic) if mapping.name == name_of(frame, mapping.target, "") else mapping.name
    return Mapping(
        mapping.target,
        mapping.source,
        mapping.target_word,
        mapping.target_concept,
        mapping.source_concept,
        frame,
        topic,
        name,
    )
