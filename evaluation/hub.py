"""Run models from the Hugging Face hub in length-sorted batches, and keep their answers on disk."""

import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import torch
from transformers import AutoTokenizer, logging

from training.data.paths import CACHE
from training.precision import autocast

T = TypeVar("T")

FOLDER = CACHE / "evaluation"
BATCH = 32


def load(kind: Any, name: str, **settings: Any) -> tuple[Any, Any]:
    """A model of one of the `AutoModel` classes, in float32, and its tokenizer."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    return kind.from_pretrained(name, dtype=torch.float32, **settings).eval(), AutoTokenizer.from_pretrained(name)


def length_sorted(items: Sequence[T], length: Callable[[T], int]) -> list[list[T]]:
    ordered = sorted(items, key=length)
    return [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]


def remembered(name: str, items: Sequence[T], key: Callable[[T], str], answer: Callable[[list[T]], list]) -> list:
    """An answer for each item. Only new keys are computed, in mixed precision, and a stopped run keeps its work."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / f"{name}.jsonl").open("a+", encoding="utf-8") as file, torch.no_grad(), autocast():
        file.seek(0)
        known = dict(map(json.loads, file))
        new = {key(item): item for item in items if key(item) not in known}
        for keys in length_sorted(list(new), len):
            answers = list(zip(keys, answer([new[each] for each in keys]), strict=True))
            known.update(answers)
            file.write("".join(json.dumps(pair) + "\n" for pair in answers))
            file.flush()
    return [known[key(item)] for item in items]
