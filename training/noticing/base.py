"""The base network, which knows MIPVU metaphors, syntax and substitutes, and its answers, which the student keeps."""

import pickle
import subprocess
from functools import cache
from typing import Any

import numpy as np

from metaphrase.model.folder import HEAD, MANIFEST, NETWORK, SHIPPED, TOKENIZER, Model
from metaphrase.model.network import Network, figurative_outputs, figurative_scores
from metaphrase.model.scoring import sigmoid
from metaphrase.text.segments import Segment
from metaphrase.text.tags import RELATIONS, TAGS
from training.data.paths import CACHE, ROOT
from training.examples import Example

FOLDER = CACHE / "base"
COMMIT = "78f6213"
"""The commit whose shipped network is the base, unless `training.ship --base` has written another."""
SENTENCES_AT_ONCE = 2_000


@cache
def base_model() -> Model:
    if not (FOLDER / MANIFEST).exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        for name in (NETWORK, TOKENIZER, HEAD, MANIFEST):
            shown = ["git", "show", f"{COMMIT}:{(SHIPPED / name).relative_to(ROOT).as_posix()}"]
            (FOLDER / name).write_bytes(subprocess.run(shown, cwd=ROOT, check=True, capture_output=True).stdout)
    return Model.open(FOLDER)


def with_answers(examples: list[Example]) -> list[Example]:
    """The examples with the base network's answers as further labels. Answers are cached, so a second run resumes."""
    path, answers = FOLDER / f"{base_model().hashes[NETWORK][:12]}.answers", {}
    with path.open("a+b") as file:
        file.seek(0)
        while file.peek(1):
            answers.update(pickle.load(file))
        new = {_key(example): example for example in examples if _key(example) not in answers}
        keys, network, head = list(new), Network(base_model()), base_model().head()
        for start in range(0, len(keys), SENTENCES_AT_ONCE):
            part = keys[start : start + SENTENCES_AT_ONCE]
            read = network.run([Segment(new[key]["words"], new[key]["starts"]) for key in part])
            ends = np.cumsum([len(new[key]["words"]) for key in part])[:-1]
            parts = zip(*(np.split(values, ends) for values in read.values()), strict=True)
            found = {
                key: _answers(dict(zip(read, own, strict=True)), head) for key, own in zip(part, parts, strict=True)
            }
            answers.update(found)
            pickle.dump(found, file)
    return [answers[_key(example)] | example for example in examples]


def _key(example: Example) -> str:
    return " ".join(example["words"])


def _answers(arrays: dict[str, np.ndarray], head: np.ndarray) -> dict[str, Any]:
    scores, novelty = figurative_scores(figurative_outputs(arrays["features"], head))
    return {
        "tags": [TAGS[tag] for tag in arrays["tags"].tolist()],
        "heads": arrays["heads"].tolist(),
        "relations": [RELATIONS[relation] for relation in arrays["relations"].tolist()],
        "teacher_metaphor": scores,
        "teacher_novelty": novelty,
        "usage": sigmoid(arrays["usage"]),
        "substitute": arrays["substitute"].astype(np.float16),
    }
