"""The small fitted models that score a word's senses and its substitutes."""

from typing import NamedTuple

import numpy as np


class Perceptron(NamedTuple):
    """One hidden layer. Each matrix has a row for each of its outputs."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def __call__(self, features: np.ndarray) -> np.ndarray:
        # Unlike a BLAS product, einsum sums each row in one order whatever the batch and the number of threads.
        hidden = np.maximum(np.einsum("ni,hi->nh", features, self.hidden) + self.hidden_bias, 0)
        return np.einsum("nh,oh->no", hidden, self.output) + self.output_bias
