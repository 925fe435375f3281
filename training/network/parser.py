"""The dependency head: each word picks its head word, then the relation to it."""

import torch
from torch import Tensor, nn

from metaphrase.text.tags import RELATIONS

REACH = 12


class Parser(nn.Module):
    """Works on sentences of one length. Position 0, the start marker, stands for the root."""

    def __init__(self, width: int, inner_width: int = 128) -> None:
        super().__init__()
        self.seeks, self.offers, self.dependent, self.head = (nn.Linear(width, inner_width) for _ in range(4))
        self.distance = nn.Linear(width, 2 * REACH + 1)
        self.relation = nn.Linear(inner_width, len(RELATIONS))
        self.inner_width = inner_width

    def arcs(self, hidden: Tensor, shapes: Tensor) -> Tensor:
        """Scores by (sentence, dependent, head)."""
        scores = self.seeks(hidden) @ self.offers(hidden).transpose(1, 2) * self.inner_width**-0.5
        positions = torch.arange(hidden.shape[1])
        distances = positions[None, :] - positions[:, None]
        scores = scores + self.distance(hidden).gather(2, (distances.clamp(-REACH, REACH) + REACH).expand_as(scores))
        allowed = ((shapes > 0) | (positions == 0))[:, None, :] & (distances != 0)
        return scores.masked_fill(~allowed, -1e4)

    def relations(self, hidden: Tensor, heads: Tensor) -> Tensor:
        of_head = self.head(hidden).gather(1, heads[..., None].expand(-1, -1, self.inner_width))
        return self.relation(torch.relu(self.dependent(hidden) + of_head))
