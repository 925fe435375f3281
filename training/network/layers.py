"""The Transformer layer of BERT and RoBERTa, on tokens packed without padding."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

Groups = Sequence[tuple[int, int]]
"""The layout of packed tokens: runs of (sentences, tokens in each). Equal lengths need no padding and no mask."""


def unpack(packed: Tensor, groups: Groups) -> list[Tensor]:
    parts = packed.split([count * length for count, length in groups]) if len(groups) > 1 else [packed]
    return [part.view(count, length, packed.shape[-1]) for part, (count, length) in zip(parts, groups, strict=True)]


def pack(parts: Sequence[Tensor]) -> Tensor:
    flat = [part.reshape(-1, *part.shape[2:]) for part in parts]
    return torch.cat(flat) if len(flat) > 1 else flat[0]


class Attention(nn.Module):
    """Self-attention on sentences of one length, from their stacked queries, keys and values."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, stacked: Tensor) -> Tensor:
        # On sentences this short, plain float32 products train several times faster than the fused CPU kernel.
        with torch.autocast("cpu", enabled=False):
            query, key, value = stacked.float().unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
            weights = (query @ key.transpose(2, 3) * query.shape[-1] ** -0.5).softmax(-1)
            return (weights @ value).transpose(1, 2).flatten(2).to(stacked.dtype)


class AddNorm(nn.LayerNorm):
    def forward(self, hidden: Tensor, update: Tensor) -> Tensor:  # type: ignore[override]
        return super().forward(hidden + update)


class TransformerLayer(nn.Module):
    def __init__(self, width: int, heads: int, inner_width: int, epsilon: float = 1e-5) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(width, 3 * width)
        self.attention = Attention(heads)
        self.mix = nn.Linear(width, width)
        self.mix_norm = AddNorm(width, epsilon)
        self.expand = nn.Linear(width, inner_width)
        self.activation = nn.GELU()
        self.contract = nn.Linear(inner_width, width)
        self.contract_norm = AddNorm(width, epsilon)

    def forward(self, hidden: Tensor, groups: Groups) -> Tensor:
        attended = pack([self.attention(part) for part in unpack(self.query_key_value(hidden), groups)])
        hidden = self.mix_norm(hidden, self.mix(attended))
        return self.contract_norm(hidden, self.contract(self.activation(self.expand(hidden))))
