"""A language model's metaphor ratings for the words that the shipped network is unsure of. Run this for rows to rate.

A rating alone is about as accurate as the network; the two together are several points better than either.
"""

import hashlib
import pickle
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import click
import numpy as np

from metaphrase.files.shipped import read_tsv
from metaphrase.model.folder import Model
from metaphrase.model.reader import Reader, Unread
from metaphrase.model.scoring import sigmoid
from metaphrase.senses import read_senses
from metaphrase.text.segments import Segment
from metaphrase.text.tags import CONTENT_POS
from metaphrase.text.words import tokenize
from training import examples
from training.examples import Example
from training.paths import CACHE, LABELS

RATINGS = LABELS / "metaphors.tsv"
WRITTEN = LABELS / "sentences.txt"
UNSURE, LOWEST_OF_TABLE_WORD = (0.06, 0.9), 0.03
NETWORK_WEIGHT, RATING_WEIGHT, SUREST_LOGIT = 0.5, 0.4, 2.5
WRITTEN_BONUS = 1.0
"""For the logit of a word that was written as a metaphor and then rated as one."""


def key_of(example: Example) -> str:
    return hashlib.sha256(" ".join(example["words"]).encode()).hexdigest()[:10]


def written() -> Iterator[Example]:
    """The sense table's examples, and the model-written sentences."""
    for line in [*(sense.example for sense in read_senses()), *WRITTEN.read_text(encoding="utf-8").splitlines()]:
        starred = [number % 2 == 1 for number, part in enumerate(line.split("*")) for _ in part]
        words, starts = tokenize(line.replace("*", ""))
        yield {"words": words, "starts": starts, "starred": [starred[start] for start in starts]}


def read(shard: str) -> list[Example]:
    """A shard's examples, or the "written" ones, labelled with what the shipped network makes of them."""
    found = list(written()) if shard == "written" else examples.load(shard)
    path = CACHE / "readings" / f"{Model.open().id}-{shard}-{len(found)}.pickle"
    if not path.exists():
        sentences = Reader().read([Unread("", Segment(each["words"], each["starts"]), ()) for each in found])
        labels = [
            {
                **{name: getattr(sentence, name) for name in ("tags", "heads", "relations", "lemmas", "pos")},
                "teacher_metaphor": sentence.scores,
                "teacher_novelty": sentence.novelty.tolist(),
                "usage": sigmoid(sentence.usage).tolist(),
                "substitute": list(sentence.substitute.astype(np.float16)),
            }
            for sentence in sentences
        ]
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(pickle.dumps(labels))
    return [each | own for each, own in zip(found, pickle.loads(path.read_bytes()), strict=True)]


def pool(pattern: str = "") -> list[Example]:
    shards = examples.shards(pattern) or [pattern] if pattern else ["written", *examples.shards("text-*")]
    with ThreadPoolExecutor(2) as threads:
        return list({key_of(each): each for part in threads.map(read, shards) for each in part}.values())


def rated() -> list[Example]:
    """The rated examples. At a rated word, `rated` and `teacher_metaphor` hold the rating and the score combined."""
    ratings = {row["sentence"]: row["ratings"] for row in read_tsv(RATINGS)}
    found = [example for example in pool() if key_of(example) in ratings]
    for example in found:
        scores, example["rated"] = example["teacher_metaphor"], [None] * len(example["words"])
        for at, rating in (map(int, pair.split("=")) for pair in ratings[key_of(example)].split()):
            score = np.clip(scores[at], *sigmoid(np.array([-SUREST_LOGIT, SUREST_LOGIT])))
            logit = NETWORK_WEIGHT * np.log(score / (1 - score)) + RATING_WEIGHT * (rating - 4.5)
            is_meant = rating >= 7 and "starred" in example and example["starred"][at]
            scores[at] = example["rated"][at] = float(sigmoid(logit + WRITTEN_BONUS * is_meant))
    return found


@click.command(help=__doc__)
@click.option("--sentences", default=24_000, help="Of the corpus: those densest in uncertain words.")
@click.option("--shards", default="", help='A glob pattern, or "written".')
def main(sentences: int, shards: str) -> None:
    known, rows = {(sense.lemma, sense.pos) for sense in read_senses()}, []
    for example in pool(shards):
        words, scores = example["words"], example["teacher_metaphor"]
        starred = example.get("starred", [False] * len(words))
        asked = [
            at
            for at, word in enumerate(zip(example["lemmas"], example["pos"], strict=True))
            if starred[at]
            or (
                word[1] in CONTENT_POS
                and words[at].isalpha()
                and (LOWEST_OF_TABLE_WORD if word in known else UNSURE[0]) < scores[at] < UNSURE[1]
            )
        ]
        doubt = sum((scores[at] * (1 - scores[at])) ** 0.5 for at in asked) / (len(words) + 4)
        shown = " ".join(f"[{word}]" if at in asked else word for at, word in enumerate(words))
        if asked and "[" not in words:
            rows.append((doubt, key_of(example), " ".join(map(str, asked)), shown))
    chosen = sorted(rows, reverse=True)[:sentences]
    random.Random(0).shuffle(chosen)
    print("sentence\twords\tshown", *("\t".join(row[1:]) for row in chosen), sep="\n")


if __name__ == "__main__":
    main()
