"""The labelled matches of the lexicon: what each label says of a candidate's options."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from metaphrase.files.shipped import read_tsv
from metaphrase.lexicon.candidates import Candidate, candidates_of
from metaphrase.lexicon.entries import Lexicon
from metaphrase.lexicon.evidence import LITERAL
from metaphrase.model.reader import Reader, Unread, split, whole
from metaphrase.model.sentence import Sentence
from training import examples
from training.data import corpus
from training.data.figures import NO_SENSE, Mark, Marked, sense_labels
from training.data.paths import LABELS, read_rows
from training.lexicon.update import key_of

SENTENCES_AT_ONCE = 1_000

T = TypeVar("T")


class Use(NamedTuple):
    candidate: Candidate
    noticed: bool | None = None
    """Whether the place is marked as a figure. None where the label does not say, here and below."""
    idiomatic: bool | None = None
    """Whether it has one of its entries' senses."""
    row: int | None = None


class Usage(NamedTuple):
    """A phrase that is labelled as idiomatic or literal."""

    unread: Unread
    offsets: set[int]
    """The characters that the labelled words start at."""
    idiom: str | None
    """The entry's name, if the label is for one entry only."""
    is_idiomatic: bool
    is_learnt: bool
    """Whether the base network trained on it, and so is too sure of it."""


def _read_ahead(
    reader: Reader, items: Iterable[T], unread: Callable[[T], Unread]
) -> Iterator[list[tuple[T, Sentence]]]:
    """The items in batches, each with its sentence. The network reads the next batch while the caller works."""
    items = iter(items)
    with ThreadPoolExecutor(2) as pool:
        pending: deque[tuple[list[T], Future[list[Sentence]]]] = deque()
        while (part := list(islice(items, SENTENCES_AT_ONCE))) or pending:
            if part:
                pending.append((part, pool.submit(reader.read, list(map(unread, part)))))
            if len(pending) > 2 or not part:
                part, read = pending.popleft()
                yield list(zip(part, read.result(), strict=True))


def marked_uses(reader: Reader, lexicon: Lexicon, sentences: Iterable[Marked]) -> Iterator[list[Use]]:
    """In batches that were read together."""
    rows: dict[int | None, int] = {key_of(lexicon.sense(row)): row for row in range(len(lexicon))}
    rows[NO_SENSE] = LITERAL
    labels = sense_labels()
    for part in _read_ahead(reader, sentences, lambda each: whole(each.text)):
        uses: list[Use] = []
        for marked, sentence in part:
            keys = (NO_SENSE if mark.form == "~" else labels.get(marked.key(mark)) for mark in marked.marks)
            marks = [(_tokens(sentence, mark), rows.get(key)) for mark, key in zip(marked.marks, keys, strict=True)]
            likely = {index for index, score in enumerate(sentence.scores) if score >= reader.shipped.threshold}
            found = list(candidates_of(lexicon, sentence, likely.union(*(tokens for tokens, _ in marks))))
            uses += filter(None, (_use(candidate, marks, found) for candidate in found))
        yield uses


def _tokens(sentence: Sentence, mark: Mark) -> set[int]:
    spans = zip(sentence.starts, sentence.ends, strict=True)
    return {index for index, (start, end) in enumerate(spans) if start < mark.end and mark.start < end}


def _has_row(candidate: Candidate, row: int | None) -> bool:
    return any(row in entry.rows for entry in candidate.entries)


def _use(candidate: Candidate, marks: list[tuple[set[int], int | None]], every: list[Candidate]) -> Use | None:
    content = set(candidate.place.content)
    for tokens, row in marks:
        if tokens & content:
            if _has_row(candidate, row):
                return Use(candidate, True, True, row)
            own = [each for each in every if _has_row(each, row) and tokens.intersection(each.place.content)]
            if own and not set(own[0].place.firm) < set(candidate.place.firm):
                return None  # a part of the marked figure, which the longer match takes
            if own:  # a longer match, where the labeller saw only the shorter figure
                return Use(candidate, idiomatic=False) if len(content) > len(own[0].place.content) else None
            if not content <= tokens:
                return None
            return Use(candidate, True, False if row == LITERAL and candidate.is_word else None)
    return Use(candidate, False)


def usage_labels() -> Iterator[Usage]:
    """MAGPIE's training and dev rows, and the model-labelled matches in the corpus."""
    learnt = {example["id"] for example in examples.magpie_examples()}
    rows = [row for row in read_rows("idioms/magpie") if row["split"] != "test" and row["keywords"]]
    random.Random(0).shuffle(rows)
    for row in rows:
        text, offsets = " ".join(row["tokens"]), keyword_offsets(row)
        yield Usage(_sentence_at(text, min(offsets)), offsets, None, row["label"] == "idiomatic", row["id"] in learnt)
    for name, own in groupby(read_tsv(LABELS / "idiom-usage.tsv"), key=lambda row: row["file"]):
        paragraphs = corpus.paragraphs(name)
        for row in own:
            unread = _sentence_at(paragraphs[int(row["paragraph"])], int(row["offset"]))
            yield Usage(unread, {int(row["offset"])}, row["idiom"], row["idiomatic"] == "1", False)


def keyword_offsets(row: dict) -> set[int]:
    """The characters of a MAGPIE row's keywords, in its tokens joined with spaces."""
    offsets: set[int] = set()
    start = 0
    for at, token in enumerate(row["tokens"]):
        offsets.update(range(start, start + len(token)) if at in row["keywords"] else ())
        start += len(token) + 1
    return offsets


def _sentence_at(text: str, offset: int) -> Unread:
    found = split(text)[1]
    return ([unread for unread in found if unread.segment.starts[0] <= offset] or found)[-1]


def usage_uses(reader: Reader, lexicon: Lexicon, labels: Iterable[Usage]) -> Iterator[list[Use]]:
    for part in _read_ahead(reader, labels, lambda label: label.unread):
        uses = []
        for label, sentence in part:
            meant = (each for each in candidates_of(lexicon, sentence) if _is_meant(lexicon, each, label))
            uses += [Use(candidate, idiomatic=label.is_idiomatic) for candidate in islice(meant, 1)]
        yield uses


def _is_meant(lexicon: Lexicon, candidate: Candidate, label: Usage) -> bool:
    sentence, place, entries = candidate[:3]
    content = [sentence.starts[index] in label.offsets for index in place.content]
    if label.idiom is not None:
        return content[0] and any(lexicon.sense(entry.rows.start).headword == label.idiom for entry in entries)
    return all(content) and len(place.pattern.elements) > 1 and place.pattern.kind != "phrasal"
