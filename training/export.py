"""Write a trained network as a model folder."""

import random
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from metaphrase.model.folder import NETWORK, TOKENIZER, Model, seal
from metaphrase.model.pieces import Pieces
from training import int8
from training.batches import batches, encode_all
from training.examples import Example
from training.network.figures import OUTPUTS
from training.network.layers import unpack
from training.network.tagger import Tagger
from training.precision import autocast


class Graph(nn.Module):
    """What the product reads, with one row for each piece. The metaphor head stays outside, so users can refit it."""

    def __init__(self, tagger: Tagger) -> None:
        super().__init__()
        self.tagger = tagger
        self.outputs = ["features"]
        if tagger.config.all_heads:
            self.outputs += ["usage", "context", "substitute", "tags", "heads", "relations"]
        if tagger.config.figures:
            self.outputs += OUTPUTS

    def forward(self, ids: Tensor, shapes: Tensor) -> tuple[Tensor, ...]:
        tagger = self.tagger
        states = tagger([ids], [shapes])
        if not tagger.config.all_heads:
            return (states.metaphor,)
        groups = [(ids.shape[0], ids.shape[1])]
        [syntax] = unpack(states.syntax, groups)
        heads = tagger.parser.arcs(syntax, shapes).argmax(-1)
        return (
            states.metaphor,
            tagger.figurative(states.metaphor)[:, 2],
            states.shared[:, : tagger.encoder.width],
            tagger.substitute(states.shared),
            tagger.tag(states.syntax).argmax(-1),
            heads.flatten(),
            tagger.parser.relations(syntax, heads).argmax(-1).flatten(),
            *(tagger.figures(states.shared, states.metaphor, groups) if tagger.config.figures else ()),
        )


@torch.no_grad()
def export(tagger: Tagger, folder: Path, typical: Iterable[Example], **details: Any) -> Model:
    """Quantize on `typical` sentences and write the folder. The network cannot be trained or run afterwards."""
    tokenizer = tagger.config.tokenizer()
    head = torch.cat([tagger.figurative.weight, tagger.figurative.bias[:, None]], dim=1)[:2].numpy()
    sample = batches(encode_all(typical, Pieces(tokenizer)), 512, 1, random.Random(0))
    inputs = [(*batch.grouped("ids"), *batch.grouped("shapes")) for batch in sample]
    graph = Graph(tagger).eval()
    int8.convert(graph, autocast()(lambda: [graph(*batch) for batch in inputs]))
    folder.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore"):  # the tracer warns of each width that it takes for a constant
        torch.onnx.export(
            graph,
            inputs[0],
            folder / NETWORK,
            input_names=["ids", "shapes"],
            output_names=graph.outputs,
            dynamic_axes={name: {0: "sentences", 1: "length"} for name in ("ids", "shapes")}
            | {name: {0: "pieces"} for name in graph.outputs},
            opset_version=17,
            custom_opsets={"com.microsoft": 1},
            dynamo=False,
        )
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    return seal(folder, head, **details)
