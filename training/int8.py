"""Stand-ins for the network's modules that trace to ONNX Runtime's fused and int8 operators.

Activation scales are fixed at export, so a sentence's result cannot depend on its batch.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from training.network.layers import Attention
from training.network.tagger import Tagger

# Without VNNI, x86 adds two uint8 x int8 products in 16 bits. Weights within 63 cannot overflow that.
WEIGHT_LIMIT = 63


def _operator(name: str, result: Tensor, *inputs: Tensor, **attributes: Any) -> Tensor:
    """Trace as one ONNX node whose output has the shape and type of `result`."""

    class Node(torch.autograd.Function):
        @staticmethod
        def forward(context: Any, *values: Tensor) -> Tensor:
            return torch.zeros(shape, dtype=dtype)

        @staticmethod
        def symbolic(graph: Any, *values: Any) -> Any:
            output = graph.op(name, *values, **attributes)
            return output.setType(values[0].type().with_dtype(dtype).with_sizes([None] * len(shape)))

    shape, dtype = [int(size) for size in result.shape], result.dtype
    return Node.apply(*inputs)


class Range:
    """A forward hook that records the lowest and highest input of each channel, and a sample of the inputs."""

    def __init__(self) -> None:
        self.low = self.high = torch.zeros(1)
        self.rows: list[Tensor] = []

    def __call__(self, module: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        rows = inputs[0].flatten(0, -2).float()
        self.low, self.high = torch.minimum(self.low, rows.amin(0)), torch.maximum(self.high, rows.amax(0))
        self.rows.append(rows[torch.randperm(len(rows))[: 1 + len(rows) // 32]])


class Int8Linear(nn.Module):
    """A few input channels dwarf the rest. As in SmoothQuant, a `share` of each one's size moves into the weights."""

    def __init__(self, linear: nn.Linear, seen: Range, share: float) -> None:
        super().__init__()
        sizes = seen.high - seen.low
        smoothing = sizes.clamp(min=float(sizes.median()) / 2) ** share
        low, high = (seen.low / smoothing).min(), (seen.high / smoothing).max()
        weights = linear.weight * smoothing
        self.smoothing = nn.Buffer(1 / smoothing)
        self.scale = nn.Buffer((high - low) / 255)
        self.zero = nn.Buffer((-low / self.scale).round().to(torch.uint8))
        self.weight_scale = nn.Buffer(weights.abs().amax(1).clamp(min=1e-8) / WEIGHT_LIMIT)
        self.weight_zero = nn.Buffer(torch.zeros((), dtype=torch.int8))
        self.weight = nn.Buffer((weights / self.weight_scale[:, None]).round().to(torch.int8).T.contiguous())
        rows = torch.cat(seen.rows)
        rounded = (rows * self.smoothing / self.scale).round() * self.scale
        lost = rows @ linear.weight.T - rounded @ self.weight.float() * self.weight_scale
        self.bias = nn.Buffer(linear.bias + lost.mean(0))
        self.error = float(lost.var(0).mean())

    def forward(self, inputs: Tensor) -> Tensor:
        codes = _operator("QuantizeLinear", inputs.to(torch.uint8), inputs * self.smoothing, self.scale, self.zero)
        operands = (codes, self.weight, self.scale, self.weight_scale, self.zero, self.weight_zero, self.bias)
        return _operator("com.microsoft::MatMulIntegerToFloat", inputs[..., :1] + self.bias, *operands)


class Int8Embedding(nn.Module):
    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        self.scales = nn.Buffer(embedding.weight.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127)
        self.codes = nn.Buffer((embedding.weight / self.scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.codes[ids].float() * self.scales[ids]


class Fused(nn.Module):
    def __init__(self, module: nn.Module, trace: Callable[..., Tensor]) -> None:
        super().__init__()
        self.module, self.trace = module, trace

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.trace(self.module, *inputs)


def _attention(module: Attention, stacked: Tensor) -> Tensor:
    parts = stacked.split(int(stacked.shape[-1]) // 3, dim=-1)
    return _operator("com.microsoft::MultiHeadAttention", parts[0], *parts, num_heads_i=module.heads)


def _gelu(module: nn.GELU, inputs: Tensor) -> Tensor:
    return _operator("com.microsoft::Gelu", inputs, inputs)


# SkipLayerNormalization is left out on purpose: it takes five times as long as Add and LayerNormalization.
_FUSED: dict[type, Callable[..., Tensor]] = {Attention: _attention, nn.GELU: _gelu}


@torch.no_grad()
def convert(model: nn.Module, calibrate: Callable[[], object]) -> None:
    """Swap the modules in place. `calibrate` runs the model on typical text, to show each layer's range."""
    ranges = {module: Range() for module in model.modules() if isinstance(module, nn.Linear)}
    for module, seen in ranges.items():
        module.register_forward_pre_hook(seen)
    torch.manual_seed(0)
    calibrate()
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear) and ranges[child].rows:  # a head that the graph leaves out has none
                tried = (Int8Linear(child, ranges[child], share) for share in (0.5, 0.75, 1.0))
                setattr(parent, name, min(tried, key=lambda candidate: candidate.error))
            elif isinstance(child, nn.Embedding):
                setattr(parent, name, Int8Embedding(child))
            elif type(child) in _FUSED:
                setattr(parent, name, Fused(child, _FUSED[type(child)]))


def restore(tagger: Tagger, network: Path, head: np.ndarray) -> None:
    """Give a network the weights that an exported one holds, up to their rounding."""
    graph = onnx.load(network).graph
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    # The exporter keeps one copy of equal tensors.
    stored |= {node.output[0]: stored[node.input[0]] for node in graph.node if _is_copy(node, stored)}
    state = {name.removeprefix("tagger."): value for name, value in stored.items()}
    for name, module in tagger.named_modules():
        if isinstance(module, nn.Linear):
            codes, scales, smoothing = (state[f"{name}.{part}"] for part in ("weight", "weight_scale", "smoothing"))
            state[f"{name}.weight"] = (codes * scales).T * smoothing
        elif isinstance(module, nn.Embedding):
            state[f"{name}.weight"] = state[f"{name}.codes"] * state[f"{name}.scales"]
    # It also folds the pooling weights into unnamed constants, by block and then by tower.
    pooling = torch.stack([value for name, value in stored.items() if name.startswith("onnx::Mul")]).view(-1, 2)
    state |= {f"towers.{tower}.pooling": pooling[:, tower] for tower in range(2)}
    state["figurative.weight"][:2], state["figurative.bias"][:2] = torch.tensor(head[:, :-1]), torch.tensor(head[:, -1])
    tagger.load_state_dict({name: state[name] for name in tagger.state_dict()})


def _is_copy(node: onnx.NodeProto, stored: dict[str, Tensor]) -> bool:
    return node.op_type == "Identity" and node.input[0] in stored
