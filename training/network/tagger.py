"""The whole network and its two configurations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoTokenizer

from metaphrase.text.tags import TAGS
from training.hub import pinned
from training.network.adapter import adapt
from training.network.encoder import Encoder
from training.network.figures import FigureHead
from training.network.layers import Groups, pack
from training.network.parser import Parser
from training.network.towers import Towers

SUBSTITUTE_WIDTH = 128


@dataclass(frozen=True)
class Config:
    pretrained: str
    layers: int
    tower_width: int
    tower_blocks: int = 2
    bridging: bool = True
    adapter_rank: int = 0
    """If not 0, the encoder is frozen and its layers from `frozen_layers` up get an adapter."""
    frozen_layers: int = 0
    all_heads: bool = True
    """Whether there are heads for arcs and substitutes too."""
    figures: bool = False
    """Whether there is a head for the figures that readers notice."""

    def tokenizer(self) -> Tokenizer:
        return pinned(AutoTokenizer, self.pretrained).backend_tokenizer


# RoBERTa's top four layers serve its masked-word task; leaving them out labels a fifth more text in the same time.
TEACHER = Config("FacebookAI/roberta-large", 20, 256, adapter_rank=16, frozen_layers=8, all_heads=False)
STUDENT = Config("sentence-transformers/all-MiniLM-L12-v2", 7, 192)


class States(NamedTuple):
    """One row for each packed token."""

    shared: Tensor
    """The encoder's output beside the word's embedding out of context, which MIP contrasts with it."""
    metaphor: Tensor
    syntax: Tensor


class Tagger(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.encoder = Encoder(config.pretrained, config.layers)
        if config.adapter_rank:
            self.encoder.requires_grad_(False)
            for layer in list(self.encoder.layers)[config.frozen_layers :]:
                adapt(layer, config.adapter_rank)
        width = self.encoder.width
        self.word_norm = nn.LayerNorm(width)
        self.towers = Towers(2 * width, config.tower_width, config.tower_blocks, config.bridging)
        self.figurative = nn.Linear(config.tower_width, 3)  # Eq. 5: metaphor, novelty, idiomatic use
        self.tag = nn.Linear(config.tower_width, len(TAGS))
        if config.all_heads:
            self.parser = Parser(config.tower_width)
            self.substitute = nn.Sequential(nn.Linear(2 * width, width), nn.GELU(), nn.Linear(width, SUBSTITUTE_WIDTH))
        if config.figures:
            self.figures = FigureHead(width, config.tower_width)

    def lower(self, words: Tensor, shapes: Tensor, groups: Groups) -> Tensor:
        """The output of the frozen layers, which a trainer computes once, from packed word embeddings and shapes."""
        return self.encoder(self.encoder.embed(words, shapes, groups), groups, slice(self.config.frozen_layers))

    def forward(self, ids: Sequence[Tensor], shapes: Sequence[Tensor], lower: Tensor | None = None) -> States:
        """`ids` and `shapes` hold one (sentences, length) tensor for each length in the batch."""
        groups = [(part.shape[0], part.shape[1]) for part in ids]
        words = self.encoder.words(pack(ids))
        hidden = self.lower(words, pack(shapes), groups) if lower is None else lower
        hidden = self.encoder(hidden, groups, slice(self.config.frozen_layers, None))
        shared = torch.cat([hidden, self.word_norm(words)], dim=-1)
        return States(shared, *self.towers(shared, groups))
