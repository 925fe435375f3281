"""Fit the confidence of an edit on the verdicts of model judges.

Each wording gets a record from all its verdicts. The weights are fitted only on sentences that the network did not
train on, since it is too sure of the others, and each of those sees the records without its own verdict.
"""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from metaphrase.resources import CONFIDENCE, RECORDS, Resources
from metaphrase.wording.confidence import inputs, record_keys
from training.data.corpus import Line, text_of
from training.data.figures import EDITS, read_packed, training_sentences
from training.labelling.edits import changes_in, wording_of
from training.lexicon.update import key_of

SMOOTHING = 3.0
"""With this many verdicts, a record lies half way between the usual share of harm and the wording's own."""
SMALLEST_RECORD = 0.05


class Case(NamedTuple):
    inputs: dict[str, float]
    keys: tuple[str, str]
    verdict: str
    is_unseen: bool


def judged_cases() -> Iterator[Case]:
    """A verdict counts only if the product still makes that very edit."""
    rows = [row for path in sorted(EDITS.glob("*.tsv.gz")) for row in read_packed(path)]
    verdicts = {
        tuple(row[name] for name in ("file", "sentence", "start", "sense", "wording")): row["verdict"] for row in rows
    }
    places = sorted({(row["file"], int(row["sentence"]), int(row["length"])) for row in rows})
    lines = [Line(file, offset, text_of(file)[offset : offset + length]) for file, offset, length in places]
    trained = {each[:2] for each in training_sentences() if not each.is_spared}
    for line, change, sense in changes_in(lines, 0):
        figure, wording = change.figure, wording_of(change, sense)
        start = figure.sentence.starts[figure.first]
        if verdict := verdicts.get((line.file, str(line.offset), str(start), f"{key_of(sense):010x}", wording)):
            edit = (figure, sense, change.choice)
            yield Case(inputs(*edit), record_keys(*edit), verdict, line[:2] not in trained)


def fit(resources: Resources) -> None:
    cases = list(judged_cases())
    usual = float(np.mean([case.verdict != "h" for case in cases]))
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for case in cases:
        for key in case.keys:
            counts[key][case.verdict == "h"] += 1

    def record(right: int, wrong: int) -> float:
        return math.log((right / usual + SMOOTHING) / (wrong / (1 - usual) + SMOOTHING))

    unseen = [case for case in cases if case.is_unseen]
    right, useful = np.array([[case.verdict != "h", case.verdict == "u"] for case in unseen]).T
    features = [
        [
            *case.inputs.values(),
            *(record(counts[key][0] - is_right, counts[key][1] - (not is_right)) for key in case.keys),
        ]
        for case, is_right in zip(unseen, right.tolist(), strict=True)
    ]
    model = LogisticRegression(C=1, fit_intercept=False, max_iter=2_000).fit(features, right)
    chances = model.predict_proba(features)[:, 1]
    print(f"{len(cases):,} judged edits are still made, {len(unseen):,} of them in unseen sentences")
    for least in (0, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95):
        kept = chances >= least
        print(
            f"from {least}: {kept.mean():.0%}, {1 - right[kept].mean():.1%} harmful, {useful[kept].mean():.0%} useful"
        )
    *weights, anywhere, before_word = model.coef_[0].round(3).tolist()
    CONFIDENCE.write_text(json.dumps(dict(zip(cases[0].inputs, weights, strict=True)), indent=2) + "\n", "utf-8")
    weighed = {key: record(*own) * (anywhere if key.count("|") == 1 else before_word) for key, own in counts.items()}
    RECORDS.write([key, f"{value:.2f}"] for key, value in weighed.items() if abs(value) >= SMALLEST_RECORD)
