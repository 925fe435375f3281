"""Read and write the lexicon's files."""

from collections.abc import Iterable

from metaphrase.model.figure import Sense
from metaphrase.resources import LEXICON, lexicon_rows

COLUMNS = Sense._fields[:-1]
POS_OF_KIND = {"noun": "NOUN", "verb": "VERB", "adjective": "ADJ", "adverb": "ADV"}
FILES = {
    "verb": "verbs",
    "noun": "nouns",
    "adjective": "adjectives",
    "adverb": "adverbs",
    "clause": "sayings",
    "phrasal": "phrasal-verbs",
}


def read_senses() -> list[Sense]:
    """A row may leave off its last, empty cells."""
    rows = (line.split("\t") for line in lexicon_rows().decode().splitlines() if line.strip())
    return [Sense(*(cell.strip() for cell in row), *[""] * (len(COLUMNS) - len(row))) for row in rows]


def write_senses(senses: Iterable[Sense]) -> None:
    """Each kind goes to its file, in alphabetical order. An entry's senses keep theirs."""
    ordered = sorted(senses, key=lambda sense: (sense.headword.lower(), sense.idiom))
    for kind, name in FILES.items():
        rows = [COLUMNS, *(sense[: len(COLUMNS)] for sense in ordered if sense.kind == kind)]
        (LEXICON / f"{name}.tsv").write_bytes("".join("\t".join(row) + "\n" for row in rows).encode())
