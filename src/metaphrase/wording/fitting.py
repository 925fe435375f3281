"""Put a wording in a figure's place, word or phrase alike, where the result is sure to be grammatical."""

import re

from metaphrase.model import syntax
from metaphrase.model.figure import Figure, Sense, Slot
from metaphrase.model.sentence import Sentence
from metaphrase.records import Edit
from metaphrase.text.spelling import has_british_spelling, in_british
from metaphrase.text.tags import OBJECTS, POSSESSIVES, PREPOSITIONS, SLOTS
from metaphrase.wording.nominals import fit_clause, fit_description, fit_noun
from metaphrase.wording.verbs import fit_verb

LONGEST_OBJECT = 5
"""A wording such as "make something weaker" goes around an object of this many tokens at most."""
NEARBY = 6

_AS_OBJECT = {"my": "me", "your": "you", "his": "him", "her": "her", "its": "it", "our": "us", "their": "them"}
_AS_OWNER = {form: owner for owner, form in _AS_OBJECT.items()}
_OWNER_OF_SUBJECT = {"i": "my", "you": "your", "he": "his", "she": "her", "it": "its", "we": "our", "they": "their"}
_SUBJECT_SLOT = re.compile(r"\b(what|that|while|when|how|if|where|as) someone \w+s\b")
"""A slot's words would need another case and agreement in "know what someone means"."""
_MENTIONS = frozenset({"word", "term", "verb", "noun", "adjective", "name", "phrase", "expression", "idiom", "title"})


def fitted(figure: Figure, sense: Sense, wording: str) -> list[Edit]:
    """The edits that replace the figure, or none if this wording cannot stand here."""
    sentence, first, last = figure.sentence, figure.first, figure.last
    if figure.is_bent or not _is_unbound(figure, sense) or _repeats(figure, wording):
        return []
    words = wording.split()
    if _SUBJECT_SLOT.search(wording):
        return []
    is_verb = sense.kind in ("verb", "phrasal")
    if (figure.is_modified and not _loses_nothing(figure, sense)) or (is_verb and figure.lead != first):
        return []
    slots = list(figure.slots)
    if is_verb and not slots and not OBJECTS.isdisjoint(words) and (direct := _object(figure)):
        slots, last = [Slot("something", direct)], max(last, direct[-1])
    elif figure.is_split and sense.kind != "phrasal":
        return []
    if is_verb:
        fit = fit_verb(figure, words)
    elif sense.kind == "noun":
        fit = fit_noun(figure, words, sense.headword)
    else:
        fit = (
            fit_clause(figure, words, sense.headword)
            if sense.kind == "clause"
            else fit_description(figure, words, sense.kind)
        )
    if not fit or fit[-1] in PREPOSITIONS & set(sentence.lower[last + 1 : last + 2]):
        return []
    # A lone "A" does not show whether the sentence is in capitals; the lead word does.
    model = figure.lead if sentence.words[figure.lead].isupper() else first
    if (phrase := _filled(figure, spelled(sentence, " ".join(fit)).split(), slots, model)) is None:
        return []
    if not figure.is_split or slots:
        return sentence.replacement(first, last, phrase)
    particles = Edit(sentence.ends[figure.words[1] - 1], sentence.ends[last], "", "grammar")
    return [*sentence.replacement(first, first, phrase), particles]


def spelled(sentence: Sentence, phrase: str) -> str:
    """A phrase of the lexicon, in the text's British or American spelling."""
    return in_british(phrase) if has_british_spelling(phrase) and sentence.prose.is_british else phrase


def is_mentioned(figure: Figure) -> bool:
    """Whether the words are a name or a title, or are talked about and not used."""
    sentence, first = figure.sentence, figure.first
    before = sentence.lemmas[max(0, first - 2) : first]
    # Quotation marks around these very words say that they are someone's own, or are meant with a wink.
    is_quoted = before[-1:] in (['"'], ["'"]) and before[-1] in sentence.words[figure.last + 1 : figure.last + 3]
    return (
        is_quoted
        or (before[-1:] != [] and before[0] in _MENTIONS and before[-1] in "\"'")
        or syntax.is_name(sentence, figure.content)
        or any(sentence.protected[first : figure.last + 1])
    )


