"""Label the examples with the Penn tags and dependency arcs of a trained spaCy pipeline."""

from functools import partial

import click
import spacy
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc

from training import examples
from training.examples import Example
from training.precision import autocast


def parse(nlp: Language, shard: list[Example]) -> list[Example]:
    order = sorted(range(len(shard)), key=lambda index: len(shard[index]["words"]))
    docs = (
        Doc(
            nlp.vocab,
            shard[index]["words"],
            examples.spaces_after(shard[index]),
            sent_starts=[at == 0 for at in range(len(shard[index]["words"]))],
        )
        for index in order
    )
    parsed = {
        index: {
            "tags": [token.tag_ for token in doc],
            "heads": [-1 if token.head.i == token.i else token.head.i for token in doc],
            "relations": [token.dep_ for token in doc],
        }
        for index, doc in zip(order, nlp.pipe(docs, batch_size=32), strict=True)
    }
    return [parsed[index] for index in range(len(shard))]


@click.command(help=__doc__)
@click.option("--pipeline", default="en_core_web_trf", help="Name or folder of the spaCy pipeline.")
@click.argument("shards", nargs=-1)
def main(pipeline: str, shards: tuple[str, ...]) -> None:
    examples.build()
    nlp = spacy.load(pipeline, exclude=["ner", "lemmatizer", "attribute_ruler"])
    models = [pipe.model for _, pipe in nlp.pipeline if isinstance(pipe, TrainablePipe)]
    for module in (layer.shims[0]._model for model in models for layer in model.walk() if layer.shims):
        # spaCy switches autocast off around its PyTorch model on a CPU.
        module.forward = autocast()(module.forward)
    examples.label("syntax", shards or ["vua-train", "unseen", "text-*"], partial(parse, nlp))


if __name__ == "__main__":
    main()
