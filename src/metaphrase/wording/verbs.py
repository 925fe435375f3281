"""Fit a verb's wording to its clause: tense, agreement, voice, and the place of its adverb and its object."""

from metaphrase.model import syntax
from metaphrase.model.figure import Figure
from metaphrase.model.sentence import Sentence
from metaphrase.text.forms import inflect, lemmas_of
from metaphrase.text.tags import OBJECTS, PARTICLES, PREPOSITIONS
from metaphrase.wording.modifiers import STRENGTHENING, has_degree, is_manner

_BEFORE_VERB = frozenset({"not", "never", "always", "also", "still", "just", "almost", "soon", "often", "no", "longer"})
_DO = {"VBZ": "does", "VBP": "do", "VBD": "did"}


def verb_place(words: list[str]) -> int:
    """Where the verb stands in a wording such as "gradually reduce"."""
    before = (word in _BEFORE_VERB or (word.endswith("ly") and not inflect(word, "VBD")) for word in words[:-1])
    return next((at for at, is_before in enumerate(before) if not is_before), len(words) - 1)


def fit_verb(figure: Figure, words: list[str]) -> list[str] | None:
    """The wording as it must stand here, or None if it cannot."""
    sentence, verb = figure.sentence, figure.lead
    at = verb_place(words)
    before, lemma, after = words[:at], words[at], words[at + 1 :]
    if sentence.relations[verb] == "amod" and verb == figure.last:
        return _attribute(sentence, verb, [*before, *after], lemma)
    tag = sure_tag(sentence, verb)
    if tag is None or _loses_particle(figure):
        return None
    has_object = (
        figure.is_split or syntax.outer_child(sentence, figure.words, verb, "dobj", "ccomp", "xcomp") is not None
    )
    is_passive = syntax.is_passive(sentence, figure.words, verb)
    if is_passive or has_object or sentence.lower[figure.last + 1 : figure.last + 2] == ["by"] * is_passive != []:
        if len(after) == 1 and is_manner(after[0]):
            before, after = [*before, *after], []
        elif has_object and after and after[-1] not in PREPOSITIONS | {"than"} and OBJECTS.isdisjoint(after):
            # Only a clause can follow a wording that has an object of its own: "make it clear *that*".
            is_clause = syntax.outer_child(sentence, figure.words, verb, "dobj") is None
            if figure.is_split or not (is_clause and figure.has_known_construction):
                return None
    if has_degree(sentence, figure):
        if any(is_manner(word) and word not in STRENGTHENING for word in (*before, *after)):
            return None
        before = [word for word in before if not is_manner(word)]
        after = [] if len(after) == 1 and is_manner(after[0]) else after
    if is_passive:
        after = [word for word in after if word not in OBJECTS] if not figure.slots else after
        is_stranded = len(after) == 1 and after[0] in PREPOSITIONS and bool(syntax.helpers_of(sentence, verb))
        if lemma in ("be", "have", "become") or (after and not is_stranded):
            return None
    if lemma == "be":
        return _with_be(sentence, verb, tag, [*before, *after])
    if "not" in before:
        return _with_not(sentence, verb, tag, [*before, lemma, *after])
    form = inflect(lemma, tag)
    # In the heading "Costs skyrocketed", a participle with no helper may really be the past tense.
    is_bare = tag == "VBN" and sentence.relations[verb] == "ROOT" and not syntax.helpers_of(sentence, verb)
    return None if form is None or (is_bare and form != inflect(lemma, "VBD")) else [*before, form, *after]


def _attribute(sentence: Sentence, verb: int, adverbs: list[str], lemma: str) -> list[str] | None:
    """ "Soaring prices" are "sharply rising prices"."""
    tag = "VBG" if sentence.lower[verb].endswith("ing") else "VBN"
    form = inflect(lemma, tag)
    if form is None or lemma in ("be", "have", "become", "make", "get") or not all(map(is_manner, adverbs)):
        return None
    if sentence.child(verb, "advmod") is None:
        return [*adverbs, form]
    return [form] if STRENGTHENING.issuperset(adverbs) else None


