"""Train the pair model with the dynamic reward (Ge et al. 2022, Eqs. 3-10)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from metaphrase.mappings import concepts as tables
from training import wordnet
from training.mappings.concepts import concept_of, words, wu_palmer
from training.mappings.pairs import Example

PHI, GAMMA = 0.05, 0.005
BATCH = 128
_NONE = -100


@dataclass(frozen=True)
class Recipe:
    fixed_reward: float | None = None
    """The ablations' constant weight of the concept losses; None for the dynamic reward."""
    seed: int = 0
    width: int = 128
    steps: int = 500
    dropout: float = 0.3
    rate: float = 2e-3
    decay: float = 0.1


class PairNetwork(nn.Module):
    """The encoder is frozen, so the heads share a layer of their own, through which the reward reaches the label."""

    def __init__(self, inputs: int, concepts: int, recipe: Recipe) -> None:
        super().__init__()
        self.dropout = nn.Dropout(recipe.dropout)
        self.shared = nn.Linear(inputs, recipe.width)
        self.source, self.target = nn.Linear(recipe.width, concepts), nn.Linear(recipe.width, concepts)
        self.label = nn.Linear(3 * recipe.width, 1)

    def forward(self, word: Tensor, noun: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The logits of Eqs. 4, 5 and 6. The product lets the label depend on a clash between the two words."""
        source, target = (self.shared(self.dropout(vectors)).tanh() for vectors in (word, noun))
        return (
            self.source(source),
            self.target(target),
            self.label(torch.cat([source, target, source * target], 1))[:, 0],
        )


def reward(confidence: Tensor, similarity: Tensor, labels: Tensor) -> Tensor:
    """Eqs. 7-8. `confidence` is the probability given to the right label."""
    return confidence**PHI + GAMMA * torch.where(labels > 0, 1 - similarity, similarity)


@cache
def _concept_key(noun: str) -> wordnet.Key | None:
    return concept_of((noun, "NOUN")).key if (noun, "NOUN") in words() else None


def _drawn(example: Example) -> list[tuple[str | None, float]]:
    """For each association that may be drawn, its concept and that concept's similarity to the noun's."""
    word, noun, relation = example.phrase
    target, associations = _concept_key(noun), tables.associations(word, relation)
    drawn: list[tuple[str | None, float]] = [
        (tables.concept(other), wu_palmer(_concept_key(other), target) if target else 0.0) for other in associations
    ]
    return ((drawn or [(None, 0.0)]) * tables.CANDIDATES)[: tables.CANDIDATES]


def train(examples: Sequence[Example], recipe: Recipe, weights: Sequence[float] | None = None) -> dict[str, np.ndarray]:
    """The arrays of a `PairModel`. `weights` says how often each example is drawn."""
    torch.manual_seed(recipe.seed)
    drawn, targets = [_drawn(example) for example in examples], [tables.concept(e.phrase.noun) for e in examples]
    concepts = sorted({concept for concept in [*targets, *(name for row in drawn for name, _ in row)] if concept})
    ids: dict[str | None, int] = {None: _NONE, **{concept: row for row, concept in enumerate(concepts)}}
    source_ids = torch.tensor([[ids[name] for name, _ in row] for row in drawn])
    similarities = torch.tensor([[similarity for _, similarity in row] for row in drawn])
    target_ids, labels = torch.tensor([ids[name] for name in targets]), torch.tensor([float(e.label) for e in examples])
    vectors = torch.tensor(np.array([[example.word, example.noun] for example in examples]))
    mean, scale = vectors.mean((0, 1)), 1 / vectors.std((0, 1)).clamp(min=0.1)
    vectors = (vectors - mean) * scale

    network = PairNetwork(vectors.shape[2], len(concepts), recipe)
    optimizer = torch.optim.AdamW(network.parameters(), recipe.rate, weight_decay=recipe.decay, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, recipe.steps)
    shares = torch.ones(len(examples)) if weights is None else torch.tensor(weights)
    for batch in torch.multinomial(shares, recipe.steps * BATCH, replacement=True).split(BATCH):
        chosen = torch.randint(tables.CANDIDATES, batch.shape)  # the stochastic policy
        source, target, label = network(*vectors[batch].unbind(1))
        label_loss = functional.binary_cross_entropy_with_logits(label, labels[batch], reduction="none")
        source_loss = functional.cross_entropy(source, source_ids[batch, chosen], reduction="none")
        target_loss = functional.cross_entropy(target, target_ids[batch], reduction="none")
        dynamic = reward((-label_loss.detach()).exp(), similarities[batch, chosen], labels[batch])
        beta = dynamic if recipe.fixed_reward is None else recipe.fixed_reward
        optimizer.zero_grad()
        (label_loss + beta * (source_loss + target_loss)).mean().backward()  # Eq. 10
        optimizer.step()
        schedule.step()

    with torch.no_grad():
        network.shared.weight.mul_(scale)
        network.shared.bias.sub_(network.shared.weight @ mean)
    learnt = source_ids[source_ids >= 0].unique()
    arrays = {name: _matrix(getattr(network, name)) for name in ("shared", "label", "source")}
    return arrays | {"source": arrays["source"][learnt], "concepts": np.array(concepts)[learnt]}


def _matrix(layer: nn.Linear) -> np.ndarray:
    return torch.cat([layer.weight, layer.bias[:, None]], 1).detach().numpy().astype(np.float16)
