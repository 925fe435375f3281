"""The head for figures of speech: whether a reader notices a word, what it means, and its frame, target and topic."""

import torch
from torch import Tensor, nn

from metaphrase.model.labels import labels_of
from training.network.layers import Groups, pack, unpack

MEANING_WIDTH = 96
OUTPUTS = ("noticed", "frames", "targets", "topics", "meaning")


class FigureHead(nn.Module):
    def __init__(self, width: int, tower_width: int, inner_width: int = 384) -> None:
        super().__init__()
        self.width = width
        self.word = nn.Linear(2 * width + tower_width, inner_width)
        self.sentence = nn.Linear(width, inner_width)
        self.activation = nn.GELU()
        sizes = [1, *(len(labels_of(name)) for name in OUTPUTS[1:4]), MEANING_WIDTH]
        self.outputs = nn.ModuleList(nn.Linear(inner_width, size) for size in sizes)

    def forward(self, shared: Tensor, metaphor: Tensor, groups: Groups) -> list[Tensor]:
        """A tensor for each of `OUTPUTS`. The topic is a matter of the whole sentence, so each word sees its mean."""
        own = unpack(self.word(torch.cat([shared, metaphor], dim=-1)), groups)
        whole = [self.sentence(part.mean(1))[:, None] for part in unpack(shared[:, : self.width], groups)]
        hidden = self.activation(pack([words + sentence for words, sentence in zip(own, whole, strict=True)]))
        return [layer(hidden) for layer in self.outputs]
