"""Print flagged words from the corpus's training part, each with a few substitutes, as rows for a model to label."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import click
import lemminflect

from metaphrase.idioms import Idioms
from metaphrase.model.reader import Reader, Unread, split
from metaphrase.model.sentence import Sentence
from metaphrase.paraphrase import look_up
from metaphrase.paraphrase.grammar import stands_alone, surface
from metaphrase.paraphrase.lexicon import Lexicon
from metaphrase.paraphrase.ranker import Ranker
from metaphrase.senses import Senses, read_senses
from metaphrase.text.tags import CONTENT_POS
from training.heads.labelled import paragraphs

LATENESS = {
    "news-onestop": 1,
    "news-wikinews": 1,
    "nonfiction-oanc": 1,
    "speech-sotu": 1,
    "conversation-topicalchat": 1.5,
    "fiction-eltec": 3,
}
"""A file with a higher number mostly supplies the words that the others lack."""
CONTEXT = 70
SHOWN = 4
LEAST_SAFETY = 0.12


class Place(NamedTuple):
    file: str
    paragraph: int
    unread: Unread


def _places(files: Sequence[str], per_word: int, sentences: int, rng: random.Random) -> list[Place]:
    """Some random sentences, and enough others to hold each replaceable word of the sense table `per_word` times."""
    lemma_of = {
        form: sense.lemma
        for sense in read_senses()
        if sense.replace == "yes"
        for forms in [(sense.lemma,), *lemminflect.getAllInflections(sense.lemma, sense.pos).values()]
        for form in forms
    }
    every = [
        Place(name, number, unread)
        for name in files
        for number, text in enumerate(paragraphs(name))
        for unread in split(text)[1]
        if 3 <= len(unread.segment.words) <= 40
    ]
    every.sort(key=lambda place: rng.random() * LATENESS.get(place.file, 1))
    seen: Counter[str] = Counter()
    chosen: dict[tuple[str, ...], Place] = {}
    for place in every:
        words = tuple(place.unread.segment.words)
        lemmas = {lemma_of[word] for word in words if word in lemma_of}
        if words not in chosen and (len(chosen) < sentences or any(seen[lemma] < per_word for lemma in lemmas)):
            seen.update(lemmas)
            chosen[words] = place
    return list(chosen.values())


class Offers:
    def __init__(self, reader: Reader) -> None:
        self._threshold, self._idioms = reader.shipped.threshold, Idioms(reader, "keep", None)
        self._senses, self._lexicon = Senses(reader.shipped), Lexicon(reader.shipped)
        self._ranker = Ranker(reader.shipped)

    def __call__(self, sentence: Sentence) -> Iterator[tuple[int, list[str]]]:
        """Each flagged word, with its likeliest substitutes if it might be replaced."""
        taken = {index for match in self._idioms.find(sentence) for index in match.covered}
        for index, score in enumerate(sentence.scores):
            if score >= self._threshold and sentence.pos[index] in CONTENT_POS:
                is_free = index not in taken and stands_alone(sentence, index)
                yield index, self._substitutes(sentence, index) if is_free else []

    def _substitutes(self, sentence: Sentence, index: int) -> list[str]:
        choice = self._senses.closest(sentence, index)
        candidates, tag = look_up(self._lexicon, sentence, index, choice)
        if candidates is None:
            return []
        merits, safety = self._ranker.rate(sentence, index, candidates, choice)
        rows = [row for row in (-merits).argsort()[: 2 * SHOWN] if safety[row] >= LEAST_SAFETY]
        forms = (surface(sentence, index, candidates.phrases[row], tag) for row in rows)
        distinct = dict.fromkeys(form.lower() for form in forms if form)
        return [form for form in distinct if form != sentence.lower[index]][:SHOWN]


@click.command(help=__doc__)
@click.option("--file", "files", multiple=True, default=list(LATENESS), help='A corpus file, or "written".')
@click.option("--per-word", default=12, help="Sentences to read for each word of the sense table.")
@click.option("--sentences", default=0, help="Random sentences to read first.")
@click.option("--rows", "plenty", default=3.0, help="For each word, times the square root of its count.")
@click.option("--seed", default=0)
def main(files: Sequence[str], per_word: int, sentences: int, plenty: float, seed: int) -> None:
    rng, reader = random.Random(seed), Reader()
    places, offers = _places(files, per_word, sentences, rng), Offers(reader)
    places.sort(key=lambda place: len(place.unread.segment.words))
    rows = defaultdict(list)
    for first in range(0, len(places), 200):
        part = places[first : first + 200]
        for place, sentence in zip(part, reader.read([place.unread for place in part]), strict=True):
            for index, shown in offers(sentence):
                start, end, text = sentence.starts[index], sentence.ends[index], sentence.text
                context = f"{text[max(0, start - CONTEXT) : start]}[{text[start:end]}]{text[end : end + CONTEXT]}"
                row = (place.file, place.paragraph, start, ",".join(sorted(shown)), " ".join(context.split()))
                rows[sentence.lemmas[index], sentence.pos[index]].append(row)
    print("file\tparagraph\toffset\tsubstitutes\tcontext")
    for found in rows.values():  # a frequent word gets more labels, but not in proportion
        for row in rng.sample(found, min(len(found), round(plenty * math.sqrt(len(found))))):
            print(*row, sep="\t")


if __name__ == "__main__":
    main()
