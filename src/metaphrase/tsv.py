"""The tab-separated files that the lexicons are kept in."""

import csv
from collections.abc import Iterator
from pathlib import Path


def read_tsv(*paths: Path) -> Iterator[dict[str, str]]:
    """The rows of shipped files, by the names in each one's header."""
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
