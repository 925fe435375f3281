"""Export the trained student into the package, calibrated on VUA documents that no network has seen."""

import random

import click
import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from metaphrase.model.folder import SHIPPED, Model, packed_lines, seal
from metaphrase.model.network import Network
from metaphrase.model.scoring import best_threshold, score, sigmoid
from metaphrase.resources import FITTED
from metaphrase.text.segments import Segment
from metaphrase.text.words import tokenize
from training import examples
from training.data.figures import training_sentences
from training.data.paths import CACHE
from training.export import export
from training.label_substitutes import open_vocabulary
from training.network.tagger import Config, Tagger
from training.noticing.base import FOLDER as BASE

DETAILS = {
    "name": "metaphrase-small",
    "data": [
        "VU Amsterdam Metaphor Corpus (Steen et al. 2010)",
        "VUA novelty scores (Do Dinh et al. 2018)",
        "MAGPIE (Haagsma et al. 2020)",
        "Open ANC, OneStopEnglish, Wikinews, State of the Union, ELTeC, Topical-Chat and Wikipedia, model-labelled",
        "BBC news, GoEmotions, MedQuAD, TweetEval, GUM, reviews, editorials and Python's manual, model-labelled",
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
    logits = arrays["features"] @ head[0, :-1] + head[0, -1]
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


def typical_sentences() -> list[examples.Example]:
    """They show the quantizer the range of each layer's inputs."""
    texts = [sentence.text for sentence in random.Random(0).sample(training_sentences(), 1_000)]
    return [dict(zip(("words", "starts"), tokenize(text), strict=True)) for text in texts]


@click.command(help=__doc__)
@click.option("--name", default="noticing", help="The weights in the cache.")
@click.option("--base", is_flag=True, help="They are a new base network, from `training.student`.")
def main(name: str, base: bool) -> None:
    saved, substitutes = torch.load(CACHE / f"{name}.pt"), FITTED / "substitutes.npz"
    folder = BASE if base else SHIPPED
    model = calibrate(export(load_student(name), folder, typical_sentences(), threshold=0.5, **DETAILS))
    if base:
        model.save_fitted(substitutes, **substitute_arrays(saved["substitutes"].numpy()))
        return
    # The student keeps the base network's substitute vectors, and so their table.
    with np.load(substitutes) as table:
        kept = {key: table[key] for key in table if key != "network"}
    model.save_fitted(substitutes, **kept)
    vectors = saved["meanings"].numpy().astype(np.float16)
    model.save_fitted(FITTED / "meanings.npz", words=packed_lines(saved["words"]), vectors=vectors)
    print("Now compile the lexicon and refit the small heads: python -m training.heads")


if __name__ == "__main__":
    main()
