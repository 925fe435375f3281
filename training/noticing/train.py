"""Train the student on the labelled figures and the lexicon's examples, while it keeps the base network's skills."""

import dataclasses
import random
from functools import partial

import click
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from metaphrase.model.folder import NETWORK
from metaphrase.model.pieces import Pieces
from metaphrase.model.scoring import best_threshold, score
from training import examples, int8, losses
from training.augment import restyled
from training.batches import NO_LABEL, Batch, Encoded, batches, encode_all
from training.data.figures import training_sentences
from training.data.paths import CACHE
from training.loop import fit
from training.monitor import metaphor_f1
from training.network.figures import MEANING_WIDTH
from training.network.tagger import STUDENT, Tagger
from training.noticing.base import base_model, with_answers
from training.noticing.examples import marked, rated, vocabulary
from training.noticing.written import written_examples
from training.student import states_of, tagging_loss

CONFIG = dataclasses.replace(STUDENT, figures=True)
BATCH_TOKENS = 2_048
# The share of each kind of sentence that one epoch draws.
PLAIN_SHARE, RATED_SHARE, VUA_SHARE, EXAMPLE_SHARE = 0.35, 0.4, 0.8, 0.9


class Student(nn.Module):
    def __init__(self, words: list[str]) -> None:
        super().__init__()
        base = Tagger(STUDENT)
        int8.restore(base, base_model().folder / NETWORK, base_model().head())
        self.tagger = Tagger(CONFIG)
        self.tagger.load_state_dict(base.state_dict(), strict=False)
        # A plain word's vector starts from its pretrained embedding, so that a rare word lies near its synonyms.
        pieces = CONFIG.tokenizer().encode_batch([word or "." for word in words], add_special_tokens=False)
        embedded = torch.stack([base.encoder.words.weight.detach()[each.ids].mean(0) for each in pieces])
        axes = torch.linalg.svd(embedded - embedded.mean(0), full_matrices=False).U[:, :MEANING_WIDTH]
        self.meanings = nn.Parameter(2 * functional.normalize(axes))
        self.meaning_bias = nn.Parameter(torch.zeros(len(words)))

    def loss(self, batch: Batch) -> Tensor:
        tagger, states = self.tagger, states_of(self.tagger, batch)
        words = batch.packed("shapes") > 0
        kept = batch.packed("substitute").float().nan_to_num()
        drift = (tagger.substitute(states.shared).float() - kept).square().sum(1) @ words.float()
        loss = tagging_loss(tagger, states, batch) + 3 * drift / kept[words].square().sum(1).mean()
        metaphor = tagger.figurative(states.metaphor)[:, 0]
        loss += 5 * losses.binary(metaphor, batch.packed("rated")) + 2 * losses.binary(metaphor, batch.packed("gold"))
        loss += 3 * losses.binary(metaphor, batch.packed("teacher_metaphor"))
        noticed, *classes, meaning = tagger.figures(states.shared, states.metaphor, batch.groups)
        loss += 14 * losses.binary(noticed[:, 0], batch.packed("noticed"))
        loss += 0.12 * losses.categorical(classes[-1], batch.packed("sentence_topic"))
        figures = batch.packed("share") > 0
        with torch.autocast("cpu", enabled=False):  # the number of figures varies, and each new size costs a kernel
            each = sum(
                functional.cross_entropy(logits[figures].float(), batch.packed(key)[figures].long(), reduction="none")
                for key, logits in zip(("frames", "targets", "topics"), classes, strict=True)
            )
            wanted = batch.packed("meaning_words")[figures].long()
            chances = (meaning[figures].float() @ self.meanings.T + self.meaning_bias).log_softmax(-1)
            each -= (chances.gather(1, wanted) * (wanted > 0)).sum(1) / (wanted > 0).sum(1).clamp(min=1)
        return (loss + 3.5 * each @ batch.packed("share")[figures]) / BATCH_TOKENS

    def parameter_groups(self, rate: float) -> list[dict]:
        def rate_of(name: str) -> float:
            if name.startswith(("meaning", "tagger.figures")):
                return 2e-3 if name.startswith("meaning") else 5 * rate
            return 2 * rate if name.startswith("tagger.encoder.words") else rate

        named = list(self.named_parameters())
        rates = sorted({rate_of(name) for name, _ in named})
        return [{"params": [value for name, value in named if rate_of(name) == lr], "lr": lr} for lr in rates]


