"""Choose the readable domains: the source follows the word's basic sense, the target its context."""

from collections.abc import Iterator
from typing import NamedTuple

from metaphrase.mappings.arcs import Argument
from metaphrase.mappings.lexicon import UserLexicon, shipped_words
from metaphrase.mappings.readings import Reading, reading_of
from metaphrase.mappings.tables import ADJECTIVE_NOUN, SUBJECT_VERB, entry
from metaphrase.model.sentence import Sentence
from metaphrase.senses import Choice

PERSONAL = frozenset(
    "i me my myself you your yourself he him his himself she her herself we us our ourselves who whom".split()  # noqa: SIM905
)
_PLURAL = frozenset({"they", "them", "their", "themselves"})
_COMPANY = frozenset({"inc", "inc.", "corp", "corp.", "ltd", "ltd.", "plc", "co", "co.", "llc"})
_NAMED_AFTER = frozenset({"BUSINESS", "ECONOMY", "EDUCATION", "LAW", "NATION", "ORGANIZATION", "PLACE", "POLITICS"})
"""A name that is a common noun of these domains means it ("Senate", "Bank"); "Bush" and "Hope" do not."""

_CONCRETE = frozenset({"NATURE", "PERSON", "PLACE", "THING"})
"""A noun of these domains is seldom what a metaphor is about, if there is another."""
_VAGUE = frozenset({"ACTIVITY", "CAUSATION", "CHANGE", "STATE"})
ISSUES = frozenset({"CRIME", "ECONOMY", "MIGRATION", "POVERTY"})
_GENERAL = frozenset({"DANGER", "DIFFICULTY", "ORGANIZATION", "QUANTITY", "SOCIETY"})
"""How an issue is framed matters to those who count mappings: "a *flood* of refugees" is MIGRATION, not QUANTITY."""
_SCALES = frozenset({"SIZE", "VERTICALITY"})
_SCHEMATIC = _SCALES | {"LOCATION", "MOTION", "OBJECT", "POSTURE", "SHAPE", "VISION"}
"""These sources structure one idea whatever the topic: a rise in prices or in anger is QUANTITY IS VERTICALITY."""
_PEOPLE = 18
"""WordNet's supersense noun.person."""
_PERSONIFIED = (SUBJECT_VERB, ADJECTIVE_NOUN)
SURE, UNSURE = 0.6, 0.4
"""A reading below the first yields to a telling noun; below the second it is not given even where there is none."""


class Target(NamedTuple):
    domain: str
    argument: Argument | None


class Proposal(NamedTuple):
    source: str
    nouns: list[Target]
    targets: list[Target]
    """What the sense table and the nouns suggest, the best first."""


class Domains:
    def __init__(self, user: UserLexicon) -> None:
        self._user = user
        self._sources, self._targets = shipped_words("source"), shipped_words("target")

    def propose(
        self, sentence: Sentence, index: int, choice: Choice | None, arguments: list[Argument]
    ) -> Proposal | None:
        """None for a word with no known source."""
        nouns = self._nouns(sentence, arguments)
        reading = reading_of(choice, [noun.domain for noun in nouns]) if choice else None
        if (source := self._source(sentence, index, reading)) is None:
            return None
        targets = self._suggested(sentence, index, reading, source, nouns)
        return Proposal(source, nouns, [target for target in targets if target.domain != source])

    def own_target(self, sentence: Sentence, arguments: list[Argument], source: str) -> Target | None:
        """What the user's lexicon says of the nouns."""
        targets = (Target(own, at) for at in arguments if (own := _own(self._user.target, sentence, at.position)))
        return next((target for target in targets if target.domain != source), None)

    def _nouns(self, sentence: Sentence, arguments: list[Argument]) -> list[Target]:
        """The arguments that have a domain, the abstract ones first."""
        nouns = [Target(domain, at) for at in arguments if (domain := self._of_noun(sentence, at.position))]
        return sorted(nouns, key=lambda noun: (noun.domain == "PERSON", noun.domain in _CONCRETE))

    def _source(self, sentence: Sentence, index: int, reading: Reading | None) -> str | None:
        lemma, pos = sentence.lemmas[index], sentence.pos[index]
        if own := _own(self._user.source, sentence, index):
            return own
        if reading:
            return reading.source
        found = entry(lemma, pos if pos != "PROPN" else "NOUN") or entry(lemma, "VERB") or entry(lemma, "NOUN")
        return self._sources.get(lemma) or (found.source if found else None) or None

    def _suggested(
        self, sentence: Sentence, index: int, reading: Reading | None, source: str, nouns: list[Target]
    ) -> Iterator[Target]:
        abstract = [noun for noun in nouns if noun.domain not in _CONCRETE]
        if source == "PERSON":  # what is personified is the subject
            yield from (noun for noun in nouns if noun.argument and noun.argument.relation in _PERSONIFIED)
        if reading:
            if abstract and (_follows_noun(reading, abstract[0].domain) or _is_equated(sentence, index, reading)):
                yield abstract[0]
            if reading.confidence >= UNSURE:
                yield Target(reading.target, None)
            yield from abstract
        elif source != "PERSON":
            yield from abstract
            # Many words that the sense table lacks have an abstract sense of their own ("a *setback*").
            own = self._of_word(sentence.lemmas[index], sentence.pos[index])
            yield from [Target(own, None)] if own and own not in _CONCRETE else []
            yield from nouns

    def _of_word(self, lemma: str, pos: str) -> str | None:
        found = entry(lemma, pos)
        return (self._targets.get(lemma) if pos == "NOUN" else None) or (found.target if found else None)

    def _of_noun(self, sentence: Sentence, index: int) -> str | None:
        word, pos = sentence.lower[index], sentence.pos[index]
        if pos == "PRON":
            return "PERSON" if word in PERSONAL or word in _PLURAL else None
        if pos == "ADJ":
            return self._targets.get(word)
        common, found = self._of_word(sentence.lemmas[index], "NOUN"), entry(sentence.lemmas[index], "NOUN")
        if found and found.supersense == _PEOPLE and common not in ISSUES:
            common = "PERSON"  # "a *great* actor" is not about culture
        if pos == "NOUN" or (common and sentence.is_title):
            return common or self._of_word(word, "PROPN") or None
        if word in _COMPANY:
            return "BUSINESS"
        if (listed := self._targets.get(word) or self._targets.get(word.removesuffix("s"))) in _NAMED_AFTER:
            return listed
        return self._of_word(word, "PROPN") or ("ORGANIZATION" if sentence.words[index].isupper() else "PERSON")


def _own(domains: dict[str, str], sentence: Sentence, index: int) -> str | None:
    return domains.get(sentence.lower[index]) or domains.get(sentence.lemmas[index])


def _follows_noun(reading: Reading, noun: str) -> bool:
    """Whether an abstract noun's domain says more here than the target of the sense."""
    if reading.is_default or (reading.confidence < SURE and reading.source not in _SCALES):
        return noun not in _VAGUE or reading.source == "OBJECT"
    if reading.source in _SCHEMATIC or noun in _VAGUE:
        return False
    return reading.target in _VAGUE or (noun in ISSUES and reading.target in _GENERAL)


def _is_equated(sentence: Sentence, index: int, reading: Reading) -> bool:
    """Whether the sentence states the mapping outright, as "love is a *battlefield*" does."""
    is_bare = sentence.relations[index] == "attr" and sentence.child(index, "prep") is None
    return is_bare and reading.source not in _SCHEMATIC
