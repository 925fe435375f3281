"""Idiom matching on EPIE, usage on MAGPIE, the step's share of the time, and samples for a judge."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from metaphrase.idioms import Idioms
from metaphrase.idioms.dictionary import headword, read_dictionary
from metaphrase.idioms.lexicon import FITTED, Lexicon
from metaphrase.idioms.matcher import Place
from metaphrase.idioms.pattern import FUNCTION_WORDS, roots, tokens_of
from sklearn.metrics import f1_score
from training.heads.idioms import keyword_offsets

import metaphrase
from evaluation.common import Row, split_option
from evaluation.judging import GENRES
from metaphrase.model.reader import Reader
from metaphrase.model.sentence import Sentence
from training.data import corpus
from training.data.paths import read_rows

RULES = {
    "R1 and R3, triples only": {"in_sequence": False},
    "R2 and R3, lemmas only": {"by_triples": False},
    "R1-R3": {},
}
NOT_WORDS = {"[", "]", "pron", "be", "is", "(", ")", "somebody", "a", "an", "the"}

Span = tuple[int, int]


@click.group(help=__doc__)
def main() -> None:
    pass


def rows_of(name: str, split: str) -> tuple[list[Row], list[str]]:
    rows = [row for row in read_rows(f"idioms/{name}") if row["split"] == split]
    return rows, [" ".join(row["tokens"]) for row in rows]


def token_spans(row: Row) -> list[Span]:
    return keyword_offsets(row | {"keywords": range(len(row["tokens"]))})


def gold_span(row: Row) -> Span:
    marked = [span for span, tag in zip(token_spans(row), row["tags"], strict=True) if tag != "O"]
    return (marked[0][0], marked[-1][1]) if marked else (0, 0)


def overlaps(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


def longest(lexicon: Lexicon, sentences: list[Sentence], **rules: bool) -> Iterator[tuple[Span, Place]]:
    """What rule R3 leaves of the matches, before any is judged literal."""
    for sentence in sentences:
        taken: set[int] = set()
        for _, place in sorted(lexicon.matches(sentence, **rules), key=lambda match: match[1].rank):
            if taken.isdisjoint(place.firm):
                taken.update(place.words)
                yield (sentence.starts[place.first], sentence.ends[place.last]), place


def is_same_idiom(place: Place, name: str) -> bool:
    """Whether an entry has the last content word of EPIE's headword, and one more of its words."""
    words = [word for word in tokens_of(name.lower()) if word not in NOT_WORDS]
    forms = frozenset().union(*place.pattern.forms.values())
    known = [word for word in words if roots(word) & forms]
    content = [word for word in words if word not in FUNCTION_WORDS] or words
    return content[-1] in known and len(known) >= min(2, len(words))


def bio(row: Row, spans: list[Span]) -> list[str]:
    tags = ["O"] * len(row["tokens"])
    for span in spans:
        inside = [at for at, token in enumerate(token_spans(row)) if overlaps(token, span)]
        for at in inside:
            tags[at] = "B-IDIOM" if at == inside[0] else "I-IDIOM"
    return tags


@main.command()
@split_option
def epie(split: str) -> None:
    """The paper's Tables 9 and 10, and what the whole product reports."""
    rows, texts = rows_of("epie_formal", split)
    analyzer = metaphrase.load(threads=1)
    lexicon = Lexicon.shipped(analyzer.reader.shipped.fitted(FITTED))
    read = analyzer.reader.sentences(texts)
    for name, rules in RULES.items():
        found = [list(longest(lexicon, sentences, **rules)) for sentences in read]
        paired = [
            any(overlaps(span, gold_span(row)) and is_same_idiom(place, row["idiom"]) for span, place in matches)
            for row, matches in zip(rows, found, strict=True)
        ]
        print(f"pairing accuracy, {name}: {100 * np.mean(paired):.1f}")
    gold = [tag for row in rows for tag in row["tags"]]
    # EPIE marks one idiom in a sentence, and no phrasal verb, so a further right match counts as an error.
    counted = {
        "matches that touch the marked idiom": lambda row, span, place: overlaps(span, gold_span(row)),
        "every match but phrasal verbs": lambda row, span, place: place.pattern.kind != "phrasal",
        "every match": lambda row, span, place: True,
    }
    for name, counts in counted.items():
        tags = [
            tag
            for row, matches in zip(rows, found, strict=True)
            for tag in bio(row, [span for span, place in matches if counts(row, span, place)])
        ]
        print(f"token macro-F1, {name}: {100 * f1_score(gold, tags, average='macro'):.1f}")
    reported = np.array(
        [
            any(overlaps((idiom.start, idiom.end), gold_span(row)) for idiom in analysis.idioms)
            for row, analysis in zip(rows, analyzer.analyze_many(texts), strict=True)
        ]
    )
    is_idiomatic = np.array([row["label"] == "idiomatic" for row in rows])
    print(f"idiomatic uses found: {100 * reported[is_idiomatic].mean():.1f}% of {is_idiomatic.sum()}")
    print(f"literal uses flagged: {100 * reported[~is_idiomatic].mean():.1f}% of {(~is_idiomatic).sum()}")


