"""MetaPro's Tables 11-14: does rewriting help a sentiment classifier? Name SETS to run only those.

The paper also tried Azure's and AllenNLP's services, which cannot run offline; DistilBERT on SST-2 stands in for the
second. Nothing in the product is tuned to these sets or to VADER's word list.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import click
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from transformers import AutoModelForSequenceClassification
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import metaphrase
from evaluation import hub
from evaluation.common import evaluation_only, limit_option, limited, percent, print_table, split_option
from evaluation.recipe import Recipe, flagged

SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
RESAMPLES = 2_000
FOLDS = 10
OPTION_SWEEP: tuple[dict[str, Any], ...] = (
    *({"min_confidence": confidence} for confidence in (0.5, 0.7, 0.8)),
    {"worn": True},
    {"idioms": "keep"},
)
TOP_WORDS_SWEEP = (100, 1_000, 9_000)
RECIPE = "The paper's recipe"

Versions = dict[str, list[str]]
"""The same texts as each system wrote them."""
Classifier = Callable[[list[str]], list[bool]]

_vader = cache(SentimentIntensityAnalyzer)
_recipe = cache(Recipe)
_sst2 = cache(lambda: hub.load(AutoModelForSequenceClassification, SST2))


@cache
def _is_positive(text: str) -> bool:
    scores = _vader().polarity_scores(text)
    return scores["pos"] > scores["neg"]  # the paper's rule


def vader(texts: list[str]) -> list[bool]:
    return list(map(_is_positive, texts))


def sst2(texts: list[str]) -> list[bool]:
    def answer(batch: list[str]) -> list[bool]:
        model, tokenizer = _sst2()
        logits = model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt")).logits
        return (logits.argmax(1) == model.config.label2id["POSITIVE"]).tolist()

    return hub.remembered("sst2", texts, str, answer)


CLASSIFIERS: dict[str, Classifier] = {"VADER": vader, "SST-2 DistilBERT": sst2}


def trained(gold: np.ndarray, originals: list[str]) -> Classifier:
    """Trains and tests on the version that it is given. The folds are fixed, and copies of a headline share one."""
    model = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LogisticRegression(C=10, class_weight="balanced")
    )
    folds = list(GroupKFold(FOLDS).split(originals, groups=originals))
    return lambda texts: cross_val_predict(model, texts, gold, cv=folds).tolist()


def macro_f1(gold: np.ndarray, guessed: np.ndarray) -> np.ndarray:
    """Over the last axis."""
    wrong = (gold != guessed).sum(-1)
    right = 2 * np.array([(gold & guessed).sum(-1), (~gold & ~guessed).sum(-1)])
    return (right / np.maximum(right + wrong, 1)).mean(0)


def compare(
    title: str, gold: np.ndarray, texts: list[str], versions: Versions, classifiers: dict[str, Classifier]
) -> None:
    draws = np.random.default_rng(0).integers(len(gold), size=(RESAMPLES, len(gold)))
    lines: list[Sequence[object]] = []
    for name, classify in classifiers.items():
        before = np.array(classify(texts))
        base, resampled = float(macro_f1(gold, before)), macro_f1(gold[draws], before[draws])
        lines.append([name, "Original", "", percent(np.mean(before == gold)), percent(base), "", "", ""])
        for system, version in versions.items():
            after = np.array(classify(version))
            f1 = float(macro_f1(gold, after))
            low, high = 100 * np.percentile(macro_f1(gold[draws], after[draws]) - resampled, [2.5, 97.5])
            changed = sum(old != new for old, new in zip(texts, version, strict=True)) / len(texts)
            gain = f"{100 * (f1 - base):+.1f} ({low:+.1f} to {high:+.1f})"
            fixed, introduced = (((before != after) & (guess == gold)).sum() for guess in (after, before))
            lines.append([name, system, *map(percent, (changed, np.mean(after == gold), f1)), gain, fixed, introduced])
    header = (
        "Classifier",
        "Text",
        "Texts changed",
        "Accuracy",
        "Macro-F1",
        "Gain (95% interval)",
        "Errors fixed",
        "Introduced",
    )
    print_table(f"{title}, {len(gold):,} rows", header, lines)


def ours(texts: list[str], **options: Any) -> list[str]:
    return list(metaphrase.load(**options).rewrite_many(texts))


def headlines(split: str, limit: int | None, recipe: bool, sweep: bool) -> None:
    rows = limited([row for row in evaluation_only("sentiment/semeval2017_headlines", split) if row["score"]], limit)
    gold, texts = np.array([row["score"] > 0 for row in rows]), [row["text"] for row in rows]
    versions, targets = {"metaphrase": ours(texts)}, flagged(metaphrase.load(), texts) if recipe else []
    if recipe:
        versions[RECIPE] = _recipe().rewrite(texts, targets)
    classifiers = CLASSIFIERS | {f"TF-IDF regression, {FOLDS} folds": trained(gold, texts)}
    compare("SemEval-2017 headlines", gold, texts, versions, classifiers)
    if sweep:
        versions = {f"{name}={value}": ours(texts, **each) for each in OPTION_SWEEP for name, value in each.items()}
        versions |= {f"{RECIPE}, u={top}": _recipe().rewrite(texts, targets, top) for top in TOP_WORDS_SWEEP if recipe}
        compare("Coverage sweep on the headlines", gold, texts, versions, CLASSIFIERS)


def phrasebank(split: str, limit: int | None, recipe_rows: int) -> None:
    title = "Financial PhraseBank without neutral sentences"
    rows = limited(
        [row for row in evaluation_only("sentiment/financial_phrasebank", split) if row["label"] != "neutral"], limit
    )
    gold, texts = np.array([row["label"] == "positive" for row in rows]), [row["text"] for row in rows]
    literal = ours(texts)
    compare(title, gold, texts, {"metaphrase": literal}, CLASSIFIERS)
    if chosen := limited(range(len(rows)), recipe_rows):
        texts = [texts[at] for at in chosen]
        versions = {
            "metaphrase": [literal[at] for at in chosen],
            RECIPE: _recipe().rewrite(texts, flagged(metaphrase.load(), texts)),
        }
        compare(f"{title}, beside the recipe", gold[chosen], texts, versions, CLASSIFIERS)


@click.command(help=__doc__)
@click.argument("sets", nargs=-1, type=click.Choice(["headlines", "phrasebank"]))
@split_option
@limit_option
@click.option("--recipe/--no-recipe", default=True, help="Compare with the paper's recipe.")
@click.option("--recipe-limit", default=300, show_default=True, help="PhraseBank rows for the recipe, which is slow.")
@click.option("--sweep/--no-sweep", default=True, help="Try other options on the headlines.")
def main(sets: tuple[str, ...], split: str, limit: int | None, recipe: bool, recipe_limit: int, sweep: bool) -> None:
    if "headlines" in sets or not sets:
        headlines(split, limit, recipe, sweep)
    if "phrasebank" in sets or not sets:
        phrasebank(split, limit, recipe_limit if recipe else 0)


if __name__ == "__main__":
    main()
