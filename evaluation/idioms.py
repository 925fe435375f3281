"""Idiom matching on EPIE, and usage on MAGPIE."""

from collections.abc import Iterator
from itertools import accumulate

import click
import numpy as np
from sklearn.metrics import f1_score

import metaphrase
from evaluation.common import Row, Span, overlaps, split_option
from metaphrase.lexicon.entries import Lexicon
from metaphrase.lexicon.matcher import Place
from metaphrase.lexicon.pattern import FUNCTION_WORDS, roots, tokens_of
from metaphrase.model.sentence import Sentence
from training.data.paths import read_rows

RULES = {
    "R1 and R3, triples only": {"in_sequence": False},
    "R2 and R3, lemmas only": {"by_triples": False},
    "R1-R3": {},
}
NOT_WORDS = {"[", "]", "pron", "be", "is", "(", ")", "somebody", "a", "an", "the"}


@click.group(help=__doc__)
def main() -> None:
    pass


def rows_of(name: str, split: str) -> tuple[list[Row], list[str]]:
    rows = [row for row in read_rows(f"idioms/{name}") if row["split"] == split]
    return rows, [" ".join(row["tokens"]) for row in rows]


def token_spans(row: Row) -> list[Span]:
    starts = accumulate((len(token) + 1 for token in row["tokens"]), initial=0)
    return [(start, start + len(token)) for start, token in zip(starts, row["tokens"], strict=False)]


def gold_span(row: Row) -> Span:
    marked = [span for span, tag in zip(token_spans(row), row["tags"], strict=True) if tag != "O"]
    return (marked[0][0], marked[-1][1]) if marked else (0, 0)


def longest(lexicon: Lexicon, sentences: list[Sentence], **rules: bool) -> Iterator[tuple[Span, Place]]:
    """What rule R3 leaves of the matches, before any is judged literal."""
    for sentence in sentences:
        taken: set[int] = set()
        for _, place in sorted(lexicon.phrase_matches(sentence, **rules), key=lambda match: match[1].rank):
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
    lexicon = analyzer.pipeline.finder.lexicon
    read = analyzer.reader.sentences(texts)
    for name, rules in RULES.items():
        found = [list(longest(lexicon, sentences, **rules)) for sentences in read]
        paired = [
            any(overlaps(span, gold_span(row)) and is_same_idiom(place, row["idiom"]) for span, place in matches)
            for row, matches in zip(rows, found, strict=True)
        ]
        print(f"- pairing accuracy, {name}: {100 * np.mean(paired):.1f}")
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
        print(f"- token macro-F1, {name}: {100 * f1_score(gold, tags, average='macro'):.1f}")
    marked = [
        [idiom for idiom in analysis.idioms if overlaps((idiom.start, idiom.end), gold_span(row))]
        for row, analysis in zip(rows, analyzer.analyze_many(texts), strict=True)
    ]
    reported, replaced = np.array([[bool(own), any(idiom.paraphrase for idiom in own)] for own in marked]).T
    is_idiomatic = np.array([row["label"] == "idiomatic" for row in rows])
    print(f"- idiomatic uses found: {100 * reported[is_idiomatic].mean():.1f}% of {is_idiomatic.sum()}")
    print(f"- idiomatic uses replaced in place: {100 * replaced[is_idiomatic].mean():.1f}%")
    print(f"- literal uses flagged: {100 * reported[~is_idiomatic].mean():.1f}% of {(~is_idiomatic).sum()}")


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
    guesses: dict[str, list[bool]] = {"metaphrase, end to end": [], "rule R4": []}
    for row, analysis in zip(rows, metaphrase.load(all_words=True).analyze_many(texts), strict=True):
        idioms = [(each.start, each.end) for each in analysis.idioms]
        metaphors = [(each.start, each.end) for each in analysis.metaphors]
        for guessed, spans in zip(guesses.values(), (idioms, metaphors), strict=True):
            guessed.append(
                any(overlaps(span, key) for span in spans for key in (token_spans(row)[at] for at in row["keywords"]))
            )
    gold = np.array([row["label"] == "idiomatic" for row in rows])
    # The lexicon has examples of nearly every idiom. An unseen one has no labelled use beside them.
    lexicon = metaphrase.load().pipeline.finder.lexicon
    seen = {
        name: lexicon.arrays["counts"][sorted(lexicon.entries_like(name))].any()
        for name in {row["idiom"] for row in rows}
    }
    is_unseen = np.array([not seen[row["idiom"]] for row in rows])
    print(f"- {sum(seen.values())} of {len(seen)} idioms have labelled uses")
    for part, chosen in (("all idioms", np.ones(len(rows), bool)), ("idioms without labelled uses", is_unseen)):
        for name, guessed in guesses.items():
            f1 = f1_score(gold[chosen], np.array(guessed)[chosen], average="macro")
            print(f"- {part}, {name}: macro-F1 {100 * f1:.1f}")


if __name__ == "__main__":
    main()
