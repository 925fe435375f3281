"""The lexicon's examples as labelled sentences."""

from collections.abc import Iterator

from metaphrase.lexicon.compiler import example_uses
from metaphrase.model.reader import Reader
from training.data.figures import Mark
from training.lexicon.rows import read_senses

UNKNOWN = "?"
NOTICED = {"": 0.85, "yes": 0.05}
"""By the column `worn`. A sense is not noticed, or missed, in every use."""


def written_examples() -> Iterator[tuple[str, list[Mark], float]]:
    """Each sentence, the place of its entry, and how far a reader notices that. The other words have no label."""
    senses, reader = read_senses(), Reader()
    for column in ("example", "plain_example"):
        for uses in example_uses(senses, range(len(senses)), column, reader.sentences):
            for row, (sentence, place, *_) in uses:
                sense, span = senses[row], (sentence.starts[place.first], sentence.ends[place.last])
                if column == "example":
                    labels = (f"{sense.literal} {sense.meaning}", sense.frame or UNKNOWN, sense.target or UNKNOWN)
                    yield sentence.text, [Mark(*span, sense.headword, *labels, UNKNOWN)], NOTICED[sense.worn]
                else:
                    yield sentence.text, [Mark(*span, sense.headword, "", UNKNOWN, UNKNOWN, UNKNOWN)], 0
