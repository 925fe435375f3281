"""The pair model's F1 and its ablation. These retrain the model, so they reach below the public API."""

import random
from collections.abc import Callable, Sequence
from functools import cache, partial

import click
import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

import metaphrase
from metaphrase.mappings import concepts as tables
from metaphrase.mappings.pair_model import PairModel, template
from metaphrase.model.reader import Reader
from metaphrase.model.scoring import score
from training.data.paths import read_rows
from training.heads.pairs import train_mixed
from training.mappings.pairs import Example, encode, training_rows
from training.mappings.reward import BATCH, Recipe, train

SETUPS = {"w/o MTL": 0.0, "w/o LB": 1.0, "w/o DRW": 0.1, "dynamic reward": None}
Arrays = dict[str, np.ndarray]


def _flags(arrays: Arrays, examples: Sequence[Example]) -> list[bool]:
    model = PairModel(arrays)
    return [model.score(np.stack([example.word, example.noun])) >= 0.5 for example in examples]


def _f1(arrays: Arrays, examples: Sequence[Example]) -> float:
    return 100 * score([example.label for example in examples], _flags(arrays, examples)).f1


def _cross_validated(examples: Sequence[Example], fit: Callable[[list[Example]], Arrays]) -> float:
    """The mean F1 of MOH-X's ten folds."""
    folds = (
        ([e for e in examples if e.row["fold"] != k], [e for e in examples if e.row["fold"] == k]) for k in range(10)
    )
    return float(np.mean([_f1(fit(seen), unseen) for seen, unseen in folds]))


def _from_concepts(reader: Reader, generator: PairModel, seen: list[Example], unseen: list[Example]) -> float:
    """The F1 of a classifier that reads nothing but a pair's two concepts, as the network's vectors of their names."""

    @cache
    def vector(concept: str | None) -> np.ndarray:
        [[sentence]] = reader.sentences([["the", *(concept or "unknown").lower().split("_")]])
        mean = sentence.outputs["context"][1:].mean(0)
        return mean / np.linalg.norm(mean)

    def read(examples: list[Example]) -> np.ndarray:
        templates = [template(*example.phrase) for example in examples]
        sentences = reader.sentences([tokens for tokens, _, _ in templates])
        words = []
        for [sentence], (_, index, _), (word, _, relation) in zip(
            sentences, templates, (e.phrase for e in examples), strict=True
        ):
            sentence.lemmas[index], sentence.pos[index] = word, "ADJ" if relation == tables.ADJECTIVE_NOUN else "VERB"
            words.append((sentence, index, relation))
        sources = generator.source_concepts(words)
        return np.array(
            [
                [*vector(source), *vector(tables.concept(e.phrase.noun))]
                for source, e in zip(sources, examples, strict=True)
            ]
        )

    known, unknown = read(seen), read(unseen)
    kernel = partial(rbf_kernel, Y=known, gamma=1 / known.var(0).sum())
    classifier = SVC(C=3, kernel="precomputed").fit(kernel(known), [example.label for example in seen])
    return 100 * score([example.label for example in unseen], classifier.predict(kernel(unknown))).f1


@click.command()
@click.option("--split", type=click.Choice(["dev", "test"]), default="dev")
def pairs(split: str) -> None:
    """F1 on MOH-X, on GUT from the concepts alone and, for the test split, on TSV."""
    analyzer, rows = metaphrase.load(), training_rows()
    sets: dict[str, Sequence[Example]] = {name: encode(analyzer.reader, part) for name, part in rows.items()}
    if split == "test":
        test = read_rows("pairs/tsv_test")
        flags = [analyzer.pair(row["adjective"], row["noun"], "adjective-noun").metaphorical for row in test]
        print(f"- TSV test, shipped model: {score([row['label'] for row in test], flags)}")
    mohx = _cross_validated(sets["mohx"], lambda seen: train_mixed(sets | {"mohx": seen}, Recipe()))
    print(f"- MOH-X 10-fold, shipped recipe: F1 {mohx:.1f}")

    generator = PairModel(train([*sets["mohx"], *sets["tsv"]], Recipe()))
    in_tsv = {(row["adjective"], row["noun"]) for row in read_rows("pairs/tsv_train")}
    gut = [
        row for row in read_rows("pairs/gut") if row["split"] == split and (row["adjective"], row["noun"]) not in in_tsv
    ]
    f1 = _from_concepts(analyzer.reader, generator, list(sets["gut"]), encode(analyzer.reader, gut))
    print(f"- GUT {split} ({len(gut):,} pairs) from the concepts alone: F1 {f1:.1f}")


def _for_epochs(examples: list[Example], epochs: int, fixed_reward: float | None, seed: int) -> Arrays:
    return train(examples, Recipe(fixed_reward, seed, steps=epochs * len(examples) // BATCH))


@click.command()
@click.option("--seeds", default=3)
@click.option("--epochs", default=40)
def ablation(seeds: int, epochs: int) -> None:
    """The paper's Table 3: each set trained on alone; mean F1 and standard deviation over seeds."""
    reader, rows = Reader(), training_rows()
    mohx, tsv, test = (encode(reader, part) for part in (rows["mohx"], rows["tsv"], read_rows("pairs/tsv_test")))
    random.Random(0).shuffle(tsv)
    print("| Setup | MOH-X | TSV dev | TSV test | Mean |")
    for name, fixed in SETUPS.items():
        results = []
        for seed in range(seeds):
            fit = partial(_for_epochs, epochs=epochs, fixed_reward=fixed, seed=seed)
            arrays = fit(tsv[200:])
            f1 = [_cross_validated(mohx, fit), _f1(arrays, tsv[:200]), _f1(arrays, test)]
            results.append([*f1, np.mean(f1)])
        cells = (f"{column.mean():.1f} ± {column.std(ddof=1):.1f}" for column in np.array(results).T)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
