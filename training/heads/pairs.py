"""The pair model, on the training pairs of MOH-X, TSV and GUT."""

from collections.abc import Sequence

import numpy as np

from metaphrase.resources import FITTED, Resources
from training.mappings.pairs import Example, encode, training_rows
from training.mappings.reward import Recipe, train

SHARES = {"mohx": 1.5, "tsv": 1.0, "gut": 0.3}
"""How often a pair of each set is drawn. GUT is large, but has only 23 adjectives."""


def train_mixed(sets: dict[str, Sequence[Example]], recipe: Recipe) -> dict[str, np.ndarray]:
    examples = [example for examples in sets.values() for example in examples]
    return train(examples, recipe, [SHARES[name] for name, examples in sets.items() for _ in examples])


def fit(resources: Resources) -> None:
    reader = resources.reader
    sets: dict[str, Sequence[Example]] = {name: encode(reader, rows) for name, rows in training_rows().items()}
    reader.shipped.save_fitted(FITTED / "pairs.npz", **train_mixed(sets, Recipe()))
