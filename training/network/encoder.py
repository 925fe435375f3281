"""The shared encoder (Eq. 1): the lower layers of a pretrained BERT or RoBERTa."""

import torch
from torch import Tensor, nn
from transformers import AutoModel, logging

from metaphrase.model.pieces import WINDOW, Shape
from training.hub import pinned
from training.network.layers import AddNorm, Groups, TransformerLayer, pack

_PRETRAINED_NAMES = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "contract_norm": "output.LayerNorm",
}


class Encoder(nn.Module):
    def __init__(self, pretrained: str, layers: int) -> None:
        super().__init__()
        logging.set_verbosity_error()  # it would list the upper layers, which are left out on purpose
        logging.disable_progress_bar()
        model = pinned(AutoModel, pretrained, num_hidden_layers=layers, add_pooling_layer=False)
        config, embeddings = model.config, model.embeddings
        self.width: int = config.hidden_size
        self.words = nn.Embedding.from_pretrained(embeddings.word_embeddings.weight.detach(), freeze=False)
        first = 2 if config.model_type == "roberta" else 0
        positions = embeddings.position_embeddings.weight[first : first + WINDOW]
        self.positions = nn.Parameter((positions + embeddings.token_type_embeddings.weight[0]).detach())
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(len(Shape), self.width), freeze=False)
        self.norm = AddNorm(self.width, config.layer_norm_eps)
        self.norm.load_state_dict(embeddings.LayerNorm.state_dict())
        self.layers = nn.ModuleList()
        for source in model.encoder.layer:
            layer = TransformerLayer(
                self.width, config.num_attention_heads, config.intermediate_size, config.layer_norm_eps
            )
            weights = source.state_dict()
            state: dict[str, Tensor] = {}
            for kind in ("weight", "bias"):
                state |= {f"{ours}.{kind}": weights[f"{theirs}.{kind}"] for ours, theirs in _PRETRAINED_NAMES.items()}
                stacked = [weights[f"attention.self.{name}.{kind}"] for name in ("query", "key", "value")]
                state[f"query_key_value.{kind}"] = torch.cat(stacked)
            layer.load_state_dict(state)
            self.layers.append(layer)

    def embed(self, words: Tensor, shapes: Tensor, groups: Groups) -> Tensor:
        """The first layer's input, from packed word embeddings and shapes."""
        positions = pack([self.positions[:length].expand(count, length, self.width) for count, length in groups])
        return self.norm(words + self.shapes(shapes), positions)

    def forward(self, hidden: Tensor, groups: Groups, layers: slice) -> Tensor:
        for layer in list(self.layers)[layers]:
            hidden = layer(hidden, groups)
        return hidden
