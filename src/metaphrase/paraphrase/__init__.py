"""Replace metaphors with plain words (MetaPro 3.2.2), and leave the word when unsure."""

from typing import NamedTuple

from metaphrase.model.folder import Model
from metaphrase.model.sentence import Sentence
from metaphrase.paraphrase.grammar import clashes, stands_alone, surface
from metaphrase.paraphrase.lexicon import Candidates, Lexicon
from metaphrase.paraphrase.ranker import Ranker
from metaphrase.records import Alternative, Edit
from metaphrase.senses import Choice

ALTERNATIVES = 10
LESS_PLAIN = 0.5
"""The share of its merit that a candidate keeps if it is no plainer than the word."""


class Paraphrase(NamedTuple):
    text: str | None = None
    alternatives: tuple[Alternative, ...] = ()
    edits: tuple[Edit, ...] = ()


class _Ranked(NamedTuple):
    alternatives: tuple[Alternative, ...] = ()
    usable: str | None = None
    """The best alternative's base form, if it is plainer than the word and no rule of grammar bars it."""


def look_up(lexicon: Lexicon, sentence: Sentence, index: int, choice: Choice | None) -> tuple[Candidates | None, str]:
    """A word's candidates, and the tag that they are inflected to."""
    tag = sentence.tags[index]
    if choice is None:
        return lexicon.candidates(sentence.lemmas[index], sentence.pos[index]), tag
    sense = choice.senses[0]  # the table may know a participle as an adjective
    return lexicon.candidates(sense.lemma, sense.pos), tag if sense.pos == sentence.pos[index] else "JJ"


class Paraphraser:
    def __init__(self, model: Model, min_confidence: float) -> None:
        self._lexicon, self._ranker = Lexicon(model), Ranker(model)
        self._min_confidence = min_confidence

    def paraphrase(
        self, sentence: Sentence, senses: dict[int, Choice | None], replaceable: list[int]
    ) -> dict[int, Paraphrase]:
        """Alternatives for each word in `senses`, and a replacement for those of `replaceable` that are safe."""
        ranked = {index: self._rank(sentence, index, choice) for index, choice in senses.items()}
        results = {index: Paraphrase(None, found.alternatives) for index, found in ranked.items()}
        usable = [index for index in replaceable if ranked[index].usable]
        replaced: dict[int, str] = {}
        for index in sorted(usable, key=lambda index: -ranked[index].alternatives[0].score):
            alternatives, phrase = ranked[index]
            best = alternatives[0]
            # Each substitute was chosen beside the original words, so only one of two linked words may change.
            collides = any(
                other in (index - 1, index + 1, sentence.heads[index])
                or sentence.heads[other] == index
                or (theirs == phrase and sentence.lemmas[other] != sentence.lemmas[index])
                for other, theirs in replaced.items()
            )
            if phrase and best.score >= self._min_confidence and not collides:
                replaced[index] = phrase
                results[index] = Paraphrase(
                    best.text, alternatives, tuple(sentence.replacement(index, index, best.text))
                )
        return results

    def _rank(self, sentence: Sentence, index: int, choice: Choice | None) -> _Ranked:
        candidates, tag = look_up(self._lexicon, sentence, index, choice)
        if candidates is None or sentence.protected[index]:
            return _Ranked()
        merits, safety = self._ranker.rate(sentence, index, candidates, choice)
        are_plainer = candidates.are_plainer(choice)
        merits[~are_plainer] *= LESS_PLAIN
        forms: dict[str, int] = {}
        for row in (-merits).argsort(kind="stable").tolist():
            form = surface(sentence, index, candidates.phrases[row], tag)
            if form and form.lower() != sentence.lower[index]:
                forms.setdefault(form, row)
                if len(forms) == ALTERNATIVES:
                    break
        if not forms:
            return _Ranked()
        best = next(iter(forms.values()))
        scores = (merits * (safety[best] / merits[best])).tolist()
        alternatives = tuple(Alternative(form, round(scores[row], 3)) for form, row in forms.items())
        phrase = candidates.phrases[best]
        usable = are_plainer[best] and stands_alone(sentence, index) and not clashes(sentence, index, phrase)
        return _Ranked(alternatives, phrase if usable else None)
