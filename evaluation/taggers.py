"""The speed baselines: a RoBERTa-base token classifier, as the hub's metaphor taggers are, in PyTorch and int8 ONNX.

Its classifying layer is untrained, which costs the same time as a trained one.
"""

import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForTokenClassification, AutoTokenizer

from evaluation import hub
from metaphrase.model.runtime import onnxruntime

MODEL = "FacebookAI/roberta-base"
INT8 = hub.FOLDER / "roberta-base-int8.onnx"
INPUTS = ["input_ids", "attention_mask"]

Tagger = Callable[[list[str]], object]
"""Labels a batch of sentences."""


def pytorch() -> Tagger:
    model, tokenizer = hub.load(AutoModelForTokenClassification, MODEL)

    @torch.inference_mode()
    def tag(batch: list[str]) -> object:
        return model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt")).logits.argmax(-1)

    return tag


def onnx_int8(threads: int) -> Tagger:
    if not INT8.exists():
        _export()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(INT8, options, providers=["CPUExecutionProvider"])
    tokenizer = AutoTokenizer.from_pretrained(MODEL)

    def tag(batch: list[str]) -> object:
        encoded = tokenizer(batch, padding=True, truncation=True, return_tensors="np")
        return session.run(None, {name: encoded[name] for name in INPUTS})[0].argmax(-1)

    return tag


def _export() -> None:
    model, tokenizer = hub.load(AutoModelForTokenClassification, MODEL, attn_implementation="eager")
    example = tokenizer(["Prices soared.", "So did the hopes of every seller."], padding=True, return_tensors="pt")
    INT8.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=INT8.parent) as folder, warnings.catch_warnings(action="ignore"):
        whole, small = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            model,
            tuple(example[name] for name in INPUTS),
            whole,
            input_names=INPUTS,
            output_names=["logits"],
            dynamic_axes={name: {0: "sentences", 1: "length"} for name in (*INPUTS, "logits")},
            opset_version=17,
            dynamo=False,
        )
        quantize_dynamic(whole, small, weight_type=QuantType.QInt8)
        small.replace(INT8)
