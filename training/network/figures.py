"""The head for figures of speech: whether a reader notices a word, what it means, and its frame, target and topic."""

import torch
from torch import Tensor, nn

from metaphrase.model.labels import labels_of
from training.network.layers import Groups, pack, unpack

MEANING_WIDTH = 96
MEAN_SCALE = 2.0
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
        self.topic = nn.Linear(2 * width, len(labels_of("topics")))
        nn.init.zeros_(self.topic.weight)

    def forward(self, shared: Tensor, metaphor: Tensor, groups: Groups) -> list[Tensor]:
        """A tensor for each of `OUTPUTS`. The topic is a matter of the whole sentence, so each word sees its mean."""
        own = unpack(self.word(torch.cat([shared, metaphor], dim=-1)), groups)
        means = [part.mean(1) for part in unpack(shared, groups)]
        whole = [self.sentence(mean[:, : self.width])[:, None] for mean in means]
        hidden = self.activation(pack([words + sentence for words, sentence in zip(own, whole, strict=True)]))
        noticed, frames, targets, topics, meaning = (layer(hidden) for layer in self.outputs)
        # A mean of many words varies little, so it is scaled up, and it has a short way to the topic.
        direct = (self.topic(MEAN_SCALE * mean)[:, None] for mean in means)
        topics = pack([words + sentence for words, sentence in zip(unpack(topics, groups), direct, strict=True)])
        return [noticed, frames, targets, topics, meaning]
