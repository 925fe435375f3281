"""The sentences that teach the student, with a label for each word."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from metaphrase.lexicon.meanings import meaning_words
from metaphrase.model.labels import label_numbers
from metaphrase.model.scoring import sigmoid
from metaphrase.text.words import tokenize
from training.batches import NO_LABEL, WORDS_OF_A_MEANING
from training.data.corpus import text_of
from training.data.figures import Mark, read_packed
from training.data.paths import LABELS
from training.examples import Example
from training.noticing.base import with_answers

NETWORK_WEIGHT, RATING_WEIGHT, SUREST_LOGIT = 0.5, 0.4, 2.5


def vocabulary(marks: Iterable[Mark]) -> list[str]:
    """The words that the meaning vector learns to predict. The first stands for none."""
    counts = Counter(word for mark in marks for word in meaning_words(mark.wording))
    return ["", *sorted(word for word, count in counts.items() if count > 1)]


def marked(text: str, marks: Sequence[Mark], numbers: dict[str, int], noticed: float = 1, others: float = 0) -> Example:
    """`noticed` and `others` label the marked words and the rest. NaN is no label, and so is a label of "?"."""
    words, starts = tokenize(text)
    example: Example = {"words": words, "starts": starts, "noticed": np.full(len(words), others, np.float32)}
    example |= {key: np.full(len(words), NO_LABEL) for key in ("frames", "targets", "topics", "sentence_topic")}
    example["share"] = np.zeros(len(words), np.float32)
    example["meaning_words"] = np.zeros((len(words), WORDS_OF_A_MEANING), np.int16)
    for mark in marks:
        own = [at for at, start in enumerate(starts) if start < mark.end and mark.start < start + len(words[at])]
        example["noticed"][own], example["share"][own] = noticed, max(len(own), 1) ** -0.7
        for key, label in (("frames", mark.frame), ("targets", mark.target), ("topics", mark.topic)):
            example[key][own] = label_numbers(key).get(label, NO_LABEL)
        example["sentence_topic"][:] = label_numbers("topics").get(mark.topic, NO_LABEL)
        known = [numbers[word] for word in meaning_words(mark.wording) if word in numbers][:WORDS_OF_A_MEANING]
        example["meaning_words"][own, : len(known)] = known
    return example


def rated(written: Iterable[str]) -> Iterator[Example]:
    """Sentences in which a language model rated, from 0 to 9, the words that the base network was unsure of by MIPVU.

    A rating alone is about as accurate as the network, and the two together are several points better than either.
    `written` holds the lexicon's examples, which the ratings name by their hash.
    """
    texts = {f"example/{hashlib.sha256(text.encode()).hexdigest()[:10]}": text for text in written}
    rows = [
        row for row in read_packed(LABELS / "ratings.tsv.gz") if row["file"] in texts or "example" not in row["file"]
    ]
    spans = (slice(int(row["sentence"]), int(row["sentence"]) + int(row["length"])) for row in rows)
    cut = ((texts.get(row["file"]) or text_of(row["file"]))[span] for row, span in zip(rows, spans, strict=True))
    examples = with_answers([dict(zip(("words", "starts"), tokenize(text), strict=True)) for text in cut])
    for row, example in zip(rows, examples, strict=True):
        ratings = {int(start): int(rating) for start, rating in (pair.split("=") for pair in row["ratings"].split())}
        given = np.array([ratings.get(start, np.nan) for start in example["starts"]])
        scores = example["teacher_metaphor"].clip(*sigmoid(np.array([-SUREST_LOGIT, SUREST_LOGIT])))
        both = sigmoid(NETWORK_WEIGHT * np.log(scores / (1 - scores)) + RATING_WEIGHT * (given - 4.5))
        yield example | {"rated": both, "teacher_metaphor": np.where(np.isnan(both), example["teacher_metaphor"], both)}
