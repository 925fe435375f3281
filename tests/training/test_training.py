"""The PyTorch network, its training and its export, at toy size: a random two-layer BERT made on the spot."""

import copy
import random
from itertools import pairwise

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from metaphrase.model.labels import labels_of
from metaphrase.model.network import Network, figurative_outputs, figurative_scores
from metaphrase.model.pieces import Pieces
from metaphrase.text.segments import Segment
from metaphrase.text.words import tokenize
from training import losses
from training.batches import Batch, batches, encode_all
from training.data.figures import Mark
from training.export import Graph, export
from training.int8 import restore
from training.loop import fit
from training.network.adapter import merge
from training.network.figures import OUTPUTS
from training.network.tagger import Config, Tagger
from training.network.towers import GatedBridge, Towers
from training.noticing.examples import marked

WIDTH = 64
THINGS, NOTIONS, VERBS = ["birds", "kites", "stones"], ["prices", "hopes", "spirits"], ["soared", "sank", "fell"]


def example(subject, verb, ending):
    """The verb is a metaphor if its subject is abstract, which only attention can tell."""
    words, starts = tokenize(f"The {subject} {verb}{ending}")
    rest = len(words) - 3
    gold, tags = [0, 0, int(subject in NOTIONS)] + [0] * rest, ["DT", "NNS", "VBD"] + ["RB"] * rest
    heads, relations = [1, 2, -1] + [2] * rest, ["det", "nsubj", "ROOT"] + ["advmod"] * rest
    return {"words": words, "starts": starts, "gold": gold, "tags": tags, "heads": heads, "relations": relations}


EXAMPLES = [example(noun, verb, end) for noun in THINGS + NOTIONS for verb in VERBS for end in ("", " quickly again")]


