"""What the measurements share: their options, their rows and their Markdown tables."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import click

from metaphrase.text.segments import segment
from training.data.paths import read_rows

T = TypeVar("T")
Row = dict[str, Any]
Span = tuple[int, int]

split_option = click.option(
    "--split", type=click.Choice(["dev", "test"]), default="dev", show_default=True, help="Score test once a model."
)
limit_option = click.option(
    "--limit", type=click.IntRange(1), help="Use a seeded sample of this many rows of each set."
)


def limited(items: Sequence[T], limit: int | None) -> list[T]:
    """A seeded sample in the original order. A smaller sample is part of every larger one."""
    order = list(range(len(items)))
    random.Random(0).shuffle(order)
    return [items[index] for index in sorted(order[:limit])]


def evaluation_only(name: str, split: str) -> list[Row]:
    """A set that nothing is trained or tuned on is scored whole; "dev" is a tenth of it, to try a script on."""
    rows = read_rows(name)
    return rows if split == "test" else [row for row in rows[::10] if row.get("split") != "test"]


def sentences_of(texts: Iterable[str]) -> Iterator[str]:
    return (text[part.starts[0] : part.starts[-1] + len(part.words[-1])] for text in texts for part in segment(text))


def overlaps(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = (f"| {' | '.join(map(str, cells))} |" for cells in (header, ["---"] * len(header), *rows))
    print(f"### {title}", "", *lines, "", sep="\n", flush=True)
