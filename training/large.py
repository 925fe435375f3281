"""Build the large model's folder from the hub's RoBERTa-large and the committed adapter."""

import json
from pathlib import Path

import click

from metaphrase.model.folder import Model
from metaphrase.text.segments import segment
from training.data.paths import ROOT
from training.export import export
from training.teacher import ADAPTER, load_teacher

# Public-domain speeches show the quantizer each layer's range, so that the build needs no research data.
TYPICAL_TEXT = ROOT / "examples" / "speech.txt"


def build(folder: Path) -> Model:
    sentences = segment(TYPICAL_TEXT.read_text(encoding="utf-8"))
    typical = [{"words": sentence.words, "starts": sentence.starts} for sentence in sentences]
    details = json.loads(ADAPTER.with_suffix(".json").read_text(encoding="utf-8"))
    return export(load_teacher(), folder, typical, **details)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    print(f"Built {build(folder).id}. Use it with --model {folder}")


if __name__ == "__main__":
    main()
