"""Build the shipped tables: each WordNet word's concept and fallback domains, and the common associations."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
import spacy
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from metaphrase.files.shipped import read_tsv
from metaphrase.mappings.concepts import ASSOCIATIONS, CANDIDATES, WORDS
from metaphrase.model.labels import domain_table
from training import wordnet
from training.data.paths import LABELS
from training.lexicon.rows import POS_OF_KIND, read_senses
from training.mappings.concepts import Word, concept_of, name_of, paths_above, sense_weights, words
from training.mappings.count_pairs import COUNTS
from training.wordnet import HYPERNYM, INSTANCE_OF, SIMILAR, Key, Synset

SOURCE_MARGIN = -0.25
"""Below this decision value the fallback gives no source."""
_NEIGHBOURS = (HYPERNYM, INSTANCE_OF, SIMILAR, "+", "\\", "=")  # the last three: derived from, pertains to, value of
_NAME_TARGETS = {"COUNTRY": "NATION", "PERSON": "PERSON", "LOCATION": "PLACE", "LAND": "PLACE", "TIME_PERIOD": "TIME"}


def _ancestors(sense: Synset) -> list[str]:
    return [name_of(wordnet.synsets()[key]) for path in paths_above(sense.key) for key in path]


@cache
def _around(key: Key, steps: int = 4) -> dict[str, float]:
    """A synset's neighbourhood: the nearer a synset, the more it weighs."""
    synset = wordnet.synsets()[key]
    found: dict[str, float] = {}
    symbols = _NEIGHBOURS if steps == 4 else _NEIGHBOURS[:2]
    for other in synset.linked(*symbols)[:6] if steps else ():
        found |= {name: 0.75 * weight for name, weight in _around(other.key, steps - 1).items()}
    return found | {str(key): 1.0, f"class {synset.supersense}": 0.7}


def _features(listed: Sequence[Word]) -> sparse.csr_matrix:
    """Each word's WordNet neighbourhood beside its spaCy vector."""
    rows = []
    for word in listed:
        row: dict[str, float] = defaultdict(float)
        for sense, weight in zip(words()[word][:4], sense_weights(word), strict=False):
            for name, nearness in _around(sense.key).items():
                row[name] += nearness * weight**0.7
        rows.append(row)
    vocab = spacy.load("en_core_web_lg", enable=[]).vocab
    vectors = np.array([vocab.get_vector(lemma) for lemma, _ in listed])
    graph = DictVectorizer(dtype=np.float32).fit_transform(rows)
    return sparse.hstack([normalize(graph), sparse.csr_matrix(normalize(vectors))], format="csr")


def _extend(known: dict[Word, str], listed: Sequence[Word], features: sparse.csr_matrix, margin: float) -> list[str]:
    """Every word's domain: the lexicon's, or else that of a linear classifier fitted to the lexicon."""
    rows = np.array([row for row, word in enumerate(listed) if word in known])
    labels = np.array([known[listed[row]] for row in rows])
    inputs = features[:, np.unique(features[rows].indices)]
    inputs.indices, inputs.indptr = inputs.indices.astype(np.int32), inputs.indptr.astype(np.int32)
    unseen = np.arange(len(rows)) % 10 == 0
    classifier = LinearSVC(C=0.5, tol=0.01, random_state=0).fit(inputs[rows[~unseen]], labels[~unseen])
    sure = classifier.decision_function(inputs[rows[unseen]]).max(1) > margin
    right = classifier.predict(inputs[rows[unseen]]) == labels[unseen]
    print(f"{len(rows):,} words; of a held-out tenth {sure.mean():.0%} get a domain, {right[sure].mean():.0%} the same")
    values = classifier.fit(inputs[rows], labels).decision_function(inputs)
    guesses = np.where(values.max(1) > margin, classifier.classes_[values.argmax(1)], "")
    return [known.get(word, guess) for word, guess in zip(listed, guesses.tolist(), strict=True)]


def _listed(side: str) -> dict[str, str]:
    return {row["word"]: row[side] for row in read_tsv(LABELS / f"{side}-words.tsv")}


def _known_sources() -> dict[Word, str]:
    votes: dict[Word, Counter[str]] = defaultdict(Counter)
    for sense in read_senses():
        if sense.frame and sense.kind in POS_OF_KIND:
            votes[sense.idiom, POS_OF_KIND[sense.kind]][domain_table("frames")[sense.frame]["source"]] += 1
    commonest = {word: counts.most_common(1)[0][0] for word, counts in votes.items()}
    by_lemma = {lemma: source for (lemma, _), source in commonest.items()} | _listed("source")
    return {word: commonest.get(word, by_lemma[word[0]]) for word in words() if word[0] in by_lemma}


def _name_target(sense: Synset) -> str:
    kinds = _ancestors(sense)
    default = "ORGANIZATION" if "GROUP" in kinds else ""
    return next((target for kind, target in _NAME_TARGETS.items() if kind in kinds), default)


def _word_rows() -> Iterable[tuple]:
    common = [word for word in words() if word[1] != "PROPN"]
    features, nouns = _features(common), _listed("target")
    known_targets = {(noun, "NOUN"): target for noun, target in nouns.items()}
    sources = dict(zip(common, _extend(_known_sources(), common, features, SOURCE_MARGIN), strict=True))
    targets = dict(zip(common, _extend(known_targets, common, features, -np.inf), strict=True))
    for word, senses in words().items():
        weights, is_noun = sense_weights(word), senses[0].key[0] == "NOUN"
        physical = [is_noun and "PHYSICAL_ENTITY" in _ancestors(sense) for sense in senses]
        yield (
            *word,
            round(sum(weights)),
            senses[0].supersense,
            round(9 * np.average(physical, weights=weights)),
            name_of(concept_of(word)) if is_noun else "",
            sources.get(word, ""),
            targets[word] if word in targets else _name_target(senses[0]),
        )


def _association_rows() -> Iterable[tuple]:
    counts: dict[Word, Counter[str]] = defaultdict(Counter)
    for key, count in json.loads(COUNTS.read_bytes()).items():
        word, relation, noun = key.split("\t")
        if (noun, "NOUN") in words() and word.replace("-", "").isalpha():
            counts[word, relation][noun] = count
    for key, nouns in counts.items():
        yield *key, *(noun for noun, _ in nouns.most_common(CANDIDATES))


if __name__ == "__main__":
    WORDS.write(list(map(str, row)) for row in _word_rows())
    ASSOCIATIONS.write(map(list, _association_rows()))
