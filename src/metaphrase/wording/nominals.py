"""Fit the wording of a noun, an adjective, an adverb or a whole saying to its place."""

from metaphrase.model import syntax
from metaphrase.model.figure import Figure
from metaphrase.text.forms import inflect, lemmas_of
from metaphrase.text.tags import ARTICLES, PREPOSITIONS
from metaphrase.text.words import tokenize
from metaphrase.wording.modifiers import DEGREES, GREAT, STRENGTHENING, has_degree, is_manner

_AFTER_HEAD = PREPOSITIONS | {"who", "that", "which", "where", "when", "whose", "someone", "something"}


def fit_noun(figure: Figure, words: list[str], name: str) -> list[str] | None:
    """`name` is the pattern's dictionary form."""
    sentence, noun = figure.sentence, figure.lead
    after = sentence.lower[figure.last + 1] if figure.last + 1 < len(sentence) else ""
    is_modifier = (
        sentence.relations[figure.last] in ("compound", "nmod", "amod") and sentence.heads[figure.last] > figure.last
    )
    if is_modifier or sentence.tags[noun][0] != "N" or after in ("'s", "'"):
        return None
    has_article, wants_article = sentence.lower[figure.first] in ARTICLES, name.split()[0] in ARTICLES
    head = next(
        (
            at
            for at, word in enumerate(words[1:])
            if word in _AFTER_HEAD or (word[-3:] == "ing" and _is_noun(words[at]))
        ),
        len(words) - 1,
    )
    if not _is_noun(words[head]) and words[0] not in ARTICLES:
        return _as_description(figure, words, has_article)
    if head < len(words) - 1 and after in PREPOSITIONS | {"who", "that", "which"} and words[-1] not in PREPOSITIONS:
        return None
    if words[0] in ARTICLES and not has_article:
        words, head = words[1:], head - 1  # the text has a determiner of its own
    elif wants_article and not has_article and words[0] not in ARTICLES and _determiner(figure) in ("a", "an"):
        return None  # the wording may be a mass noun
    if not figure.is_phrase and syntax.outer_child(sentence, figure.words, noun, "compound") is not None and head > 0:
        return None  # "a box office bomb" is no "box office complete failure"
    before = sentence.lower[figure.first - 1] if figure.first else ""
    if head == 1 and words[0] in GREAT and before in GREAT:
        words, head = words[1:], 0
    elif head > 1 and words[0] in DEGREES and figure.first and sentence.tags[figure.first - 1][0] == "J":
        return None
    words = _counted(figure, words)
    if sentence.lower[noun] in tokenize(name.lower())[0]:
        return words
    if sentence.tags[noun] != "NNS":
        return None
    form = words[head] if words[head] not in lemmas_of(words[head]).get("NOUN", ()) else inflect(words[head], "NNS")
    return [*words[:head], form, *words[head + 1 :]] if form and words[0] not in ARTICLES else None


def _is_noun(word: str) -> bool:
    known = lemmas_of(word)
    return not known or "NOUN" in known


def _determiner(figure: Figure) -> str:
    at = syntax.outer_child(figure.sentence, figure.words, figure.lead, "det", "poss")
    return "" if at is None else figure.sentence.lower[at]


def _as_description(figure: Figure, words: list[str], has_article: bool) -> list[str] | None:
    """ "A piece of cake" is "very easy" only after "be", and with no determiner or adjective left over."""
    sentence, noun = figure.sentence, figure.lead
    is_bare = (
        syntax.outer_child(sentence, figure.words, noun, "det", "poss", "amod", "compound", "relcl", "nummod") is None
    )
    is_described = (
        sentence.relations[noun] in ("attr", "acomp") and sentence.child(sentence.heads[noun], "expl") is None
    )
    return words if is_bare and is_described and not figure.is_modified else None