@pytest.fixture(scope="module")
def pretrained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bert")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "quick", "##ly", "again", *THINGS, *NOTIONS, *VERBS]
    BertTokenizer({word: index for index, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": WIDTH, "intermediate_size": WIDTH, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(words), initializer_range=0.1, **sizes)).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def encoded(pretrained):
    return encode_all(EXAMPLES, Pieces(Config(pretrained, 2, WIDTH).tokenizer()))


@pytest.fixture(scope="module")
def batch(encoded):
    [whole] = batches(encoded, 10_000, 2, random.Random(0))
    return whole


def toy(pretrained, **changes):
    torch.manual_seed(0)
    return Tagger(Config(pretrained, 2, WIDTH, **changes))


def states(tagger, batch):
    return tagger(batch.grouped("ids"), batch.grouped("shapes"))


def loss(tagger, batch):
    found = states(tagger, batch)
    metaphors = losses.binary(tagger.figurative(found.metaphor)[:, 0], batch.packed("gold"))
    return (4 * metaphors + losses.categorical(tagger.tag(found.syntax), batch.packed("tags"))) / len(found.shared)


def train(tagger, batch, steps, checkpoint, report=str):
    groups = [{"params": [weights for weights in tagger.parameters() if weights.requires_grad], "lr": 2e-3}]
    fit(tagger, groups, [batch] * steps, lambda each: loss(tagger, each), report, checkpoint, reports=2)
    return tagger


@pytest.fixture(scope="module")
def trained(pretrained, batch, tmp_path_factory):
    return train(toy(pretrained), batch, 60, tmp_path_factory.mktemp("run") / "checkpoint")


@torch.no_grad()
def test_gated_bridging_follows_equations_7_to_11():
    torch.manual_seed(0)
    bridge, own, neighbour = GatedBridge(5), torch.randn(5), torch.randn(5)

    def affine(layer, vector):
        return layer.weight.numpy() @ vector + layer.bias.numpy()

    def sigma(values):
        return 1 / (1 + np.exp(-values))

    h_j, h_m = own.numpy(), neighbour.numpy()
    r = sigma(affine(bridge.reset, h_m))
    c = np.tanh(affine(bridge.current, r * h_m))
    z = sigma(affine(bridge.update_own, h_j) + affine(bridge.update_current, c))
    f = z * h_j + (1 - z) * c
    assert np.allclose(bridge(own, neighbour).numpy(), sigma(affine(bridge.output, f)), atol=1e-6)


@torch.no_grad()
def test_the_towers_follow_equations_2_to_4():
    torch.manual_seed(0)
    towers, shared, groups = Towers(8, WIDTH, 2, bridging=True), torch.randn(6, 8), [(2, 3)]
    towers[0].pooling.copy_(torch.tensor([0.2, 0.7]))
    first, neighbour = (tower.layers[0](tower.narrow(shared), groups) for tower in towers)
    second = towers[0].layers[1](towers[0].bridges[0](first, neighbour), groups)
    assert torch.allclose(towers(shared, groups)[0], 0.2 * first + 0.7 * second, atol=1e-6)


@torch.no_grad()
def test_the_encoder_starts_as_the_pretrained_one(pretrained, batch):
    bert = BertModel.from_pretrained(pretrained).eval()
    expected = torch.cat([bert(ids).last_hidden_state.flatten(0, 1) for ids in batch.grouped("ids")])
    assert torch.allclose(states(toy(pretrained), batch).shared[:, :WIDTH], expected, atol=1e-4)


@torch.no_grad()
def test_training_lowers_the_loss_and_learns_from_context(pretrained, batch, trained):
    assert loss(trained, batch) < loss(toy(pretrained), batch) / 10
    gold, logits = batch.packed("gold"), trained.figurative(states(trained, batch).metaphor)[:, 0]
    assert torch.equal((logits > 0)[~gold.isnan()], gold[~gold.isnan()] == 1)


@torch.no_grad()
def test_filling_a_batch_changes_no_loss(batch, trained):
    filled = batch.filled(32)
    size, filled_size = len(batch.packed("ids")), len(filled.packed("ids"))
    assert filled_size % 32 == 0
    assert torch.isclose(loss(trained, batch) * size, loss(trained, filled) * filled_size, rtol=1e-3)


def test_a_stopped_run_resumes_to_the_same_weights(pretrained, batch, tmp_path):
    def stop():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        train(toy(pretrained), batch, 4, tmp_path / "stopped", stop)
    resumed, whole = (train(toy(pretrained), batch, 4, tmp_path / name) for name in ("stopped", "whole"))
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())


def test_an_adapter_leaves_the_encoder_frozen_and_can_be_merged(pretrained, batch, tmp_path):
    tagger = toy(pretrained, adapter_rank=2, frozen_layers=1, all_heads=False)
    frozen = {name: weights.clone() for name, weights in tagger.encoder.state_dict().items()}
    train(tagger, batch, 3, tmp_path / "checkpoint")
    changed = [name for name, weights in tagger.encoder.state_dict().items() if not torch.equal(weights, frozen[name])]
    assert changed and all(name.startswith("layers.1") and name.split(".")[-2] in ("up", "down") for name in changed)
    before = states(tagger, batch).metaphor
    merge(tagger.encoder.layers[1])
    assert torch.allclose(states(tagger, batch).metaphor, before, atol=1e-4)


@torch.no_grad()
def test_the_int8_export_agrees_with_pytorch(trained, encoded, tmp_path):
    model = export(copy.deepcopy(trained), tmp_path, EXAMPLES, name="toy", threshold=0.5)
    together = Network(model).run([Segment(each["words"], each["starts"]) for each in EXAMPLES])
    ends = np.cumsum([len(each["words"]) for each in EXAMPLES])
    results = [{name: values[start:end] for name, values in together.items()} for start, end in pairwise([0, *ends])]
    graph = Graph(trained)
    for member, arrays in zip(encoded, results, strict=True):
        alone = Batch([[member]])
        outputs = graph(*alone.grouped("ids"), *alone.grouped("shapes"))
        expected = {name: values[member["shapes"] > 0] for name, values in zip(graph.outputs, outputs, strict=True)}
        for name in ("features", "context", "substitute"):
            assert np.linalg.norm(arrays[name] - expected[name].numpy()) < 0.1 * expected[name].norm()
        assert arrays["tags"].tolist() == expected["tags"].tolist()
        assert all(-1 <= head < len(arrays["heads"]) and head != at for at, head in enumerate(arrays["heads"]))
        chances = trained.figurative(expected["features"])[:, 0].sigmoid()
        scores, _ = figurative_scores(figurative_outputs(arrays["features"], model.head()))
        assert np.allclose(scores, chances.numpy(), atol=0.05)


@torch.no_grad()
def test_an_exported_network_can_be_restored_for_more_training(pretrained, trained, batch, tmp_path):
    restored = toy(pretrained)
    model = export(copy.deepcopy(trained), tmp_path, EXAMPLES, name="toy", threshold=0.5)
    restore(restored, model.folder / "network.onnx", model.head())
    for got, wanted in zip(states(restored, batch), states(trained, batch), strict=True):
        assert (got - wanted).norm() < 0.1 * wanted.norm()


@torch.no_grad()
def test_the_figure_head_is_exported_and_sees_only_its_own_sentence(pretrained, encoded, tmp_path):
    tagger = toy(pretrained, figures=True)
    alone = Batch([[encoded[0]]])
    expected = tagger.figures(*states(tagger, alone)[:2], alone.groups)
    network = Network(export(tagger, tmp_path, EXAMPLES, name="toy", threshold=0.5))
    segments = [Segment(each["words"], each["starts"]) for each in EXAMPLES]
    own, together = network.run(segments[:1]), network.run(segments)
    for name, wanted in zip(OUTPUTS, expected, strict=True):
        assert np.array_equal(own[name], together[name][:3])
        assert np.allclose(own[name], wanted[encoded[0]["shapes"] > 0].numpy(), atol=0.05)


def test_a_marks_labels_lie_on_its_words():
    mark = Mark(7, 17, "take off", "rose sharply", "UP", "QUANTITY", "")
    example = marked("Prices took off again.", [mark._replace(end=15)], {"rise": 1, "sharply": 2})
    assert example["noticed"].tolist() == [0, 1, 1, 0, 0]
    assert [labels_of("frames")[at] for at in example["frames"] if at >= 0] == ["UP", "UP"]
    assert example["meaning_words"][1].tolist() == [1, 2, 0, 0]