def _loses_particle(figure: Figure) -> bool:
    """Whether a particle belongs to the verb but not to the pattern: "shakes up" must not become "changes up"."""
    sentence, after = figure.sentence, figure.last + 1
    for child in sentence.children[figure.lead]:
        is_particle = sentence.lower[child] in PARTICLES and sentence.child(child, "pobj", "pcomp") is None
        if is_particle and child > figure.lead and child not in figure.words:
            return True
    following = sentence.lower[after : after + 2]
    is_coordinated = len(following) == 2 and following[0] in ("and", "or") and following[1] in PREPOSITIONS
    return is_coordinated or (following[:1] != [] and following[0] in ("up", "down", "out", "off", "away", "back"))


def sure_tag(sentence: Sentence, verb: int) -> str | None:
    """The verb's tag, if its ending or its subject bears it out."""
    word, tag = sentence.lower[verb], sentence.tags[verb]
    if tag[0] != "V" or sentence.relations[verb] in ("amod", "compound"):
        return None
    is_base = word in lemmas_of(word).get("VERB", ())
    if is_base and tag in ("VBD", "VBN") and inflect(word, tag) != word and len(lemmas_of(word)["VERB"]) == 1:
        return None
    if is_base and tag in ("VBD", "VBP") and inflect(word, "VBD") == word:
        # "They put" may be past or present; "she put" is past.
        return "VBD" if tag == "VBD" and _is_plural(sentence, verb) is False else None
    if not is_base and word.endswith(("ing", "ed")):
        return tag if tag in (("VBG",) if word.endswith("ing") else ("VBD", "VBN")) else None
    return (
        tag if tag != "VBG" and (tag == "VBZ") == (word.endswith("s") and not is_base and word[-2:] != "ss") else None
    )


def _subject(sentence: Sentence, verb: int) -> int | None:
    head = sentence.heads[verb]
    subject = sentence.child(verb, "nsubj")
    if subject is None and sentence.relations[verb] == "conj" and head >= 0:
        return sentence.child(head, "nsubj", "nsubjpass")
    is_relative = (
        subject is not None and sentence.tags[subject] in ("WDT", "WP") and sentence.relations[verb] == "relcl"
    )
    return head if is_relative and head >= 0 else subject


def _is_plural(sentence: Sentence, verb: int) -> bool | None:
    """Whether the verb's subject takes "were". None if that is unclear."""
    subject = _subject(sentence, verb)
    if subject is None or sentence.tags[subject] not in ("NN", "NNS", "NNP", "NNPS", "PRP", "DT"):
        return None
    is_many = sentence.lower[subject] in ("we", "you", "they", "these", "those") or sentence.tags[subject][-1] == "S"
    return is_many or sentence.child(subject, "conj") is not None


def _with_be(sentence: Sentence, verb: int, tag: str, rest: list[str]) -> list[str] | None:
    """Unlike other verbs, "be" agrees with its subject in the past too, and takes no "do" and no progressive."""
    helpers = [sentence.lemmas[helper] for helper in syntax.helpers_of(sentence, verb)]
    if "do" in helpers:
        return None
    if tag == "VBG":
        return rest if helpers[-1:] == ["be"] else ["being", *rest] if sentence.relations[verb] == "pcomp" else None
    if tag in ("VB", "VBZ", "VBN"):
        return [{"VB": "be", "VBZ": "is", "VBN": "been"}[tag], *rest]
    subject, is_plural = _subject(sentence, verb), _is_plural(sentence, verb)
    if subject is None or is_plural is None:
        return None
    if tag == "VBP":
        return ["am" if sentence.lower[subject] == "i" else "are", *rest]
    return ["were" if is_plural else "was", *rest]


def _with_not(sentence: Sentence, verb: int, tag: str, words: list[str]) -> list[str] | None:
    helpers = syntax.helpers_of(sentence, verb)
    if sentence.child(verb, "neg") is not None or words[0] != "not":
        return None
    if tag in _DO and not helpers:
        return [_DO[tag], *words]
    is_will = tag == "VB" and helpers and sentence.lemmas[helpers[-1]] in ("will", "would", "might")
    return words if is_will else None
