"""The pair model, on the training pairs of MOH-X, TSV and GUT, and the clues in each sense's example."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from metaphrase.mappings.arcs import arguments
from metaphrase.mappings.domains import Domains
from metaphrase.mappings.lexicon import UserLexicon
from metaphrase.mappings.pair_model import WEIGHTS
from metaphrase.mappings.readings import CLUES, clues
from metaphrase.reader import Reader
from metaphrase.senses import read_senses
from training.heads.senses import words_at
from training.mappings.pairs import Example, encode, training_rows
from training.mappings.reward import Recipe, train

SHARES = {"mohx": 1.5, "tsv": 1.0, "gut": 0.3}
"""How often a pair of each set is drawn. GUT is large, but has only 23 adjectives."""


def train_mixed(sets: dict[str, Sequence[Example]], recipe: Recipe) -> dict[str, np.ndarray]:
    examples = [example for examples in sets.values() for example in examples]
    return train(examples, recipe, [SHARES[name] for name, examples in sets.items() for _ in examples])


def _clue_lines(reader: Reader) -> Iterator[str]:
    """Each sense's example, its rank among the word's senses, and its clues."""
    senses, domains = read_senses(), Domains(UserLexicon({}, {}))
    places = ((sense.example.replace("*", ""), sense.example.index("*")) for sense in senses)
    ranks: Counter[tuple[str, str]] = Counter()
    for sense, (sentence, index) in zip(senses, words_at(reader, places), strict=True):
        nouns = [noun.domain for noun in domains.nouns(sentence, arguments(sentence, index))]
        yield "\t".join([sense.example, str(ranks[sense.lemma, sense.pos]), *sorted(clues(sentence, index, nouns))])
        ranks[sense.lemma, sense.pos] += 1


def fit(reader: Reader) -> None:
    reader.shipped.save_fitted(CLUES, lines=np.frombuffer("\n".join(_clue_lines(reader)).encode(), np.uint8))
    sets: dict[str, Sequence[Example]] = {name: encode(reader, rows) for name, rows in training_rows().items()}
    reader.shipped.save_fitted(WEIGHTS, **train_mixed(sets, Recipe()))
