"""Go on training the shipped student, or the committed teacher, on the model-rated words (`training.ratings`)."""

import dataclasses
import random
from copy import deepcopy
from functools import partial

import click
import torch
from torch import Tensor

from metaphrase.model.folder import Model
from metaphrase.model.pieces import Pieces
from training import examples, int8, losses, ratings
from training.augment import restyled
from training.batches import Batch, batches, encode_all
from training.loop import fit, rate_groups
from training.monitor import metaphor_f1
from training.network.tagger import STUDENT, TEACHER, Tagger
from training.paths import CACHE
from training.student import states_of, tagging_loss
from training.teacher import load_adapted, save_adapter

STUDENT_TOKENS, TEACHER_TOKENS = 1024, 512
NEW_SHARE = 0.7
"""The result lies this far from the old weights to the trained ones, which is better than either end."""


@click.group(help=__doc__)
def main() -> None:
    torch.manual_seed(0)


@main.command()
@click.option("--epochs", default=2)
@click.option("--vua-share", default=0.5, help="Of VUA's training sentences, in each epoch.")
def student(epochs: int, vua_share: float) -> None:
    """Starts from the int8 graph, so it needs no checkpoint. The other heads learn to keep their own answers."""
    tagger, pieces, rng = Tagger(STUDENT), Pieces(STUDENT.tokenizer()), random.Random(0)
    int8.restore(tagger, Model.open())
    tagger.encoder.words.requires_grad_(False)
    old = deepcopy(tagger.state_dict())
    rated, vua = ratings.rated(), ratings.read("vua-train")
    schedule = []
    for _ in range(epochs):
        data = rated + rng.sample(vua, round(vua_share * len(vua)))
        schedule += batches(encode_all((restyled(example, rng) for example in data), pieces), STUDENT_TOKENS, 5, rng)
    dev, held_out = (encode_all(examples.load(part), pieces) for part in ("vua-dev", "vua-held-out"))

    def loss_of(batch: Batch) -> Tensor:
        states, words = states_of(tagger, batch), batch.packed("shapes") > 0
        kept = batch.packed("substitute")[words].float()
        drift = (tagger.substitute(states.shared[words]) - kept).square().sum() / kept.square().sum(1).mean()
        rated = losses.binary(tagger.figurative(states.metaphor)[:, 0], batch.packed("rated"))
        return (tagging_loss(tagger, states, batch) + 4 * rated + 4 * drift) / STUDENT_TOKENS

    def report() -> str:
        scores = [metaphor_f1(tagger, partial(states_of, tagger), part) for part in (dev, held_out)]
        return "dev {}; held out {}".format(*scores)

    fit(tagger, rate_groups(tagger, 1.5e-4, 3e-4), schedule, loss_of, report, CACHE / "refined.checkpoint", 4)
    averaged = {name: old[name].lerp(new, NEW_SHARE) for name, new in tagger.state_dict().items()}
    torch.save({"config": dataclasses.asdict(STUDENT), "tagger": averaged}, CACHE / "refined.pt")


@main.command()
@click.option("--sentences", default=12_000, help="Those with the most rated words for their length.")
def teacher(sentences: int) -> None:
    tagger, pieces = load_adapted(), Pieces(TEACHER.tokenizer())
    rated = ratings.rated()
    rated.sort(key=lambda each: -sum(value is not None for value in each["rated"]) / (len(each["words"]) + 6))
    schedule = batches(encode_all(rated[:sentences], pieces), TEACHER_TOKENS, 6, random.Random(0))
    held_out = encode_all(examples.load("vua-held-out"), pieces)
    del rated

    def loss_of(batch: Batch) -> Tensor:
        metaphor, novelty, _ = tagger.figurative(states_of(tagger, batch).metaphor).T
        taught = batch.packed("teacher_metaphor")
        return (
            losses.binary(metaphor, batch.packed("rated"))
            + 0.3 * losses.binary(metaphor, taught)
            + losses.squared(novelty, batch.packed("teacher_novelty").where(taught > 0.2, torch.nan))
        ) / TEACHER_TOKENS

    def report() -> str:
        return metaphor_f1(tagger, partial(states_of, tagger), held_out)

    fit(tagger, rate_groups(tagger, 5e-4, 2e-4), schedule, loss_of, report, CACHE / "refined-teacher.checkpoint", 1)
    save_adapter(tagger)


if __name__ == "__main__":
    main()
