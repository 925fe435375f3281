"""Choose the readable domains: the source follows the word's basic sense, the target its context."""

from collections.abc import Iterator
from typing import NamedTuple

from metaphrase.mappings.arcs import Argument
from metaphrase.mappings.lexicon import UserLexicon, shipped_words
from metaphrase.mappings.tables import SUBJECT_VERB, entry
from metaphrase.senses import Choice
from metaphrase.sentence import Sentence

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
_SCHEMATIC = frozenset({"LOCATION", "MOTION", "OBJECT", "POSTURE", "SHAPE", "SIZE", "VERTICALITY", "VISION"})
"""These sources structure one idea whatever the topic: a rise in prices or in anger is QUANTITY IS VERTICALITY."""
_CLOSE = 0.5


class Target(NamedTuple):
    domain: str
    argument: Argument | None


class Domains:
    def __init__(self, user: UserLexicon) -> None:
        self._user = user
        self._sources, self._targets = shipped_words("source"), shipped_words("target")

    def source(self, sentence: Sentence, index: int, choice: Choice | None) -> str | None:
        lemma, pos = sentence.lemmas[index], sentence.pos[index]
        if own := _own(self._user.source, sentence, index):
            return own
        if choice:
            return choice.senses[0].source
        found = entry(lemma, "NOUN" if pos == "PROPN" else pos) or entry(lemma, "VERB") or entry(lemma, "NOUN")
        return self._sources.get(lemma) or (found.source if found else None) or None

    def targets(
        self, sentence: Sentence, index: int, choice: Choice | None, source: str, arguments: list[Argument]
    ) -> Iterator[Target]:
        """The possible targets, the best first."""
        yield from (Target(own, at) for at in arguments if (own := _own(self._user.target, sentence, at.position)))
        nouns = [Target(domain, at) for at in arguments if (domain := self._of_noun(sentence, at.position))]
        if source == "PERSON":  # what is personified is the subject
            nouns.sort(key=lambda noun: noun.argument is None or noun.argument.relation != SUBJECT_VERB)
        else:
            nouns.sort(key=lambda noun: (noun.domain == "PERSON", noun.domain in _CONCRETE))
        argument = nouns[0].argument if nouns else next(iter(arguments), None)
        if choice:
            if nouns and _follows_noun(choice, source, nouns[0].domain):
                yield nouns[0]
            yield Target(choice.senses[0].target.rstrip("?"), argument)
        yield from (noun for noun in nouns if noun.domain not in _CONCRETE)
        # Most words that the sense table lacks have an abstract sense of their own ("a *grasp*", "*collapse*").
        own = self._of_word(sentence.lemmas[index], sentence.pos[index])
        if own and own not in _CONCRETE:
            yield Target(own, argument)
        yield from nouns

    def _of_word(self, lemma: str, pos: str) -> str | None:
        found = entry(lemma, pos)
        return (self._targets.get(lemma) if pos == "NOUN" else None) or (found.target if found else None)

    def _of_noun(self, sentence: Sentence, index: int) -> str | None:
        word, pos = sentence.lower[index], sentence.pos[index]
        if pos == "PRON":
            return "PERSON" if word in PERSONAL or word in _PLURAL else None
        common = self._of_word(sentence.lemmas[index], "NOUN")
        if pos == "NOUN" or (common and sentence.is_title):
            return common or self._of_word(word, "PROPN") or None
        if word in _COMPANY:
            return "BUSINESS"
        if (listed := self._targets.get(word) or self._targets.get(word.removesuffix("s"))) in _NAMED_AFTER:
            return listed
        return self._of_word(word, "PROPN") or ("ORGANIZATION" if sentence.words[index].isupper() else "PERSON")


def _own(domains: dict[str, str], sentence: Sentence, index: int) -> str | None:
    return domains.get(sentence.lower[index]) or domains.get(sentence.lemmas[index])


def _follows_noun(choice: Choice, source: str, noun: str) -> bool:
    """Whether the noun's domain says more here than the target of the sense's example."""
    target = choice.senses[0].target
    if source == "PERSON":
        return True
    if noun in _CONCRETE or noun in _VAGUE:
        return False
    return target.endswith("?") or choice.similarities[0] < _CLOSE or (target in _VAGUE and source not in _SCHEMATIC)
