"""Fit the confidence of an edit on the verdicts of model judges."""

import json
import math
from collections import Counter, defaultdict

import numpy as np
from sklearn.linear_model import LogisticRegression

from metaphrase.resources import CONFIDENCE, Resources
from metaphrase.wording.confidence import INPUTS, inputs, record_key
from training.data.corpus import Line, text_of
from training.data.figures import EDITS, read_packed
from training.labelling.edits import changes_in, wording_of
from training.lexicon.update import key_of

SMOOTHING = 3.0
"""With this many verdicts, a wording's record lies half way between the usual share of harm and its own."""


def _record(counts: Counter[bool], usual: float) -> float:
    right, wrong = counts[True] + SMOOTHING * usual, counts[False] + SMOOTHING * (1 - usual)
    return math.log(right / wrong) - math.log(usual / (1 - usual))


def fit(resources: Resources) -> None:
    """A verdict counts only if the product still makes that very edit."""
    rows = [row for path in sorted(EDITS.glob("*.tsv.gz")) for row in read_packed(path)]
    verdicts = {
        tuple(row[name] for name in ("file", "sentence", "start", "sense", "wording")): row["verdict"] for row in rows
    }
    places = sorted({(row["file"], int(row["sentence"]), int(row["length"])) for row in rows})
    lines = [Line(file, offset, text_of(file)[offset : offset + length]) for file, offset, length in places]
    cases, counts = [], defaultdict[str, Counter[bool]](Counter)
    for line, change, sense in changes_in(lines, 0):
        start, wording = change.figure.sentence.starts[change.figure.first], wording_of(change, sense)
        if verdict := verdicts.get((line.file, str(line.offset), str(start), f"{key_of(sense):010x}", wording)):
            cases.append((inputs(change.figure, sense, change.choice, {}), record_key(sense, wording), verdict))
            counts[record_key(sense, wording)][verdict != "h"] += 1
    right = np.array([verdict != "h" for _, _, verdict in cases])
    usual, features = float(right.mean()), np.array([own for own, _, _ in cases], float)
    # Each case sees its wording's record without its own verdict.
    features[:, INPUTS.index("record")] = [
        _record(counts[key] - Counter([verdict != "h"]), usual) for _, key, verdict in cases
    ]
    model = LogisticRegression(C=1, fit_intercept=False, max_iter=1_000).fit(features, right)
    chances, useful = model.predict_proba(features)[:, 1], np.array([verdict == "u" for _, _, verdict in cases])
    print(f"{len(cases):,} of {len(rows):,} judged edits are still made")
    for least in (0, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95):
        kept = chances >= least
        harmful = 1 - right[kept].mean()
        print(f"from {least}: {kept.mean():.0%} of them, {harmful:.1%} harmful, {useful[kept].mean():.0%} useful")
    weights = dict(zip(INPUTS, model.coef_[0].round(3).tolist(), strict=True))
    records = {key: round(_record(own, usual), 2) for key, own in sorted(counts.items())}
    CONFIDENCE.write_text(json.dumps({"weights": weights, "records": records}, indent=0) + "\n", encoding="utf-8")