def figure_scores(tagger: Tagger, encoded: list[Encoded]) -> str:
    dev = batches(encoded, BATCH_TOKENS, 8, random.Random(0))
    outputs = [tagger.figures(*states_of(tagger, batch)[:2], batch.groups) for batch in dev]
    noticed, *classes, _ = (torch.cat(parts).float() for parts in zip(*outputs, strict=True))
    gold = torch.cat([batch.packed("noticed") for batch in dev])
    truth, chances = gold[~gold.isnan()].numpy(), noticed[~gold.isnan(), 0].sigmoid().numpy()
    parts = [f"noticed words: {score(truth, chances >= (least := best_threshold(truth, chances)))} at {least}"]
    for key, logits in zip(("frames", "targets", "topics"), classes, strict=True):
        labels = torch.cat([batch.packed(key) for batch in dev])
        parts.append(f"{key} {100 * (logits.argmax(-1) == labels)[labels != NO_LABEL].float().mean():.1f}")
    return ", ".join(parts)


@click.command(help=__doc__)
@click.option("--name", default="noticing", help="Names the checkpoint and the weights in the cache.")
@click.option("--start", help="Go on from these weights in the cache, not from the base network's.")
@click.option("--labels", default="*", help="A glob pattern of the batches of labels to use.")
@click.option("--lexicon/--no-lexicon", default=True, help="Train on the lexicon's examples too.")
@click.option("--epochs", default=3)
@click.option("--rate", default=2.5e-4, help="The encoder's peak learning rate.")
def main(name: str, start: str | None, labels: str, lexicon: bool, epochs: int, rate: float) -> None:
    torch.manual_seed(0)
    rng, pieces, sentences = random.Random(0), Pieces(CONFIG.tokenizer()), training_sentences(labels)
    written = list(written_examples()) if lexicon else []
    words = vocabulary(
        mark for marks in (*(each.marks for each in sentences), *(each[1] for each in written)) for mark in marks
    )
    numbers = {word: number for number, word in enumerate(words)}
    kept = [sentence for sentence in sentences if not sentence.is_spared]
    examples.build_vua()
    parts = [
        (1, with_answers([marked(each.text, each.marks, numbers) for each in kept if each.marks])),
        (PLAIN_SHARE, with_answers([marked(each.text, (), numbers) for each in kept if not each.marks])),
        (
            EXAMPLE_SHARE,
            with_answers([marked(text, marks, numbers, noticed, np.nan) for text, marks, noticed in written]),
        ),
        (VUA_SHARE, with_answers(examples.load("vua-train"))),
        (RATED_SHARE, list(rated(text for text, _, _ in written))),
    ]
    print("sentences:", [len(part) for _, part in parts], flush=True)
    for _, part in parts:
        random.Random(name).shuffle(part)
    schedule: list[Batch] = []
    for epoch in range(epochs):
        # Each epoch goes on where the last one stopped, so that every sentence has its turn.
        drawn = (
            part[at % len(part)]
            for share, part in parts
            for at in range(round(epoch * share * len(part)), round((epoch + 1) * share * len(part)))
        )
        schedule += batches(encode_all((restyled(each, rng) for each in drawn), pieces), BATCH_TOKENS, 6, rng)
    del parts
    spared = sorted((each for each in sentences if each.is_spared), key=lambda _: rng.random())[:3_000]
    dev = encode_all((marked(each.text, each.marks, numbers) for each in spared), pieces)
    vua = encode_all(examples.load("vua-held-out"), pieces)
    student = Student(words)
    if start:
        saved = torch.load(CACHE / f"{start}.pt")
        student.tagger.load_state_dict(saved["tagger"], strict=False)
        shared = [(numbers[word], old) for old, word in enumerate(saved["words"]) if word in numbers]
        ours, theirs = map(list, zip(*shared, strict=True))
        student.meanings.data[ours], student.meaning_bias.data[ours] = saved["meanings"][theirs], saved["bias"][theirs]

    def report() -> str:
        tagger = student.tagger
        return f"{figure_scores(tagger, dev)}; VUA {metaphor_f1(tagger, partial(states_of, tagger), vua)}"

    def loss_of(batch: Batch) -> Tensor:
        return student.loss(batch.filled(64))

    fit(student, student.parameter_groups(rate), schedule, loss_of, report, CACHE / f"{name}.checkpoint", 2 * epochs)
    saved = {"config": dataclasses.asdict(CONFIG), "tagger": student.tagger.state_dict(), "words": words}
    torch.save(saved | {"meanings": student.meanings.data, "bias": student.meaning_bias.data}, CACHE / f"{name}.pt")


if __name__ == "__main__":
    main()
