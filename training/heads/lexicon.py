"""Compile the lexicon with all that the labelled text teaches, and fit the model that chooses among its senses.

The model must learn how far to trust the network and the compiled uses on text that neither has seen. So it is fitted
on the spared sentences, against a lexicon that lacks their uses, and only then are those added.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from metaphrase.lexicon.compiler import COUNTS, Learnt, compile_rows
from metaphrase.lexicon.entries import Lexicon
from metaphrase.lexicon.evidence import LITERAL, gather
from metaphrase.model.perceptron import Perceptron
from metaphrase.model.pooling import ranges
from metaphrase.resources import FITTED, Resources, lexicon_rows
from training.data.figures import training_sentences
from training.heads.perceptron import Logits, train
from training.lexicon.rows import read_senses
from training.lexicon.update import save
from training.lexicon.uses import Use, marked_uses, usage_labels, usage_uses

EXAMPLE_WEIGHT = 1.5
"""Against one labelled use, in a sense's vector."""
USAGE_WEIGHT = 0.4
MOST_USAGE_LABELS = 9_000
"""Of those that the base network did not learn from; the rest are compiled."""


def learn(learnt: Learnt, uses: list[Use]) -> None:
    learnt.add([(use.row, use.candidate) for use in uses if use.row is not None])
    lone = [(use.candidate.entries[0].rows, use) for use in uses if use.noticed is None]
    learnt.add(
        [
            (rows.start, use.candidate)
            for rows, use in lone
            if use.idiomatic and len(rows) == 1 == len(use.candidate.entries)
        ],
        weight=0.5,
    )
    learnt.add([(rows.start, use.candidate) for rows, use in lone if use.idiomatic is False], plain=True)
    for use in uses:
        rows = [row for entry in use.candidate.entries for row in entry.rows]
        is_usage = use.noticed is None
        counts = {"matches": not is_usage, "marked": bool(use.noticed)}
        counts |= {"idiomatic": is_usage and bool(use.idiomatic), "literal": is_usage and not use.idiomatic}
        learnt.counts[rows] += [counts.get(name, 0) for name in COUNTS]
        if use.row is not None:
            learnt.counts[use.row, COUNTS.index("uses")] += 1


def cases(uses: list[Use], lexicon: Lexicon) -> tuple[np.ndarray, ...]:
    """The options' features, which (option, noticed or not) each label allows, and each use's size and weight."""
    sizes, rows, features, *_ = gather([use.candidate for use in uses], lexicon.arrays)
    allowed = np.ones((len(rows), 2), bool)
    for use, start, size in zip(uses, sizes.cumsum() - sizes, sizes, strict=True):
        own = slice(start, start + size)
        if use.noticed is not None:
            allowed[own, int(not use.noticed)] = False
        if use.idiomatic is not None:
            allowed[own] &= ((rows[own] != LITERAL) == use.idiomatic)[:, None]
        if use.row is not None:
            allowed[own] &= (rows[own] == use.row)[:, None]
    weights = [USAGE_WEIGHT if use.noticed is None else 1 for use in uses]
    return features, allowed, sizes, np.array(weights, np.float32)


def fit_choice(parts: Iterable[tuple[np.ndarray, ...]]) -> Perceptron:
    """Maximize the probability of all that each label allows."""
    features, allowed, sizes, weights = map(np.concatenate, zip(*parts, strict=True))
    starts, rng = sizes.cumsum() - sizes, np.random.default_rng(0)
    print(f"{len(sizes):,} labelled candidates with {len(features):,} options")

    def loss_of(logits: Logits) -> Tensor:
        chosen = rng.integers(len(sizes), size=768)
        rows, owners = (
            ranges(starts[chosen], sizes[chosen]),
            torch.arange(len(chosen)).repeat_interleave(torch.tensor(sizes[chosen])),
        )
        option, notice = logits(rows).T
        odds = option.clamp(-20, 20).exp()[:, None] * torch.sigmoid(torch.stack([-notice, notice], 1))
        every, wanted = (
            torch.zeros(len(chosen)).index_add(0, owners, (odds * mask).sum(1))
            for mask in (1, torch.from_numpy(allowed[rows]))
        )
        return (every.log() - (wanted + 1e-12).log()) @ torch.from_numpy(weights[chosen]) / len(chosen)

    return train(features, 48, 2, 4_000, loss_of, 6e-5)


def fit(resources: Resources, labels: str = "*") -> None:
    senses, reader, meanings = read_senses(), resources.reader, resources.fitted("meanings")
    learnt = Learnt(len(senses), meanings["vectors"].shape[1] + resources.fitted("substitutes")["codes"].shape[1])
    learnt.add_examples(senses, range(len(senses)), reader.sentences)
    learnt.vectors *= EXAMPLE_WEIGHT
    lexicon = Lexicon(lexicon_rows(), compile_rows(senses, learnt, meanings))
    sentences, usages = training_sentences(labels), list(usage_labels())
    unseen = [label for label in usages if not label.is_learnt]
    # Literal uses are few, so all the unseen ones serve the model.
    spared = [label for label in unseen if label.idiom or not label.is_idiomatic]
    spared += [label for label in unseen if label.is_idiomatic and not label.idiom][: MOST_USAGE_LABELS - len(spared)]
    taken = set(map(id, spared))
    for uses in chain(
        marked_uses(reader, lexicon, (each for each in sentences if not each.is_spared)),
        usage_uses(reader, lexicon, (label for label in usages if id(label) not in taken)),
    ):
        learn(learnt, uses)
    lexicon, parts = Lexicon(lexicon_rows(), compile_rows(senses, learnt, meanings)), []
    lexicon.arrays.update({name: lexicon.arrays[name].copy() for name in ("counts", "constructions", "prepositions")})
    for uses in chain(
        marked_uses(reader, lexicon, (each for each in sentences if each.is_spared)),
        usage_uses(reader, lexicon, spared),
    ):
        parts.append(cases(uses, lexicon))
        learn(learnt, uses)
    reader.shipped.save_fitted(FITTED / "choice.npz", **fit_choice(parts)._asdict())
    save(resources, senses, learnt)
