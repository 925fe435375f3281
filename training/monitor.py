"""Figures on development sentences, printed while a network trains."""

import random
from collections.abc import Callable

import torch

from metaphrase.model.scoring import best_threshold, score
from training.batches import Batch, Encoded, batches
from training.network.layers import unpack
from training.network.tagger import States, Tagger


def metaphor_f1(tagger: Tagger, run: Callable[[Batch], States], encoded: list[Encoded]) -> str:
    dev = batches(encoded, 2048, 8, random.Random(0))
    logits = torch.cat([tagger.figurative(run(batch).metaphor)[:, 0] for batch in dev])
    labels = torch.cat([batch.packed("gold") for batch in dev])
    gold, probabilities = labels[~labels.isnan()].numpy(), logits[~labels.isnan()].float().sigmoid().numpy()
    threshold = best_threshold(gold, probabilities)
    return f"F1 {100 * score(gold, probabilities >= threshold).f1:.1f} at {threshold}"


def syntax_agreement(tagger: Tagger, run: Callable[[Batch], States], encoded: list[Encoded]) -> str:
    tags = arcs = words = 0
    for batch in batches(encoded, 512, 1, random.Random(0)):
        [syntax] = unpack(run(batch).syntax, batch.groups)
        shapes, gold_tags, gold_heads, gold_relations = (
            batch.grouped(key)[0] for key in ("shapes", "tags", "heads", "relations")
        )
        heads = tagger.parser.arcs(syntax, shapes).argmax(-1)
        relations = tagger.parser.relations(syntax, heads).argmax(-1)
        tags += int((tagger.tag(syntax).argmax(-1) == gold_tags).sum())
        arcs += int(((heads == gold_heads) & (relations == gold_relations)).sum())
        words += int((shapes > 0).sum())
    return f"tags {100 * tags / words:.1f}, labelled arcs {100 * arcs / words:.1f}"
