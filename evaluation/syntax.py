"""Tags and arcs from raw text. A reference token with no token of ours at its start counts as an error."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click
import numpy as np

from evaluation.common import limited, percent, print_table
from metaphrase.analyzer import Analyzer
from metaphrase.text.segments import segment_tokens
from training import examples
from training.data.paths import DATA


class Token(NamedTuple):
    tag: str = ""
    pos: str = ""
    head: int | None = None
    """Where the head word starts, or -1 for a root."""
    relation: str = ""


def _read(analyzer: Analyzer, texts: Sequence[str]) -> Iterator[dict[int, Token]]:
    """Each text's tokens, by where they start."""
    for sentences in analyzer.reader.sentences(texts):
        yield {
            start: Token(tag, pos, found.starts[head] if head >= 0 else -1, relation)
            for found in sentences
            for start, tag, pos, head, relation in zip(
                found.starts, found.tags, found.pos, found.heads, found.relations, strict=True
            )
        }


def _treebank(split: str) -> Iterator[tuple[str, dict[int, Token]]]:
    for block in (DATA / "syntax" / f"en_ewt-ud-{split}.conllu").read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        [text] = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
        tokens, end = {}, 0
        for _, form, _, pos, tag, *_ in (line.split("\t") for line in lines if line.partition("\t")[0].isdigit()):
            start = max(end, text.find(form, end))  # a contraction need not spell its parts
            tokens[start], end = Token(tag, pos), start + len(form)
        yield text, tokens


def treebank_accuracy(analyzer: Analyzer, split: str, limit: int | None) -> None:
    texts, references = zip(*limited(list(_treebank(split)), limit), strict=True)
    right = [
        (start in ours, ours.get(start, Token()).tag == gold.tag, ours.get(start, Token()).pos == gold.pos)
        for ours, reference in zip(_read(analyzer, texts), references, strict=True)
        for start, gold in reference.items()
    ]
    header = ("Tokens", "Found", "Penn tags", "Universal tags")
    print_table(f"UD English EWT {split}", header, [[f"{len(right):,}", *map(percent, np.mean(right, 0))]])


def spacy_agreement(analyzer: Analyzer, limit: int | None) -> None:
    unseen = limited(examples.load("unseen"), limit)
    if not unseen or "tags" not in unseen[0]:
        raise click.ClickException("spaCy's labels are missing; run `python -m training.label_syntax unseen`")
    spelled = [segment_tokens(example["words"], examples.spaces_after(example)) for example in unseen]
    same = []
    for example, (_, parts), ours in zip(unseen, spelled, _read(analyzer, [text for text, _ in spelled]), strict=True):
        starts = [*(start for part in parts for start in part.starts), -1]
        for start, tag, head, relation in zip(
            starts, example["tags"], example["heads"], example["relations"], strict=False
        ):
            token = ours.get(start, Token())
            attached = token.head == starts[head]
            same.append((token.tag == tag, attached, attached and token.relation == relation))
    header = ("Tokens", "Penn tags", "Arcs", "Labelled arcs")
    print_table("Agreement with spaCy on held-out text", header, [[f"{len(same):,}", *map(percent, np.mean(same, 0))]])
