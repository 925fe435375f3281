"""The small fitted models that score a word's candidates: its substitutes, or its target domains."""

from typing import NamedTuple

import numpy as np


class Perceptron(NamedTuple):
    """One hidden layer, and one logit for each row of features."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    @classmethod
    def named(cls, name: str, arrays: dict[str, np.ndarray]) -> "Perceptron":
        return cls(*(arrays[f"{name}_{part}"] for part in cls._fields))

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {f"{name}_{part}": value for part, value in self._asdict().items()}

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return np.maximum(features @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
