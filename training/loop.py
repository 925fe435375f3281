"""The training loop: warm-up, linear decay, and a checkpoint to resume from."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from training.batches import Batch
from training.precision import autocast


def trainable(model: nn.Module) -> dict[str, Tensor]:
    return {name: weights.detach() for name, weights in model.named_parameters() if weights.requires_grad}


def rate_groups(model: nn.Module, encoder_rate: float, rate: float) -> list[dict[str, Any]]:
    """A tagger's trainable weights, with one learning rate for its encoder's and one for the rest."""
    weights = {name: value for name, value in model.named_parameters() if value.requires_grad}
    return [
        {"params": [value for name, value in weights.items() if name.startswith("encoder") == is_encoder], "lr": lr}
        for is_encoder, lr in ((True, encoder_rate), (False, rate))
    ]


def fit(
    model: nn.Module,
    parameter_groups: list[dict[str, Any]],
    schedule: Sequence[Batch],
    loss_of: Callable[[Batch], Tensor],
    report: Callable[[], str],
    checkpoint: Path,
    reports: int = 10,
) -> None:
    """Train on each batch of a seeded schedule in turn. A checkpoint, written at each report, skips what is done."""
    optimizer = torch.optim.AdamW(parameter_groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    peaks = [group["lr"] for group in optimizer.param_groups]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]
    steps, began = len(schedule), time.monotonic()
    warm_up = min(200, 1 + steps // 15)
    for step in range(done + 1, steps + 1):
        for group, peak in zip(optimizer.param_groups, peaks, strict=True):
            group["lr"] = peak * min(step / warm_up, (steps - step + 1) / (steps - warm_up + 1))
        with autocast():
            loss = loss_of(schedule[step - 1])
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        if step == done + 20:
            print(f"{(time.monotonic() - began) / 20:.2f} s a step, {steps} steps", flush=True)
        if step * reports // steps > (step - 1) * reports // steps:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"model": trainable(model), "optimizer": optimizer.state_dict(), "step": step}, partial)
            partial.replace(checkpoint)
            with torch.no_grad(), autocast():
                print(f"step {step}/{steps}, {time.monotonic() - began:.0f} s: {report()}", flush=True)
