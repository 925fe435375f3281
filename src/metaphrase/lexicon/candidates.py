"""The places in a sentence that may hold a figure, each with the entries that match there."""

import math
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from metaphrase.lexicon.entries import Entry, Lexicon
from metaphrase.lexicon.matcher import Place
from metaphrase.lexicon.pattern import Change
from metaphrase.model import syntax
from metaphrase.model.pooling import Pooled
from metaphrase.model.sentence import Sentence
from metaphrase.text.tags import PARTICLES, PREPOSITIONS

LEAST_NOTICED = -3.5
"""Below this logit a single word is never noticed, so only a MIPVU metaphor is looked up."""

_PREPOSITION_BITS = {word: 1 << bit for bit, word in enumerate(sorted(PREPOSITIONS), 1)} | {"": 1}
_KINDS_OF_TAG = {"V": 0b100001, "N": 0b10, "J": 0b100, "R": 0b1000}
"""As bits in the order of `KINDS`."""


class Candidate(NamedTuple):
    sentence: Sentence
    place: Place
    entries: list[Entry]
    kinds: int
    """A bit for each kind of entry that the lead word's tag bears out."""
    construction: int
    """One bit, as `preposition` is."""
    preposition: int
    signs: tuple[float, ...]
    """What the match's shape and grammar tell the choice model."""
    is_word: bool
    places: Sequence[Place] = ()
    """For a phrase, each entry's own match of these words. `place` is the closest."""


def candidates_of(lexicon: Lexicon, sentence: Sentence, metaphors: Container[int] = ()) -> Iterator[Candidate]:
    """The phrases, the user's and the longest first; then the words that may be noticed or are `metaphors`."""
    by_words: dict[frozenset[int], list[tuple[Entry, Place]]] = {}
    possible = (match for match in lexicon.phrase_matches(sentence) if _is_possible(lexicon, sentence, *match))
    for match in sorted(possible, key=lambda match: (match[0].rows.start < lexicon.own_from, match[1].rank)):
        by_words.setdefault(frozenset(match[1].firm), []).append(match)
    for matches in by_words.values():
        yield candidate_at(sentence, matches[0][1], [entry for entry, _ in matches], [place for _, place in matches])
    has_own = lexicon.own_from < len(lexicon)
    for index, logit in enumerate(sentence.noticed):
        is_likely = logit > LEAST_NOTICED or index in metaphors
        if (is_likely or has_own) and not sentence.protected[index]:
            entries = lexicon.word_entries(sentence.lower[index])
            if entries and (is_likely or entries[-1].rows.start >= lexicon.own_from):
                yield candidate_at(sentence, Place.of_word(entries[0].pattern, index), entries)


def _is_possible(lexicon: Lexicon, sentence: Sentence, entry: Entry, place: Place) -> bool:
    """False where the grammar rules a phrasal verb out, which spares the model most everyday word sequences."""
    if place.pattern.kind != "phrasal":
        return True
    particle = place.words[1] if len(place.words) > 1 else place.lead
    if sentence.tags[place.lead][0] != "V" and sentence.noticed[place.lead] < LEAST_NOTICED:
        return lexicon.sense(entry.rows.start).plain in ("never", "rarely") and not place.changes
    if place.changes & (Change.MOVED | Change.SPLIT):
        is_loose = sentence.lower[particle] in PARTICLES and sentence.child(particle, "pobj", "pcomp") is None
        if place.changes & Change.MOVED:
            return is_loose and particle > place.lead and sentence.relations[particle] == "prt"
        both = 1 << (syntax.OBJECT + syntax.TARGET)
        return is_loose or any(lexicon.arrays["constructions"][row] & both for row in entry.rows)
    # In "prices plunged in March", "in" says when or where, and is no part of "plunge in".
    named = sentence.child(particle, "pobj") if sentence.lower[place.last] == "in" and particle == place.last else None
    return named is None or sentence.tags[named] not in ("NNP", "CD")


def candidate_at(sentence: Sentence, place: Place, entries: list[Entry], places: Sequence[Place] = ()) -> Candidate:
    words, last, lead, changes = place.words, place.words[-1], place.lead, place.found.changes
    tag, is_word = sentence.tags[lead], len(place.pattern.elements) == 1
    verb = lead if (tag[0] == "V" if is_word else place.pattern.kind in ("verb", "phrasal")) else None
    kinds = _KINDS_OF_TAG.get(tag[0], 0)
    if tag in ("VBN", "VBG") and sentence.relations[lead] in ("amod", "acomp"):
        kinds |= _KINDS_OF_TAG["J"]
    if not is_word:
        kinds |= 0b11100 | (0b10 if sentence.tags[place.content[-1]][0] != "V" else 0)
    preposition = syntax.following_preposition(sentence, place.last, verb)
    signs = (
        is_word,
        math.log(len(place.firm)),
        len(place.content) == 1,
        math.log(2 + place.last - place.first - len(words)),
        not is_word and "-" in sentence.lower[words[0] : last],
        syntax.is_name(sentence, place.content),
        sentence.relations[last] == "prt",
        not is_word and sum(not place.first <= sentence.heads[index] <= place.last for index in words) > 1,
        # "on the ball field", "at any rate you choose", "in the bag of flour": the last noun goes on.
        last < sentence.heads[last] and sentence.relations[last] in ("compound", "amod", "poss", "nummod"),
        not is_word and syntax.outer_child(sentence, words, last, "relcl", "acl") is not None,
        last + 1 == len(sentence.pos) or sentence.pos[last + 1] == "PUNCT",
        preposition == "of",
        *(changes & 1, changes >> 1 & 1, changes >> 2 & 1, changes >> 3 & 1, changes >> 4 & 1, changes >> 5),
    )
    construction = syntax.construction(sentence, words, verb, bool(changes & Change.SPLIT))
    return Candidate(
        sentence, place, entries, kinds, 1 << construction, _PREPOSITION_BITS[preposition], signs, is_word, places
    )


def vectors_of(candidates: list[Candidate], pooled: Pooled) -> np.ndarray:
    """For each candidate, two unit vectors side by side: of its meaning here, and of its lead word's substitutes.

    Eq. 16 pools the whole sentence; the figure's own words, read in that sentence, tell its senses apart better.
    """
    leads = [each.sentence.row + each.place.lead for each in candidates]
    parts = pooled.mean("meaning"), candidates[0].sentence.outputs["substitute"][leads]
    return np.hstack([part / np.sqrt(np.einsum("ij,ij->i", part, part))[:, None] for part in parts])
