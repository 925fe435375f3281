"""Low-rank adaptation, which keeps the teacher small enough to commit."""

import torch
from torch import Tensor, nn


class Adapted(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, rank, bias=False)
        self.up = nn.Linear(rank, frozen.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.addmm(self.frozen(inputs), self.down(inputs), self.up.weight.T)


def adapt(layer: nn.Module, rank: int) -> None:
    for name, child in layer.named_children():
        if isinstance(child, nn.Linear):
            setattr(layer, name, Adapted(child, rank))


@torch.no_grad()
def merge(layer: nn.Module) -> None:
    """Fold each adapter into its weights, so that it costs nothing to run."""
    for name, child in layer.named_children():
        if isinstance(child, Adapted):
            child.frozen.weight += child.up.weight @ child.down.weight
            setattr(layer, name, child.frozen)
