"""Two task towers joined by Gated Bridging (Eqs. 2-4 and 7-11)."""

from typing import cast

import torch
from torch import Tensor, nn

from training.network.layers import Groups, TransformerLayer


class GatedBridge(nn.Module):
    """Lets a tower take what it wants from its neighbour's previous block."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.reset, self.current, self.update_own, self.update_current, self.output = (
            nn.Linear(width, width) for _ in range(5)
        )

    def forward(self, own: Tensor, neighbour: Tensor) -> Tensor:
        reset = torch.sigmoid(self.reset(neighbour))  # Eq. 7
        current = torch.tanh(self.current(reset * neighbour))  # Eq. 8
        update = torch.sigmoid(self.update_own(own) + self.update_current(current))  # Eq. 9
        fused = current + update * (own - current)  # Eq. 10
        return torch.sigmoid(self.output(fused))  # Eq. 11


class Tower(nn.Module):
    def __init__(self, input_width: int, width: int, blocks: int, bridging: bool) -> None:
        super().__init__()
        self.narrow = nn.Linear(input_width, width)
        self.layers = nn.ModuleList(TransformerLayer(width, width // 64, 2 * width) for _ in range(blocks))
        self.bridges = nn.ModuleList(GatedBridge(width) for _ in range(blocks - 1) if bridging)
        self.pooling = nn.Parameter(torch.full((blocks,), 1 / max(blocks, 1)))


class Towers(nn.ModuleList):
    """The metaphor tower and the syntax tower. With no blocks, each is one linear layer."""

    def __init__(self, input_width: int, width: int, blocks: int, bridging: bool) -> None:
        super().__init__(Tower(input_width, width, blocks, bridging) for _ in range(2))
        self.blocks = blocks

    def forward(self, shared: Tensor, groups: Groups) -> list[Tensor]:
        towers = cast(list[Tower], list(self))
        states = pooled = [tower.narrow(shared) for tower in towers]
        for block in range(self.blocks):
            inputs = [
                tower.bridges[block - 1](own, neighbour) if block and tower.bridges else own  # Eq. 2
                for tower, own, neighbour in zip(towers, states, states[::-1], strict=True)
            ]
            states = [
                tower.layers[block](hidden, groups) for tower, hidden in zip(towers, inputs, strict=True)
            ]  # Eq. 3
            weighted = [tower.pooling[block] * hidden for tower, hidden in zip(towers, states, strict=True)]
            pooled = [a + b for a, b in zip(pooled, weighted, strict=True)] if block else weighted  # Eq. 4
        return pooled