def is_joined(sentence: Sentence, first: int, last: int) -> bool:
    """Whether the words are part of a compound or a contraction."""
    before = sentence.touches_previous(first) and (
        sentence.words[first - 1] in "-/_.#" or sentence.words[first - 1].isalpha()
    )
    after = sentence.touches_previous(last + 1) and (
        sentence.words[last + 1][0].isalpha()
        or (sentence.words[last + 1] in "-/_" and sentence.touches_previous(last + 2))
    )
    return before or after


def _is_unbound(figure: Figure, sense: Sense) -> bool:
    """Whether the words can go without taking a part of a compound or a quotation along."""
    sentence = figure.sentence
    marks = {word for word in sentence.words[figure.first : figure.last + 1] if not any(map(str.isalnum, word))}
    allowed = {"-"} if sense.kind not in ("verb", "phrasal") or "-" in sense.idiom else set()
    return marks <= allowed | ({",", "'"} & set(sense.idiom)) and not is_joined(sentence, figure.first, figure.last)


def _loses_nothing(figure: Figure, sense: Sense) -> bool:
    """Whether the text's own determiner or modifier stands outside the figure, and so stays."""
    return sense.kind == "noun" and figure.last - figure.first + 1 == len(figure.words)


def _repeats(figure: Figure, wording: str) -> bool:
    """Whether the wording's main word already stands nearby: "dark and grim" must not become "grim and grim"."""
    lemmas, first, last = figure.sentence.lemmas, figure.first, figure.last
    nearby = lemmas[max(0, first - NEARBY) : first] + lemmas[last + 1 : last + 1 + NEARBY]
    return any(
        len(word) > 3 and word in nearby and word not in PREPOSITIONS for word in wording.split() if word != "very"
    )


def _object(figure: Figure) -> range | None:
    """The verb's direct object, if it is short and stands right after the verb or its particle."""
    sentence = figure.sentence
    if figure.is_split:
        return range(figure.lead + 1, figure.words[1])
    is_open = sentence.lower[figure.last] in PREPOSITIONS
    direct = sentence.child(figure.lead, "dobj")
    direct = sentence.child(figure.last, "pobj") if direct is None and is_open else direct
    if direct is None or not figure.last < direct <= figure.last + LONGEST_OBJECT:
        return None
    return None if any(child > direct for child in sentence.children[direct]) else range(figure.last + 1, direct + 1)


def _filled(figure: Figure, words: list[str], slots: list[Slot], model: int) -> str | None:
    """The phrase in the letter case of the word at `model`, with the text's own words in its slots.

    None if it would lose a slot's words, or lacks some.
    """
    sentence, result = figure.sentence, []
    # "One's" and "oneself" only repeat the subject, so nothing is lost with them.
    own = [slot for slot in slots if slot.kind in ("one's", "oneself") and len(slot.tokens) == 1]
    others = [slot for slot in slots if slot not in own]
    for word, cased in zip(words, sentence.cased(model, " ".join(words)).split(" ", len(words) - 1), strict=True):
        text: str | None = cased
        if word in ("one's", "oneself"):
            text = _of_subject(figure, word, own or others[:1])
            others = others[not own :]
        elif word in SLOTS and others:
            text = _filler(sentence, others.pop(0), word)
        elif word in POSSESSIVES or (word in OBJECTS and figure.sense and figure.sense.kind in ("verb", "phrasal")):
            text = None
        if text is None:
            return None
        result.append(text)
    return None if others else " ".join(result)


def _of_subject(figure: Figure, wanted: str, slots: list[Slot]) -> str | None:
    sentence = figure.sentence
    if slots and (slots[0].kind == "oneself") == (wanted == "oneself"):
        return _filler(sentence, slots[0], wanted)
    subject = sentence.child(figure.lead, "nsubj")
    return _OWNER_OF_SUBJECT.get(sentence.lower[subject]) if subject is not None and wanted == "one's" else None


def _filler(sentence: Sentence, slot: Slot, wanted: str) -> str | None:
    """A slot's words in the case that the wording wants: "my leg" gives "me", and "Ann's leg" gives "Ann"."""
    tokens = slot.tokens
    text = sentence.text[sentence.starts[tokens.start] : sentence.ends[tokens[-1]]]
    if slot.kind in POSSESSIVES and wanted in OBJECTS:
        return text[: -len(sentence.words[tokens[-1]])].rstrip() if len(tokens) > 1 else _AS_OBJECT.get(text.lower())
    if slot.kind in POSSESSIVES and sentence.tags[tokens[-1]] not in ("PRP$", "POS"):
        return None
    return _AS_OWNER.get(text.lower()) if slot.kind in OBJECTS and wanted in POSSESSIVES else text
