"""Copies of an example as people also type it. Curly quotes need none: the tokenizer straightens them."""

import random

from training.examples import Example

_HEADLINES_DROP = frozenset({"a", "an", "the", "is", "are", "has", "have", "been", "."})
_TITLES_KEEP = frozenset({"a", "an", "the", "and", "or", "but", "of", "to", "in", "on", "at", "by", "for", "as"})


def restyled(example: Example, rng: random.Random) -> Example:
    """The example itself or, one time in five, a copy in capitals, title case, lower case or headline style."""
    if len(example["words"]) < 20 and rng.random() < 0.1:
        example = _headline(example)
        draw = rng.random() / 5
    else:
        draw = rng.random()
    words = example["words"]
    if draw < 0.05:
        return example | {"words": [word.upper() for word in words]}
    if draw < 0.11:
        kept = _TITLES_KEEP if rng.random() < 0.5 else ()
        return example | {"words": [word if word in kept else word[0].upper() + word[1:] for word in words]}
    if draw < 0.14:
        return example | {"words": [word.lower() for word in words]}
    return example


def _headline(example: Example) -> Example:
    if "heads" not in example:
        return example
    heads = example["heads"]
    kept = [
        at
        for at, word in enumerate(example["words"])
        if word.lower() not in _HEADLINES_DROP or at in heads or heads[at] < 0
    ]
    moved = {old: new for new, old in enumerate(kept)} | {-1: -1}
    short = {key: [values[at] for at in kept] for key, values in example.items() if not isinstance(values, str)}
    first, *rest = short["words"]
    return short | {"heads": [moved[head] for head in short["heads"]], "words": [first[0].upper() + first[1:], *rest]}
