"""Distil the student from every label gathered so far."""

import dataclasses
import random
from functools import partial
from typing import Any

import click
import numpy as np
import torch
from torch import Tensor, nn

from metaphrase.model.pieces import Pieces
from training import examples, losses
from training.augment import restyled
from training.batches import NO_LABEL, Batch, batches, encode_all
from training.data.paths import CACHE
from training.loop import fit
from training.monitor import metaphor_f1, syntax_agreement
from training.network.layers import unpack
from training.network.tagger import STUDENT, Config, States, Tagger
from training.substitutes import Substitutes

BATCH_TOKENS = 1536


def states_of(tagger: Tagger, batch: Batch) -> States:
    return tagger(batch.grouped("ids"), batch.grouped("shapes"))


def tagging_loss(tagger: Tagger, states: States, batch: Batch) -> Tensor:
    """Eq. 6, with a weight for each task, for every head but the substitutes'."""
    metaphor, novelty, usage = tagger.figurative(states.metaphor).float().T
    taught = batch.packed("teacher_metaphor")
    taught_novelty = batch.packed("teacher_novelty").where(taught > 0.2, torch.nan)
    loss = (
        4 * losses.binary(metaphor, taught)
        + 2 * losses.binary(metaphor, batch.packed("gold"))
        + 10 * losses.squared(novelty, taught_novelty)
        + 5 * losses.squared(novelty, batch.packed("novelty"))
        + 0.7 * losses.binary(usage, batch.packed("usage"))
        + 0.3 * losses.categorical(tagger.tag(states.syntax), batch.packed("tags"))
    )
    groups = (unpack(states.syntax, batch.groups), *map(batch.grouped, ("shapes", "heads", "relations")))
    for syntax, shapes, heads, relations in zip(*groups, strict=True):
        loss += 0.25 * losses.categorical(tagger.parser.arcs(syntax, shapes), heads)
        loss += 0.25 * losses.categorical(tagger.parser.relations(syntax, heads.clamp(min=0).long()), relations)
    return loss


class Student(nn.Module):
    def __init__(self, config: Config, train: list[examples.Example]) -> None:
        super().__init__()
        self.tagger = Tagger(config)
        self.substitutes = Substitutes(train)

    def loss(self, batch: Batch) -> Tensor:
        tagger, states = self.tagger, states_of(self.tagger, batch)
        loss = tagging_loss(tagger, states, batch)
        rows = batch.packed("substitute_row")
        if (known := rows != NO_LABEL).any():
            loss += 0.6 * self.substitutes.loss(tagger.substitute(states.shared[known]), rows[known])
        return loss / BATCH_TOKENS

    def parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        def rate_of(name: str) -> float:
            if name.startswith(("tagger.encoder.layers", "tagger.encoder.positions")):
                return rate
            return 3e-3 if name in ("substitutes.residual", "substitutes.bias") else 7e-4

        named = list(self.named_parameters())
        rates = sorted({rate_of(name) for name, _ in named})
        return [{"params": [value for name, value in named if rate_of(name) == lr], "lr": lr} for lr in rates]


def train(name: str, config: Config, shards: str, epochs: float, rate: float = 3e-4, reports: int = 10) -> None:
    """Train on VUA and the matching text shards; leave the weights and the substitute table in the cache."""
    torch.manual_seed(0)
    rng = random.Random(0)
    data = examples.load("vua-train") + examples.load(shards)
    student, pieces = Student(config, data), Pieces(config.tokenizer())
    schedule: list[Batch] = []
    for epoch in range(int(np.ceil(epochs))):
        shuffled = batches(encode_all((restyled(example, rng) for example in data), pieces), BATCH_TOKENS, 5, rng)
        schedule += shuffled[: round(len(shuffled) * min(1, epochs - epoch))]
    dev, held_out, unseen = (encode_all(examples.load(part), pieces) for part in ("vua-dev", "vua-held-out", "unseen"))

    def report() -> str:
        tagger, run = student.tagger, partial(states_of, student.tagger)
        metaphors = f"dev {metaphor_f1(tagger, run, dev)}; held out {metaphor_f1(tagger, run, held_out)}"
        return f"{metaphors}; {syntax_agreement(tagger, run, unseen)}"

    fit(
        student,
        student.parameter_groups(rate),
        schedule,
        lambda batch: student.loss(batch.filled(32)),
        report,
        CACHE / f"{name}.checkpoint",
        reports,
    )
    with torch.no_grad():
        table = torch.cat([student.substitutes.table(), student.substitutes.bias[:, None]], dim=1)
    saved = {"config": dataclasses.asdict(config), "tagger": student.tagger.state_dict(), "substitutes": table}
    torch.save(saved, CACHE / f"{name}.pt")


@click.command(help=__doc__)
@click.option("--name", default="student", help="Names the checkpoint and the weights in the cache.")
@click.option("--shards", default="text-*", help="Glob pattern of the text shards to use.")
@click.option("--epochs", default=4.0)
@click.option("--rate", default=3e-4, help="The encoder's peak learning rate.")
@click.option("--reports", default=10)
@click.option("--pretrained", default=STUDENT.pretrained)
@click.option("--layers", default=STUDENT.layers)
@click.option("--tower-blocks", default=STUDENT.tower_blocks)
@click.option("--bridging/--no-bridging", default=STUDENT.bridging)
def main(name: str, shards: str, epochs: float, rate: float, reports: int, **changes: Any) -> None:
    train(name, dataclasses.replace(STUDENT, **changes), shards, epochs, rate, reports)


if __name__ == "__main__":
    main()
