"""Train the teacher's adapter and towers on VUA."""

import random
from pathlib import Path

import click
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from metaphrase.model.pieces import Pieces
from training import examples, losses
from training.batches import Batch, Encoded, batches, encode_all
from training.data.paths import CACHE
from training.loop import fit, rate_groups, trainable
from training.monitor import metaphor_f1
from training.network.adapter import merge
from training.network.tagger import TEACHER, States, Tagger
from training.precision import autocast

ADAPTER = Path(__file__).with_name("weights") / "teacher.safetensors"
BATCH_TOKENS = 512


def load_adapted() -> Tagger:
    """The hub's RoBERTa-large with the committed adapter, which can be trained further."""
    tagger = Tagger(TEACHER)
    tagger.load_state_dict(tagger.state_dict() | load_file(ADAPTER))
    return tagger


def load_teacher() -> Tagger:
    """The same with the adapter folded in."""
    tagger = load_adapted()
    for layer in tagger.encoder.layers:
        merge(layer)
    return tagger


def save_adapter(tagger: Tagger) -> None:
    save_file({name: value.half() for name, value in trainable(tagger).items()}, ADAPTER)


@torch.no_grad()
def _cache_lower_layers(tagger: Tagger, encoded: list[Encoded]) -> None:
    for batch in batches(encoded, 1024, 2, random.Random(0)):
        with autocast():
            lower = tagger.lower(tagger.encoder.words(batch.packed("ids")), batch.packed("shapes"), batch.groups)
        parts = lower.half().split([len(member["ids"]) for member in batch.members])
        for member, part in zip(batch.members, parts, strict=True):
            member["lower"] = part.numpy()


@click.command(help=__doc__)
@click.option("--epochs", default=3)
def main(epochs: int) -> None:
    torch.manual_seed(0)
    tagger = Tagger(TEACHER)
    if autocast()._enabled:
        for module in tagger.modules():
            if isinstance(module, nn.Linear) and not module.weight.requires_grad:
                module.bfloat16()
    pieces = Pieces(TEACHER.tokenizer())
    train, held_out = (encode_all(examples.load(name), pieces) for name in ("vua-train", "vua-held-out"))
    _cache_lower_layers(tagger, train + held_out)

    def run(batch: Batch) -> States:
        return tagger(batch.grouped("ids"), batch.grouped("shapes"), batch.packed("lower").float())

    def loss_of(batch: Batch) -> Tensor:  # Eq. 6
        states = run(batch)
        metaphor, novelty, _ = tagger.figurative(nn.functional.dropout(states.metaphor, 0.1)).T
        return (
            losses.binary(metaphor, batch.packed("gold"))
            + 3 * losses.squared(novelty, batch.packed("novelty"))
            + 0.1 * losses.categorical(tagger.tag(states.syntax), batch.packed("tags"))
        ) / BATCH_TOKENS

    rng = random.Random(0)
    schedule = [batch for _ in range(epochs) for batch in batches(train, BATCH_TOKENS, 6, rng)]
    groups = rate_groups(tagger, 1e-3, 3e-4)
    fit(tagger, groups, schedule, loss_of, lambda: metaphor_f1(tagger, run, held_out), CACHE / "teacher.pt", epochs)
    save_adapter(tagger)


if __name__ == "__main__":
    main()
