"""Export the trained student into the package, calibrated on VUA documents that no network has seen."""

import click
import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from metaphrase.model.folder import SHIPPED, Model, packed_lines, seal
from metaphrase.model.network import Network
from metaphrase.model.scoring import best_threshold, score, sigmoid
from metaphrase.paraphrase.lexicon import VECTORS
from metaphrase.text.segments import Segment
from training import examples
from training.export import export
from training.label_substitutes import open_vocabulary
from training.network.tagger import Config, Tagger
from training.paths import CACHE

DETAILS = {
    "name": "metaphrase-small",
    "data": [
        "VU Amsterdam Metaphor Corpus (Steen et al. 2010)",
        "VUA novelty scores (Do Dinh et al. 2018)",
        "MAGPIE (Haagsma et al. 2020)",
        "Open ANC, OneStopEnglish, Wikinews, State of the Union, ELTeC, Topical-Chat and Wikipedia, model-labelled",
        "Model-written sentences, model-labelled",
    ],
    "licences": {
        "sentence-transformers/all-MiniLM": "Apache-2.0",
        "VU Amsterdam Metaphor Corpus": "stated both as CC BY-SA 3.0 and as non-commercial use under the BNC licence",
        "VUA novelty scores": "CC BY 4.0",
        "MAGPIE": "CC BY 4.0; holds BNC sentences",
        "other text": "see NOTICE",
    },
}


def load_student(name: str = "student") -> Tagger:
    saved = torch.load(CACHE / f"{name}.pt")
    tagger = Tagger(Config(**saved["config"]))
    tagger.load_state_dict(saved["tagger"])
    return tagger


def calibrate(model: Model) -> Model:
    """Fold Platt scaling into the metaphor head, and choose the threshold."""
    network, held_out = Network(model), examples.load("vua-held-out")
    arrays = network.run([Segment(example["words"], example["starts"]) for example in held_out])
    gold = np.concatenate([example["gold"] for example in held_out])
    head = model.head()
    logits = np.concatenate([part["features"] for part in arrays]) @ head[0, :-1] + head[0, -1]
    platt = LogisticRegression(C=100).fit(logits[:, None], gold)
    slope, shift = platt.coef_.item(), platt.intercept_.item()
    head[0] *= slope
    head[0, -1] += shift
    probabilities = sigmoid(slope * logits + shift)
    threshold = best_threshold(gold, probabilities)
    print(f"slope {slope:.2f}, shift {shift:.2f}, threshold {threshold}: {score(gold, probabilities >= threshold)}")
    return seal(model.folder, head, **model.manifest | {"threshold": threshold})


def substitute_arrays(table: np.ndarray) -> dict[str, np.ndarray]:
    scales = np.abs(table[:, :-1]).max(1) / 127
    codes = np.round(table[:, :-1] / scales[:, None]).astype(np.int8)
    return {"lemmas": packed_lines(open_vocabulary()), "codes": codes, "scales": scales, "biases": table[:, -1]}


@click.command(help=__doc__)
@click.option("--name", default="student", help="The weights in the cache.")
def main(name: str) -> None:
    table = torch.load(CACHE / f"{name}.pt").get("substitutes")
    # A refined student keeps its substitute vectors, and so their table.
    arrays = Model.open().fitted(VECTORS) if table is None else substitute_arrays(table.numpy())
    model = calibrate(export(load_student(name), SHIPPED, examples.load("text-000")[:800], threshold=0.5, **DETAILS))
    model.save_fitted(VECTORS, **arrays)
    print(f"Wrote {model.id}. Now refit the small heads: python -m training.heads")


if __name__ == "__main__":
    main()
