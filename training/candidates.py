"""Build the table of candidate substitutes from WordNet, the ensemble, people's answers and the lexicon."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from metaphrase.model.folder import packed_lines
from metaphrase.model.sentence import Sentence
from metaphrase.resources import SUBSTITUTES
from metaphrase.text.forms import is_english
from metaphrase.text.markup import Prose
from metaphrase.text.segments import Segment
from metaphrase.text.tags import RELATIONS, TAGS
from metaphrase.wording.alternatives import POS, cues_of
from metaphrase.wording.candidates import EVIDENCE
from training import examples, wordnet
from training.data import answers, corpus
from training.data.paths import read_rows
from training.label_substitutes import open_vocabulary
from training.lexicon.rows import POS_OF_KIND, read_senses
from training.substitutes import word_vectors

Word = tuple[str, str]
"""A lemma and its part of speech."""

MOST = {"synonym": 12, "hypernym": 6, "similar": 8, "ensemble": 16}
RAREST_CANDIDATE = 4
RAREST_CUE = 100
NEVER = frozenset({"be", "not", "do"})


class Usage:
    """What the labelled examples show of each word."""

    def __init__(self) -> None:
        self.count: Counter[Word] = Counter()
        self.scores: dict[Word, list[float]] = defaultdict(list)
        self.cues: dict[str, Counter[Word]] = defaultdict(Counter)
        self.ensemble: dict[Word, Counter[str]] = defaultdict(Counter)
        vocabulary = list(open_vocabulary())
        for example in (
            example for shard in ("vua-train", *examples.shards("text-*")) for example in examples.load(shard)
        ):
            sentence = _parsed(example)
            for index, word in enumerate(zip(sentence.lemmas, sentence.pos, strict=True)):
                if word[1] in POS:
                    self.count[word] += 1
                    self.scores[word] += example.get("teacher_metaphor", [])[index : index + 1]
                    for cue in cues_of(sentence, index):
                        self.cues[cue][word] += 1
            for index, _, rows, shares in example.get("substitutes", ()):
                weight = 0.2 + example["teacher_metaphor"][index]
                found = self.ensemble[sentence.lemmas[index], sentence.pos[index]]
                for row, share in zip(rows[:12], shares, strict=False):
                    found[vocabulary[row]] += weight * share / 1000

    def cue_fit(self, words: list[Word]) -> tuple[list[str], np.ndarray]:
        cues = sorted(cue for cue, found in self.cues.items() if found.total() >= RAREST_CUE)
        heads = [(phrase.rpartition(" ")[2], pos) for phrase, pos in words]
        counts = np.array([self.count[head] for head in heads])
        totals = {pos: sum(count for word, count in self.count.items() if word[1] == pos) for pos in POS}
        rows = []
        for cue in cues:
            pos = cue.split()[0]
            expected = counts * self.cues[cue].total() / totals[pos] * np.array([word[1] == pos for word in words])
            rows.append(np.log((np.array([self.cues[cue].get(head, 0) for head in heads]) + 0.5) / (expected + 0.5)))
        return cues, np.round(4 * np.clip(rows, -3, 3)).astype(np.int8)


def _parsed(example: examples.Example) -> Sentence:
    zeros = np.zeros(len(example["words"]))
    arrays = {
        **{"scores": zeros, "novelty": zeros, "noticed": zeros[:, None]},
        "tags": np.array([TAGS.index(tag) for tag in example["tags"]]),
        "heads": np.array(example["heads"]),
        "relations": np.array([RELATIONS.index(relation) for relation in example["relations"]]),
    }
    return Sentence(Prose(""), Segment(example["words"], example["starts"]), arrays, 0)


def _frequencies() -> Counter[str]:
    """Of lemmas, in all the corpus but three quarters of its Wikipedia text."""
    forms: Counter[str] = Counter()
    for name in examples.CORPUS_TOKENS:
        forms.update(re.findall(r"\b[a-z]+", "\n".join(corpus.paragraphs(name))))
    lemmas: Counter[str] = Counter()
    for form, count in forms.items():
        lemmas.update(dict.fromkeys({form, *answers.lemmas_of(form).values()}, count))
    return lemmas


def _wordnet_links(word: Word) -> Iterator[tuple[str, str, float]]:
    """(kind of link, lemma, share of the word's uses that have the linked sense)."""
    synsets = wordnet.senses().get(word, [])
    weights = [math.sqrt(1 + wordnet.counts().get((word[0], synset.key), 0)) for synset in synsets]
    for synset, weight in zip(synsets, weights, strict=True):
        linked = {
            "synonym": [synset],
            "hypernym": synset.linked(wordnet.HYPERNYM),
            "similar": synset.linked(wordnet.SIMILAR),
        }
        for kind, others in linked.items():
            for lemma in dict.fromkeys(lemma for other in others for lemma in other.lemmas):
                yield kind, lemma, weight / sum(weights)


def _antonyms(word: Word) -> set[str]:
    """Opposites of the word, of the adjectives that it is similar to, and of the verbs and nouns just above it."""
    near = [
        other
        for synset in wordnet.senses().get(word, [])
        for other in (synset, *synset.linked(wordnet.SIMILAR, wordnet.HYPERNYM))
    ]
    opposite = [other for synset in near for other in synset.linked(wordnet.ANTONYM)]
    return {
        lemma
        for synset in opposite
        for other in (synset, *synset.linked(wordnet.SIMILAR, "~"))
        for lemma in other.lemmas
    }


def _evidence(usage: Usage, frequency: Counter[str]) -> tuple[dict[Word, dict[str, Counter[str]]], Counter]:
    """Each word's candidates by kind of evidence, and how many sentences people answered for it."""
    evidence: dict[Word, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for word in wordnet.senses():
        if word[0].isalpha() and (frequency[word[0]] or is_english(word[0])):
            for kind, lemma, share in _wordnet_links(word):
                if frequency[lemma] >= RAREST_CANDIDATE:
                    evidence[word][kind][lemma] += share  # type: ignore[assignment]
    for word, found in usage.ensemble.items():
        total = found.total() + 0.5
        evidence[word]["ensemble"] = Counter({lemma: weight / total for lemma, weight in found.items()})
    for sense in read_senses():
        for rank, phrase in enumerate(filter(None, sense.synonyms.split(";")), 1):
            table = evidence[sense.idiom, POS_OF_KIND[sense.kind]]["table"]
            table[phrase] = max(table[phrase], 1 / rank)  # type: ignore[assignment]
    asked: Counter[tuple[Word, str]] = Counter()
    for answer in answers.training_answers():
        kind = "munch" if answer.is_munch else "crowd"
        for pos, lemma in answers.lemmas_of(answer.word).items():
            if pos in POS and (lemmas := answers.given(answer, pos)):
                asked[(lemma, pos), kind] += 1
                evidence[lemma, pos][kind].update(sorted(lemmas))
    return evidence, asked


def _candidates(word: Word, found: dict[str, Counter[str]]) -> list[str]:
    vouched = {lemma for kind in ("table", "munch") for lemma in found[kind]}
    guessed = {lemma for kind, most in (MOST | {"crowd": 12}).items() for lemma, _ in found[kind].most_common(most)}
    opposite = _antonyms(word).union(*(_antonyms((lemma, word[1])) for lemma in found["table"]))
    guessed -= opposite - found["synonym"].keys() - found["hypernym"].keys()
    return sorted((vouched | guessed) - {word[0], ""} - NEVER)


def build() -> None:
    usage, frequency = Usage(), _frequencies()
    evidence, asked = _evidence(usage, frequency)
    lists = {word: _candidates(word, found) for word, found in evidence.items() if word[1] in POS and word[0].isascii()}
    words = sorted({*lists, *((lemma, word[1]) for word, lemmas in lists.items() for lemma in lemmas)})
    numbers = {word: number for number, word in enumerate(words)}
    spellings = sorted({lemma for lemma, _ in words})
    vectors = dict(zip(spellings, word_vectors(spellings).numpy(), strict=True))
    concreteness = {row["word"]: row["mean"] for row in read_rows("norms/concreteness")}
    traits, rows, candidates = [], [], []
    for word in words:
        head = word[0].rpartition(" ")[2]
        scores = usage.scores.get((head, word[1]), [])
        metaphoricity = (sum(scores) + 0.3) / (len(scores) + 1)
        known = (math.log10(1 + frequency[head]) / 2 - 1, concreteness.get(head, 3) / 2 - 1.5, metaphoricity)
        traits.append([*known, asked[word, "munch"], asked[word, "crowd"]])
        for lemma in lists.get(word, ()):
            found = {kind: evidence[word][kind][lemma] for kind in EVIDENCE}
            found["cosine"] = round(16 * float(vectors[word[0]] @ vectors[lemma])) / 16  # type: ignore[assignment]
            rows.append([value * (1 if kind in ("munch", "crowd") else 255) for kind, value in found.items()])
            candidates.append(numbers[lemma, word[1]])
    cues, cue_fit = usage.cue_fit(words)
    np.savez_compressed(
        SUBSTITUTES,
        keys=packed_lines("/".join(word) for word in words),
        traits=np.array(traits, np.float16),
        offsets=np.cumsum([0, *(len(lists.get(word, ())) for word in words)], dtype=np.int32),
        candidates=np.array(candidates, np.min_scalar_type(len(words))),
        evidence=np.ceil(np.clip(rows, 0, 255)).astype(np.uint8),
        cues=cues,
        cue_fit=cue_fit,
    )
    print(f"{len(words):,} words, {len(rows):,} candidates, {len(cues)} cues")


if __name__ == "__main__":
    build()
