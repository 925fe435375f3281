"""The pretrained models that training starts from, each at a pinned revision of the Hugging Face hub."""

from typing import Any

REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59",
    "distilbert/distilroberta-base": "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    "sentence-transformers/all-MiniLM-L12-v2": "a50ef00143b4d5391434df20ae11632588ac25be",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


def pinned(kind: Any, name: str, **settings: Any) -> Any:
    """A model or tokenizer of one of the `Auto` classes. A folder, or a model that is not listed, loads as it is."""
    return kind.from_pretrained(name, revision=REVISIONS.get(name), **settings)
