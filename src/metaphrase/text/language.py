"""Tell English sentences from those in other languages."""

from collections.abc import Iterable

from metaphrase.text.forms import is_english

# The function words of English, which the table of word forms lacks. The first set is English alone; the words of the
# second are everyday words of other European languages too.
_TELLING = frozenset(
    """
    about after again against although among and another any anybody anyone anything are because been before being
    between both but ca can could did does during each either every everybody everyone everything few from has have he
    herself him himself his how however if into it its itself many may might more most much must my myself neither
    never nobody none nor not nothing now off only onto other others our ours ourselves out over shall she should
    since some somebody someone something such than that the their theirs them themselves then there these they this
    those though through too toward towards under unless until up upon us very were what whatever when whenever where
    whereas whether which while who whoever whom whose why with within without would yet you your yours yourself
    """.split()  # noqa: SIM905
)
_SHARED = frozenset(
    "a all also am an as at be by do for had her i in is me mine no of on or per re see so to via was we will".split()  # noqa: SIM905
)


def is_foreign(words: Iterable[str]) -> bool:
    """Whether a sentence is not English, judged by its lower-cased words other than names."""
    counted = [word for word in words if word.isalpha()]
    others = [word for word in counted if word not in _TELLING]
    most = len(counted) * (0.5 if len(others) < len(counted) else 0.34)
    unknown = sum(word not in _SHARED and not is_english(word) for word in others)
    return unknown >= 2 and unknown > most
