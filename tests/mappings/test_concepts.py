"""The paper's conceptualisation and reward, and the tables built with them."""

import numpy as np
import pytest
import torch

from metaphrase.mappings import concepts as tables
from metaphrase.mappings.pair_model import PairModel
from training.data.paths import WORDNET
from training.mappings import reward
from training.mappings.concepts import concept, concept_of, name_of, ratings, wu_palmer
from training.mappings.pairs import encode

TOP = ["artifact", "whole", "object", "physical_entity", "entity"]
CAR = [
    ["motor_vehicle", "self-propelled_vehicle", "wheeled_vehicle", "container", "instrumentality", *TOP],
    ["wheeled_vehicle", "container", "instrumentality", *TOP],
    ["compartment", "room", "area", "structure", *TOP],
]
needs_wordnet = pytest.mark.skipif(not WORDNET.exists(), reason="WordNet's files are not installed")


def test_the_papers_car():
    assert ratings(CAR)["container"] == pytest.approx(0.65)
    assert concept(CAR) == "wheeled_vehicle"


def test_a_single_path_gives_the_direct_hypernym():
    assert concept(CAR[:1]) == "motor_vehicle"


@needs_wordnet
@pytest.mark.parametrize("noun", ["alley", "night", "river", "anger", "entity"])
def test_the_shipped_concepts_are_the_algorithms(noun):
    assert tables.concept(noun) == name_of(concept_of((noun, "NOUN")))


@needs_wordnet
def test_wu_palmer_ranks_concepts():
    dog, cat, idea = (concept_of((noun, "NOUN")).key for noun in ("dog", "cat", "idea"))
    assert wu_palmer(dog, dog) == 1 > wu_palmer(dog, cat) > wu_palmer(dog, idea) > 0


def test_associations_are_per_relation():
    assert "slope" in tables.associations("steep", "adjective-noun")
    assert "water" in tables.associations("drink", "verb-object")
    assert "water" not in tables.associations("drink", "subject-verb")


def test_a_word_without_associations_stands_for_itself_or_has_none():
    assert tables.associations("wheelbarrow", "verb-object") == ("wheelbarrow",)
    assert tables.associations("blorf", "verb-object") == ()


def test_the_reward_favours_right_labels_and_distant_concepts_in_metaphors():
    def beta(confidence, similarity, label):
        return reward.reward(*torch.tensor([confidence, similarity, label])).item()

    assert beta(0.5, 0.2, 1) == pytest.approx(0.5**0.05 + 0.005 * 0.8)
    assert beta(0.9, 0.2, 1) > beta(0.1, 0.2, 1)
    assert beta(0.9, 0.2, 0) < beta(0.9, 0.8, 0)


@needs_wordnet
def test_training_fits_the_labels_and_the_reward_reaches_them(analyzer):
    rows = [
        {"relation": "adjective-noun", "adjective": adjective, "noun": noun, "label": label}
        for adjective in ("cold", "heavy", "sharp")
        for noun, label in (("stone", 0), ("spoon", 0), ("regret", 1), ("irony", 1))
    ]
    examples = encode(analyzer.reader, rows)
    rewarded, plain = (reward.train(examples, reward.Recipe(fixed, steps=60)) for fixed in (None, 0.0))
    model = PairModel(rewarded)
    assert [model.score(np.stack([example.word, example.noun])) > 0.5 for example in examples] == [
        row["label"] for row in rows
    ]
    assert not np.allclose(rewarded["label"], plain["label"], atol=1e-3)
