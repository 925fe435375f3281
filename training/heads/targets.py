"""The model that chooses a metaphor's target domain, on model-labelled uses."""

import numpy as np
import torch
from torch import Tensor, nn

from metaphrase.mappings import arcs
from metaphrase.mappings.domains import Domains
from metaphrase.mappings.lexicon import read_user_lexicon
from metaphrase.mappings.targets import TARGETS, WEIGHTS, Evidence, gather
from metaphrase.model.reader import Reader
from metaphrase.precedents import BEST
from metaphrase.senses import Senses
from training.heads.labelled import Logits, Use, labelled_places, tabulate, train

TOPIC_DECAY = 2e-3


def labelled(reader: Reader) -> list[tuple[Evidence, int]]:
    senses, domains, found = Senses(reader.shipped), Domains(read_user_lexicon(None)), []
    for row, sentence, index in labelled_places(reader, "targets.tsv"):
        choice = senses.closest(sentence, index)
        if proposal := domains.propose(sentence, index, choice, arcs.arguments(sentence, index)):
            found.append((gather(sentence, index, choice, *proposal), TARGETS.index(row["target"])))
    return sorted(found, key=lambda pair: pair[0].word)


def fit_arrays(found: list[tuple[Evidence, int]]) -> dict[str, np.ndarray]:
    table, precedents = tabulate([Use(each.word, len(TARGETS), each.vector, [row], [BEST]) for each, row in found])
    features = np.array(
        [np.hstack([each.features, others]) for (each, _), others in zip(found, precedents, strict=True)]
    )
    topics, gold = (
        torch.from_numpy(np.array([each.topic for each, _ in found])),
        torch.tensor([row for _, row in found]),
    )
    weights = nn.Parameter(torch.zeros(len(TARGETS), topics.shape[1]))

    def loss_of(logits: Logits) -> Tensor:
        chosen = torch.randint(len(gold), (256,))
        return nn.functional.cross_entropy(logits(chosen) + topics[chosen] @ weights.T, gold[chosen])

    weigh = train(features, 24, 3_000, loss_of, 1e-4, [{"params": [weights], "lr": 2e-3, "weight_decay": TOPIC_DECAY}])
    return table | weigh.arrays("weigh") | {"topics": weights.detach().half().numpy()}


def fit(reader: Reader) -> None:
    reader.shipped.save_fitted(WEIGHTS, **fit_arrays(labelled(reader)))
