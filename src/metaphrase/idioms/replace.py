"""Put an entry's literal phrase in its place, where the result is sure to be grammatical."""

from metaphrase.idioms.context import following_preposition, is_passive, is_verbal, outer_child
from metaphrase.idioms.pattern import ARTICLES, OBJECTS, POSSESSIVES, PREPOSITIONS, Change, Element, Role, tokens_of
from metaphrase.idioms.usage import Reading, is_name
from metaphrase.model.sentence import Sentence
from metaphrase.records import Edit
from metaphrase.text.forms import inflect

SURE_SENSE = 0.9
"""The least probability of the senses that share the literal phrase."""

_SLOTS = OBJECTS | POSSESSIVES | {"oneself"}
_AS_OBJECT = {"my": "me", "your": "you", "his": "him", "her": "her", "its": "it", "our": "us", "their": "them"}
_AS_OWNER = {form: owner for owner, form in _AS_OBJECT.items()}
_DEGREES = frozenset("very so too quite rather pretty really extremely completely totally more most much as".split())  # noqa: SIM905
# A verb selects these, so the literal verb may not take the one that follows: "end up with", but not "finish with".
_SELECTED = frozenset("about against as at for from into of on onto to toward towards upon with".split())  # noqa: SIM905


def replacement(sentence: Sentence, reading: Reading) -> list[Edit]:
    """The edits, or none if the idiom must stay."""
    place, sense = reading.place, reading.sense
    share = sum(
        share
        for share, other in zip(reading.shares, reading.entry.senses, strict=True)
        if other.literal == sense.literal
    )
    may_split = Change.SPLIT if sense.kind == "phrasal" else Change.NONE
    if not sense.literal or share < SURE_SENSE or place.changes & ~may_split or not _stands_free(sentence, reading):
        return []
    fit = _verb if is_verbal(place) else _noun if sense.kind == "noun" else _other
    if (words := fit(sentence, reading, sense.literal.split())) is None:
        return []
    if (phrase := _filled(sentence, reading, words)) is None:
        return []
    # A lone "A" does not show whether the sentence is in capitals; the lead word does.
    phrase = sentence.cased(place.lead if sentence.words[place.lead].isupper() else place.first, phrase)
    if Change.SPLIT not in place.changes:
        return sentence.replacement(place.first, place.last, phrase)
    particles = Edit(sentence.ends[place.words[1] - 1], sentence.ends[place.last], "")
    return [*sentence.replacement(place.first, place.first, phrase), particles]


def _stands_free(sentence: Sentence, reading: Reading) -> bool:
    """Whether the words can go without taking a part of a name, a compound, a contraction or a quotation along."""
    place = reading.place
    marks = {word for word in sentence.words[place.first : place.last + 1] if not any(map(str.isalnum, word))}
    is_bound = any(
        sentence.touches_previous(edge)
        and (sentence.words[outer] in ("-", "/", "'s") or sentence.words[outer].isalpha())
        for edge, outer in ((place.first, place.first - 1), (place.last + 1, place.last + 1))
    )
    return not (
        is_bound
        or is_name(sentence, place)
        or any(sentence.protected[place.first : place.last + 1])
        or not marks <= ({"-", ","} if "," in reading.sense.idiom else {"-"})
        or (is_verbal(place) and "-" in marks and "-" not in reading.sense.idiom)
    )


def _verb(sentence: Sentence, reading: Reading, words: list[str]) -> list[str] | None:
    verb = reading.place.lead
    at = int(len(words) > 1 and inflect(words[0], "VBD") is None)  # "gradually reduce"
    if verb != reading.place.first or not _has_sure_tag(sentence, verb) or not _keeps_complements(sentence, reading):
        return None
    if is_passive(sentence, reading.place) and (at < len(words) - 1 or sentence.child(verb, "auxpass") is None):
        return None
    form = _form_of_be(sentence, verb) if words[at] == "be" else inflect(words[at], sentence.tags[verb])
    return None if form is None else [*words[:at], form, *words[at + 1 :]]


def _keeps_complements(sentence: Sentence, reading: Reading) -> bool:
    """Whether what follows the idiom will suit the literal verb too."""
    place, following = reading.place, following_preposition(sentence, reading.place)
    is_selected = following in _SELECTED and following != reading.entry.prepositions[reading.best]
    after = sentence.lower[place.last + 1 : place.last + 3]
    is_coordinated = len(after) == 2 and after[0] in ("and", "or") and after[1] in PREPOSITIONS  # "go up and down"
    return reading.has_frame and not (
        is_coordinated
        or (is_selected and Change.SPLIT not in place.changes)
        or (Change.SPLIT in place.changes and "target" in reading.frame)
        or following == reading.sense.literal.split()[-1]
    )


