"""Pool a word's senses into its likeliest source and target."""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from metaphrase.senses import Choice

TOPIC = 8.0
"""How much likelier a sense is if its target is the noun's domain; fitted on model-labelled corpus sentences."""


class Reading(NamedTuple):
    source: str
    target: str
    is_default: bool
    """Whether the real target follows the noun."""
    confidence: float
    """The probability of the target, given that the table has the word's sense."""


def reading_of(choice: Choice, nouns: Container[str]) -> Reading:
    """`nouns` holds the domains of the nouns that the word applies to."""
    sources: dict[str, float] = defaultdict(float)
    targets: dict[str, float] = defaultdict(float)
    for sense, share in zip(choice.senses, choice.shares, strict=True):
        target = sense.target.rstrip("?")
        weight = share * (TOPIC if target in nouns else 1)
        sources[sense.source] += weight
        targets[target] += weight
    source, target = max(sources, key=sources.__getitem__), max(targets, key=targets.__getitem__)
    is_default = next(sense.target != target for sense in choice.senses if sense.target.rstrip("?") == target)
    return Reading(source, target, is_default, targets[target] / sum(targets.values()))
