"""Fit a small perceptron."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from metaphrase.model.perceptron import Perceptron

Logits = Callable[[Any], Tensor]
"""From an index into a perceptron's inputs to their outputs."""


def train(
    features: np.ndarray, hidden: int, outputs: int, steps: int, loss_of: Callable[[Logits], Tensor], decay: float
) -> Perceptron:
    torch.manual_seed(0)
    inputs = torch.from_numpy(features)
    mean, spread = inputs.mean(0), inputs.std(0).clamp(min=0.2)
    inputs = (inputs - mean) / spread
    first, second = nn.Linear(inputs.shape[-1], hidden), nn.Linear(hidden, outputs)
    optimizer = torch.optim.Adam([*first.parameters(), *second.parameters()], 0.01)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    for _ in range(steps):
        optimizer.zero_grad()
        penalty = first.weight.square().sum() + second.weight.square().sum()
        (loss_of(lambda rows: second(first(inputs[rows]).relu())) + decay * penalty).backward()
        optimizer.step()
        schedule.step()
    weights = first.weight / spread
    return Perceptron(
        *(part.detach().numpy() for part in (weights, first.bias - weights @ mean, second.weight, second.bias))
    )
