"""Losses over the tokens that have a label."""

from collections.abc import Callable

from torch import Tensor
from torch.nn import functional

from training.batches import NO_LABEL


def _summed(loss: Callable[..., Tensor], predicted: Tensor, target: Tensor) -> Tensor:
    known = ~target.isnan()
    return loss(predicted[known].float(), target[known], reduction="sum")


def binary(logits: Tensor, probabilities: Tensor) -> Tensor:
    return _summed(functional.binary_cross_entropy_with_logits, logits, probabilities)


def squared(predicted: Tensor, target: Tensor) -> Tensor:
    return _summed(functional.mse_loss, predicted, target)


def categorical(logits: Tensor, target: Tensor) -> Tensor:
    return functional.cross_entropy(
        logits.flatten(0, -2).float(), target.flatten().long(), ignore_index=NO_LABEL, reduction="sum"
    )