@main.command()
def coverage() -> None:
    """How many of EPIE's idioms the other headword lists hold, in any inflection and with any articles and slots."""
    slots = NOT_WORDS | {"one", "someone", "something", "your", "'s"}

    def key(name: str) -> tuple[str, ...]:
        return tuple(
            min(roots(word), key=lambda root: (len(root), root))
            for word in tokens_of(name.lower())
            if word not in slots
        )

    others = {key(row["idiom"]) for row in read_rows("idioms/headwords") if row["lists"] != ["epie"]}
    names = {row["idiom"] for row in read_rows("idioms/epie_formal")}
    print(f"{sum(key(name) in others for name in names)} of {len(names)}")


@main.command()
@split_option
def magpie(split: str) -> None:
    """A row counts as idiomatic if a reported idiom touches a keyword; under rule R4, if a reported metaphor does."""
    rows, texts = rows_of("magpie", split)
    guesses: dict[str, list[bool]] = {"usage head, end to end": [], "rule R4": []}
    for row, analysis in zip(rows, metaphrase.load(all_words=True).analyze_many(texts), strict=True):
        idioms = [(each.start, each.end) for each in analysis.idioms]
        metaphors = [(each.start, each.end) for each in analysis.metaphors]
        for guessed, spans in zip(guesses.values(), (idioms, metaphors), strict=True):
            guessed.append(any(overlaps(span, key) for span in spans for key in keyword_offsets(row)))
    gold = np.array([row["label"] == "idiomatic" for row in rows])
    for name, guessed in guesses.items():
        found, flagged = (100 * np.array(guessed)[part].mean() for part in (gold, ~gold))
        f1 = 100 * f1_score(gold, guessed, average="macro")
        print(f"{name}: macro-F1 {f1:.1f}; finds {found:.1f}% of idiomatic uses, flags {flagged:.1f}% of literal ones")


def unseen_text(words_per_genre: int) -> list[str]:
    texts = []
    for name in (name for names in GENRES.values() for name in names):
        paragraphs = corpus.paragraphs(name, held_out=True)
        random.Random(0).shuffle(paragraphs)
        sizes = np.cumsum([len(paragraph.split()) for paragraph in paragraphs])
        texts += paragraphs[: int(np.searchsorted(sizes, words_per_genre))]
    return texts


@main.command()
def speed() -> None:
    """Processor time on one thread, after the caches have seen as much other text."""
    analyzer, texts = metaphrase.load(threads=1), unseen_text(8_000)
    start = time.process_time()
    idioms = Idioms(analyzer.reader, "explain", None)
    print(f"loading: {time.process_time() - start:.3f} s")
    warm, timed = texts[::2], texts[1::2]
    for sentences in analyzer.reader.sentences(warm):
        for sentence in sentences:
            idioms.find(sentence)
    read = [sentence for sentences in analyzer.reader.sentences(timed) for sentence in sentences]
    start = time.process_time()
    for sentence in read:
        idioms.find(sentence)
    own = time.process_time() - start
    words = sum(analysis.words for analysis in analyzer.analyze_many(timed))
    whole = time.process_time() - start - own
    print(f"{1e6 * own / words:.1f} microseconds a word, {100 * own / whole:.1f}% of the analysis")


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--count", default=200, show_default=True)
def samples(folder: Path, count: int) -> None:
    """Write random matches in held-out text, and random rows of the dictionary, for a judge."""
    reader = Reader()
    idioms, matches = Idioms(reader, "keep", None), []
    for sentence in (sentence for sentences in reader.sentences(unseen_text(10_000)) for sentence in sentences):
        for idiom in (match.record for match in idioms.find(sentence)):
            before, after = (
                sentence.text[sentence.starts[0] : idiom.start],
                sentence.text[idiom.end : sentence.ends[-1]],
            )
            matches.append(f"{before}*{idiom.text}*{after} | {idiom.idiom} | {idiom.meaning}")
    meanings = [f"{headword(row.idiom)} | {row.meaning} | {row.example}" for rows in read_dictionary() for row in rows]
    for name, lines in (("idiom-matches", matches), ("idiom-meanings", meanings)):
        chosen = random.Random(0).sample(lines, count)
        text = "".join(f"{number}. {line}\n" for number, line in enumerate(chosen, 1))
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
        print(f"{name}: {count} of {len(lines)}")


if __name__ == "__main__":
    main()
