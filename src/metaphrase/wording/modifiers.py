"""A wording keeps a figure's force with a modifier ("very easy"), which must give way to one that the text has."""

from metaphrase.model.figure import Figure
from metaphrase.model.sentence import Sentence

DEGREES = frozenset(
    """
    very so too quite rather pretty really extremely completely totally more most less least much as how fairly highly
    somewhat slightly bit little absolutely utterly incredibly deeply kinda super
    """.split()  # noqa: SIM905
)
GREAT = frozenset(
    """
    big bigger biggest great greater greatest huge massive major serious severe large larger largest enormous complete
    total absolute utter real small little minor slight strong intense deep sudden sharp
    """.split()  # noqa: SIM905
)
STRENGTHENING = frozenset(
    """
    sharply greatly strongly severely rapidly quickly suddenly fiercely firmly harshly heavily intensely seriously
    deeply completely totally extremely highly eagerly forcefully dramatically steeply widely thoroughly closely
    decisively vigorously enormously hugely utterly fully
    """.split()  # noqa: SIM905
)
"""Only these adverbs may give way: "poorly connected" is not "connected"."""
# These say when, how often or how surely, and so can stand beside an adverb of manner.
_CIRCUMSTANTIAL = frozenset(
    """
    actually already apparently certainly clearly currently definitely eventually finally frequently generally
    immediately initially lately merely normally obviously occasionally only possibly previously probably rarely
    recently repeatedly reportedly simply subsequently surely typically ultimately unfortunately usually
    """.split()  # noqa: SIM905
)
_MEASURES = frozenset({"%", "percent", "cent", "point", "pence"})


def is_manner(word: str) -> bool:
    return word.endswith("ly") and word not in _CIRCUMSTANTIAL and word not in ("family", "supply", "reply", "rely")


def has_degree(sentence: Sentence, figure: Figure) -> bool:
    """Whether the text already says how, or how much, right beside the figure."""
    before, after = figure.first - 1, figure.last + 1
    is_verb = sentence.tags[figure.lead][0] == "V"
    if before >= 0 and (
        is_manner(word := sentence.lower[before]) or (word in DEGREES and (not is_verb or word == "really"))
    ):
        return sentence.tags[before][0] in "RJW" or word in ("bit", "as")
    following = sentence.lower[after] if after < len(sentence) else ""
    if not is_verb:
        return following == "enough"
    # "Sales jumped 2%" says how much, so they "rose 2%".
    measure = sentence.child(figure.lead, "npadvmod")
    is_measured = measure is not None and measure > figure.last and sentence.lemmas[measure] in _MEASURES
    is_number = (
        after < len(sentence) and sentence.tags[after] in ("CD", "$") and sentence.child(figure.lead, "dobj") is None
    )
    return is_measured or is_number or is_manner(following) or following in ("so", "hard", "enough", "more")