def _counted(figure: Figure, words: list[str]) -> list[str]:
    """A flood of letters is a large number of them, and a flood of money a large amount."""
    sentence = figure.sentence
    of = figure.last if words[-1] == "of" else figure.last + 1
    if {"number", "amount"}.isdisjoint(words[-2:]) or sentence.lower[of : of + 1] != ["of"]:
        return words
    if (things := sentence.child(of, "pobj")) is None or sentence.tags[things] not in ("NN", "NNS"):
        return words
    wanted = "number" if sentence.tags[things] == "NNS" else "amount"
    return [wanted if word in ("number", "amount") else word for word in words]


def fit_description(figure: Figure, words: list[str], kind: str) -> list[str] | None:
    """For an adjective or an adverb."""
    sentence, first, last = figure.sentence, figure.first, figure.last
    tag, relation = sentence.tags[last], sentence.relations[last]
    after = sentence.tags[last + 1] if last + 1 < len(sentence) else "."
    before = sentence.lower[first - 1] if first else ""
    is_open = sentence.lower[last] in PREPOSITIONS and after != "."
    if not figure.is_phrase:
        has_determiner = sentence.child(last, "det", "poss", "amod") is not None
        is_verb = tag[0] == "V" and (sentence.child(last, "dobj", "agent") is not None or tag not in ("VBN", "VBG"))
        if (tag[0] == "N" and (has_determiner or relation in ("nsubj", "dobj", "pobj"))) or is_verb:
            return None
    is_attribute = (after[0] == "N" and not is_open and kind == "adjective") or (
        relation in ("amod", "compound") and sentence.heads[last] > last
    )
    is_heavy = len(words) > 3 or not PREPOSITIONS.isdisjoint(words) or words[0] in ("not", "no", "a", "an")
    is_attribute = is_attribute or (relation == "conj" and sentence.relations[sentence.heads[last]] == "amod")
    if (is_attribute and (is_heavy or (kind == "adverb" and figure.is_phrase))) or (
        after in ("TO", "IN") and is_heavy and not is_open and not figure.has_known_preposition
    ):
        return None
    if words[0] in ("not", "no", "never") and sentence.child(max(sentence.heads[figure.lead], 0), "neg") is not None:
        return None
    is_graded = (
        tag in ("JJR", "JJS", "RBR", "RBS") and not figure.is_phrase and sentence.lemmas[last] != sentence.lower[last]
    )
    if (is_graded or has_degree(sentence, figure)) and len(words) > 1:
        if words[0] in ("too", "overly", "excessively") and before not in ("too", "overly", "excessively"):
            return None
        words = words[1:] if words[0] in DEGREES | STRENGTHENING else words
        if len(words) > 1 and (
            is_graded
            or is_manner(words[0])
            or (before in DEGREES and before not in ("really", "completely", "totally"))
        ):
            return None
    if is_graded:
        form = inflect(words[0], tag)
        return None if form is None else [form]
    # "More good" is no English, and neither is "very excellent".
    is_compared = before in ("more", "most") and " " not in (inflect(words[0], "JJR") or " ")
    return None if is_compared and len(words) == 1 else words


def fit_clause(figure: Figure, words: list[str], name: str) -> list[str] | None:
    """A saying is replaced only where it stands whole, in the words of its pattern."""
    sentence, after = figure.sentence, figure.last + 1
    is_whole = after == len(sentence) or sentence.tags[after] in (".", ",", ":", "''", "CC", "-RRB-", "NFP")
    is_whole = (
        is_whole or (figure.has_known_preposition and sentence.tags[after] == "IN") or sentence.lemmas[after] in _TIMES
    )
    listed = set(tokenize(name.lower())[0]) | {"'s", "'re", "'m", "n't"}
    verbs = (sentence.lower[index] for index in figure.words if sentence.tags[index][0] == "V")
    has_helper = any(
        syntax.outer_child(sentence, figure.words, index, "aux", "neg") is not None for index in figure.words
    )
    return words if is_whole and listed.issuperset(verbs) and not has_helper else None


_TIMES = frozenset({"today", "tonight", "tomorrow", "now"})
