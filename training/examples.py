"""The sentences that the networks train on, in shards, and the label files that lie beside each shard."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from metaphrase.text.segments import Segment
from metaphrase.text.words import tokenize
from training.data import corpus
from training.data.paths import CACHE, read_rows

Example = dict[str, Any]
"""`words` and `starts`, and one list for each kind of label that the sentence has."""

FOLDER = CACHE / "examples"
SHARD_SENTENCES = 2_000
CORPUS_TOKENS = {
    "nonfiction-oanc": 270_000,
    "news-onestop": 150_000,
    "news-wikinews": 110_000,
    "speech-sotu": 140_000,
    "fiction-eltec": 170_000,
    "conversation-topicalchat": 100_000,
    "wikipedia-0": 60_000,
}
MAGPIE_ROWS_PER_LABEL = 7_000
# VUA's dev files share documents with its training file, so thresholds come from whole documents left out of both.
HELD_OUT_DOCUMENTS_PER_GENRE = {"news": 6, "academic": 1, "fiction": 1, "conversation": 1}
LONGEST_HELD_OUT = 3_000


def retokenize(tokens: Sequence[str]) -> tuple[Segment, list[int]]:
    """A data set's tokens as the product would cut them, and the data set's token that each word lies in."""
    words, starts = tokenize(" ".join(tokens))
    ends = list(accumulate(len(token) + 1 for token in tokens))
    return Segment(words, starts), [sum(end <= start for end in ends) for start in starts]


def document_of(row: dict[str, Any]) -> str:
    return row["id"].rpartition("_")[0]


def held_out_documents() -> set[str]:
    rows = read_rows("vua/open_class_train")
    sizes = Counter(document_of(row) for row in rows for _ in row["tokens"])
    genres = {document_of(row): row["genre"] for row in rows if sizes[document_of(row)] <= LONGEST_HELD_OUT}
    return {
        document
        for genre, count in HELD_OUT_DOCUMENTS_PER_GENRE.items()
        for document in random.Random(0).sample(sorted(name for name in genres if genres[name] == genre), count)
    }


def vua_rows(part: str) -> list[dict[str, Any]]:
    """VUA's "train" rows, its "dev" rows from the same documents, or both files' rows from "held-out" documents."""
    held_out = held_out_documents()
    files = ("train", "dev") if part == "held-out" else (part,)
    rows = [row for file in files for row in read_rows(f"vua/open_class_{file}")]
    return [row for row in rows if (document_of(row) in held_out) == (part == "held-out")]


def _example(sentence: Segment, **labels: Any) -> Example:
    return {"words": sentence.words, "starts": sentence.starts, **labels}


def _vua(part: str) -> Iterator[Example]:
    novelty = {row["id"]: row["novelty"] for row in read_rows("vua/novelty") if row["split"] != "test"}
    for row in vua_rows(part):
        sentence, sources = retokenize(row["tokens"])
        if not sentence.words:
            continue
        labels = {
            "gold": [
                row["labels"][at] * any(map(str.isalnum, word))
                for word, at in zip(sentence.words, sources, strict=True)
            ]
        }
        if len(scores := novelty.get(row["id"], ())) == len(row["tokens"]):
            labels["novelty"] = [scores[at] for at in sources]
        yield _example(sentence, **labels)


def magpie_examples() -> Iterator[Example]:
    rows = [row for row in read_rows("idioms/magpie") if row["split"] == "train" and len(row["tokens"]) <= 48]
    random.Random(0).shuffle(rows)
    for usage, label in enumerate(("literal", "idiomatic")):
        for row in [row for row in rows if row["label"] == label][:MAGPIE_ROWS_PER_LABEL]:
            sentence, sources = retokenize(row["tokens"])
            marks = [
                usage if at in row["keywords"] and word.isalpha() else None
                for word, at in zip(sentence.words, sources, strict=True)
            ]
            yield _example(sentence, usage=marks, id=row["id"])


def build_vua() -> None:
    """Write VUA's shards, unless they are there."""
    if not shards("vua-*"):
        _write_shards({f"vua-{part}": list(_vua(part)) for part in ("train", "dev", "held-out")})


def build() -> None:
    """Write all the shards, unless they are there."""
    build_vua()
    if shards("text-*"):
        return
    text = [_example(found) for name, tokens in CORPUS_TOKENS.items() for found in corpus.sample(name, tokens)]
    text += magpie_examples()
    random.Random(0).shuffle(text)
    unseen = [_example(found) for name in CORPUS_TOKENS for found in corpus.sample(name, 3_000, held_out=True)]
    parts = {"unseen": unseen}
    for number, start in enumerate(range(0, len(text), SHARD_SENTENCES)):
        parts[f"text-{number:03}"] = text[start : start + SHARD_SENTENCES]
    _write_shards(parts)


def _write_shards(parts: dict[str, list[Example]]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, examples in parts.items():
        _write(FOLDER / f"{name}.words.json", examples)


def shards(pattern: str) -> list[str]:
    return sorted(path.name.partition(".")[0] for path in FOLDER.glob(f"{pattern}.words.json"))


def load(pattern: str) -> list[Example]:
    """The examples of the shards that match a glob pattern, with all the labels they have so far."""
    examples = []
    for shard in shards(pattern):
        layers = [json.loads(path.read_text()) for path in sorted(FOLDER.glob(f"{shard}.*.json"))]
        examples += [{key: part[key] for part in parts for key in part} for parts in zip(*layers, strict=True)]
    return examples


def label(kind: str, patterns: Sequence[str], labeller: Callable[[list[Example]], list[Example]]) -> None:
    """Give one kind of label to each shard that lacks it, so that a stopped job resumes where it was."""
    for shard in (shard for pattern in patterns for shard in shards(pattern)):
        if not (path := FOLDER / f"{shard}.{kind}.json").exists():
            _write(path, labeller(load(shard)))
            print(f"{kind}: {shard}", flush=True)


def _write(path: Path, examples: list[Example]) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(json.dumps(examples))
    partial.replace(path)


def spaces_after(example: Example) -> list[bool]:
    words, starts = example["words"], example["starts"]
    return [start + len(word) < after for word, start, after in zip(words, starts, starts[1:], strict=False)] + [False]