def _has_sure_tag(sentence: Sentence, verb: int) -> bool:
    """Whether the word is a verb, and its ending or its subject bears the tense out."""
    word, tag = sentence.lower[verb], sentence.tags[verb]
    if tag[0] != "V" or sentence.relations[verb] in ("amod", "compound", "acomp"):
        return False
    if tag in ("VBD", "VBP") and inflect(word, "VBD") == word:  # "they put" may be past or present; "she put" is past
        subject = sentence.child(verb, "nsubj")
        is_singular = subject is not None and (
            sentence.tags[subject] in ("NN", "NNP") or sentence.lower[subject] in ("he", "she", "it")
        )
        return tag == "VBD" and is_singular
    if word.endswith("ing") and inflect(word, "VBG") is None:
        return tag == "VBG"
    if word.endswith("ed") and inflect(word, "VBG") is None:
        return tag in ("VBD", "VBN")
    return tag != "VBG" and (tag == "VBZ") == (word.endswith("s") and not word.endswith("ss"))


def _form_of_be(sentence: Sentence, verb: int) -> str | None:
    """Unlike other verbs, "be" agrees with its subject in the past too, and takes no "do" and no progressive."""
    tag, subject = sentence.tags[verb], sentence.child(verb, "nsubj")
    if tag == "VBG" or any(sentence.lemmas[child] == "do" for child in sentence.children[verb]):
        return None
    if tag in ("VB", "VBZ", "VBN"):
        return {"VB": "be", "VBZ": "is", "VBN": "been"}[tag]
    if subject is None or sentence.tags[subject] not in ("NN", "NNS", "NNP", "PRP"):
        return None
    word = sentence.lower[subject]
    if tag == "VBP":
        return "am" if word == "i" else "are"
    is_plural = sentence.tags[subject] == "NNS" or word in ("we", "you", "they")
    return "were" if is_plural or sentence.child(subject, "conj") is not None else "was"


def _noun(sentence: Sentence, reading: Reading, words: list[str]) -> list[str] | None:
    place = reading.place
    heads = (tokens.start for element, tokens in place.parts if element.role is Role.HEAD_NOUN)
    head = next(heads, place.lead)
    modifiers = (outer_child(sentence, place, index, "det", "poss", "amod", "nummod") for index in place.words)
    if sentence.relations[place.last] == "compound" or (
        words[0] in ARTICLES and any(modifier is not None for modifier in modifiers)
    ):
        return None
    loses_article = sentence.lower[place.first] in ARTICLES and words[0] not in ARTICLES
    if loses_article and sentence.relations[head] not in ("attr", "acomp"):
        return None  # "a piece of cake" is "very easy" only after "be"
    listed = tokens_of(reading.entry.name.lower())
    if sentence.lower[head] in listed:
        return words
    if sentence.tags[head] == "NN":
        return None if any(word.endswith("s") for word in listed) else words
    plural = inflect(words[-1], "NNS")
    is_plain_noun = words[0] not in ARTICLES and PREPOSITIONS.isdisjoint(words)
    return [*words[:-1], plural] if sentence.tags[head] == "NNS" and plural and is_plain_noun else None


def _other(sentence: Sentence, reading: Reading, words: list[str]) -> list[str] | None:
    place = reading.place
    before = sentence.lower[place.first - 1] if place.first else ""
    after = place.last + 1
    if reading.sense.kind == "clause":
        is_whole = after == len(sentence) or sentence.pos[after] == "PUNCT"
        as_listed = all(
            sentence.lower[tokens.start] in element.options for element, tokens in place.parts if element.is_firm
        )
        return words if is_whole and as_listed else None
    is_attribute = after < len(sentence) and sentence.tags[after][0] in "NJ" and "target" not in reading.frame
    if (
        not reading.has_frame
        or (is_attribute and (len(words) > 2 or reading.sense.kind == "adverb" or not PREPOSITIONS.isdisjoint(words)))
        or (after < len(sentence) and sentence.tags[after] == "TO" and reading.sense.kind == "adjective")
        or (before in _DEGREES and len(words) > 1)
        or following_preposition(sentence, place) in {"of", "with"} - {reading.entry.prepositions[reading.best]}
    ):
        return None
    return words


def _filled(sentence: Sentence, reading: Reading, words: list[str]) -> str | None:
    """The phrase with the text's own words in its slots. None if it would lose a slot's words, or lacks some."""
    slots = [
        (element, tokens)
        for element, tokens in reading.place.parts
        if tokens and element.options & _SLOTS and sentence.lower[tokens.start] not in ARTICLES & element.options
    ]
    result = []
    for word in words:
        if (text := (_filler(sentence, *slots.pop(0), word) if slots else None) if word in _SLOTS else word) is None:
            return None
        result.append(text)
    # "one's" and "oneself" only repeat the subject, so nothing is lost with them.
    return " ".join(result) if all(element.options & {"one's", "oneself"} for element, _ in slots) else None


def _filler(sentence: Sentence, element: Element, tokens: range, wanted: str) -> str | None:
    """A slot's words in the case that the literal phrase wants: "my leg" gives "me", and "Ann's leg" gives "Ann"."""
    if (element.role is Role.REFLEXIVE) != (wanted == "oneself"):
        return None
    text = sentence.text[sentence.starts[tokens.start] : sentence.ends[tokens[-1]]]
    if element.role is Role.DETERMINER and wanted in OBJECTS:
        return text[: -len(sentence.words[tokens[-1]])].rstrip() if len(tokens) > 1 else _AS_OBJECT.get(text.lower())
    return _AS_OWNER.get(text.lower()) if element.role is Role.OBJECT and wanted in POSSESSIVES else text
