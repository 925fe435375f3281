"""The frames, targets and topics, in the order of the network's outputs."""

from functools import cache

from metaphrase.files.shipped import DATA, read_tsv


@cache
def domain_table(name: str) -> dict[str, dict[str, str]]:
    """The rows of "frames", "sources", "targets" or "topics", by their first cell."""
    return {next(iter(row.values())): row for row in read_tsv(DATA / "domains" / f"{name}.tsv")}


@cache
def labels_of(name: str) -> list[str]:
    """The labels of one output. The last frame and the last topic are empty, for a figure that has none."""
    return [*domain_table(name), *[""] * (name != "targets")]


@cache
def label_numbers(name: str) -> dict[str, int]:
    return {label: number for number, label in enumerate(labels_of(name))}
