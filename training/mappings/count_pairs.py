"""Parse Wikipedia sentences and count, for each verb and adjective, its nouns in each relation."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

import lemminflect
import spacy
from spacy.tokens import Doc

from metaphrase.text.forms import lemma_of
from training.data.corpus import paragraphs
from training.data.paths import CACHE

COUNTS = CACHE / "pair-counts.json"
QUOTA = 45
_RELATIONS = {"nsubj": "subject-verb", "dobj": "verb-object", "nsubjpass": "verb-object", "amod": "adjective-noun"}


@cache
def _predicates(word: str) -> tuple[str, ...]:
    lemmas = lemminflect.getAllLemmas(word) if word.islower() else {}
    return lemmas.get("VERB", ()) + lemmas.get("ADJ", ())


def sentences() -> Iterator[str]:
    """Short sentences with a verb or adjective that is not yet well covered: rare words need the parser's time most."""
    seen: Counter[str] = Counter()
    for text in (text for part in range(4) for text in paragraphs(f"wikipedia-{part}")):
        for sentence in re.split(r"(?<=[a-z)][.?!]) (?=[A-Z])", text):
            tokens = re.findall(r"\w+", sentence)
            lemmas = [lemma for token in tokens for lemma in _predicates(token)] if 5 <= len(tokens) <= 32 else []
            if any(seen[lemma] < QUOTA for lemma in lemmas):
                seen.update(lemmas)
                yield sentence


def pairs(doc: Doc) -> Iterator[str]:
    for token in doc:
        relation = _RELATIONS.get(token.dep_)
        word, noun = (token, token.head) if relation == "adjective-noun" else (token.head, token)
        if relation and noun.tag_ in ("NN", "NNS") and word.tag_.startswith(("VB", "JJ")):
            # A participle before a noun is an adjective under its own form.
            tag = "JJ" if relation == "adjective-noun" and word.tag_[0] == "V" else word.tag_
            yield f"{lemma_of(word.text, tag)}\t{relation}\t{lemma_of(noun.text, noun.tag_)}"


def main() -> None:
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler"])
    counts: Counter[str] = Counter()
    parsed = 0
    for doc in nlp.pipe(sentences(), batch_size=128):
        counts.update(pairs(doc))
        parsed += len(re.findall(r"\w+", doc.text))
    COUNTS.write_text(json.dumps(counts), encoding="utf-8")
    print(f"{parsed:,} words parsed, {counts.total():,} pairs")


if __name__ == "__main__":
    main()
