"""Model folders. `fixtures/toy-model` is a format-1 folder that every release must open: never rebuild it.

Its three features say whether a word is "soared", is "table", or is in capitals.
"""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import metaphrase
from metaphrase import ModelError
from metaphrase.model import folder as folders
from metaphrase.model.folder import FORMAT, HEAD, MANIFEST, NETWORK, SHIPPED, TOKENIZER, Model, seal
from metaphrase.resources import reader_for

TOY = Path(__file__).parents[1] / "fixtures" / "toy-model"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(TOY, tmp_path / "model")


def change_manifest(folder, **changes):
    (folder / MANIFEST).write_text(json.dumps(json.loads((folder / MANIFEST).read_text()) | changes))


def reseal(folder, head=None):
    seal(folder, np.load(TOY / HEAD) if head is None else head, name="toy", threshold=0.5)


def refusal(folder):
    with pytest.raises(ModelError) as caught:
        reader_for(folder)
    assert str(folder) in str(caught.value) and "\n" not in str(caught.value)
    return str(caught.value)


def test_the_format_1_folder_supplies_the_scores_and_the_shipped_model_the_rest():
    analysis = metaphrase.load(TOY).analyze("Prices soared, and the TABLE collapsed.")
    assert analysis.model.startswith("toy@")
    found = [(word.text, word.pos, word.score, word.novelty) for word in analysis.metaphors if word.score > 0.5]
    assert found == [("soared", "VERB", 0.953, 0.5), ("TABLE", "NOUN", 0.881, -0.25)]


def test_a_folder_may_share_its_scores_with_the_shipped_network(folder):
    def logits(model):
        [[sentence]] = reader_for(model).sentences(["Prices soared."])
        scores = np.array(sentence.scores[1])
        return np.log(scores / (1 - scores))

    own = logits(folder)
    change_manifest(folder, shipped_share=0.25)
    assert logits(folder) == pytest.approx(0.75 * own + 0.25 * logits(None), abs=0.05)
    change_manifest(folder, shipped_share=2)
    assert "damaged" in refusal(folder)


@pytest.mark.parametrize("name", [MANIFEST, NETWORK, TOKENIZER, HEAD])
def test_a_missing_or_cut_off_file_is_named(folder, name):
    (folder / name).write_bytes((TOY / name).read_bytes()[:40])
    assert name in refusal(folder)
    (folder / name).unlink()
    assert name in refusal(folder)


def test_a_missing_folder_or_a_file_is_no_model(tmp_path):
    assert "not a whole model folder" in refusal(tmp_path / "absent")
    assert "not a whole model folder" in refusal(TOY / NETWORK)


def test_a_newer_format_asks_for_a_newer_version_whatever_else_changed(folder):
    (folder / MANIFEST).write_text(json.dumps({"format": FORMAT + 1}))
    (folder / NETWORK).unlink()
    assert "newer version" in refusal(folder)


@pytest.mark.parametrize(
    "changes",
    [{"format": "1"}, {"sha256": []}, {"sha256": {}}, *({"threshold": bad} for bad in (None, "a", 0, 7, float("nan")))],
)
def test_a_manifest_with_a_bad_field_is_damaged(folder, changes):
    change_manifest(folder, **changes)
    assert "damaged" in refusal(folder)


@pytest.mark.parametrize("head", [np.zeros((2, 9)), np.zeros((3, 4)), np.zeros(4), np.full((2, 4), np.nan)])
def test_a_head_that_does_not_fit_is_refused_on_loading(folder, head):
    reseal(folder, head)
    assert HEAD in refusal(folder)


def test_a_head_must_fit_a_copy_of_the_shipped_network_too(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    reseal(folder)
    assert "does not fit" in refusal(folder)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (NETWORK, b"Gather", b"Gibber"),
        (NETWORK, b"features", b"creature"),
        (NETWORK, b"shapes", b"grapes"),
        (TOKENIZER, b'"table":4', b'"table":4,"chair":5'),
        (TOKENIZER, b"{", b"["),
    ],
)
def test_a_network_and_tokenizer_that_cannot_work_are_refused_on_loading(folder, name, old, new):
    (folder / name).write_bytes((TOY / name).read_bytes().replace(old, new))
    reseal(folder)
    refusal(folder)


def test_a_pickled_head_is_never_unpickled(folder, monkeypatch):
    for name in ("load", "loads"):
        monkeypatch.setattr(pickle, name, lambda *_, **__: pytest.fail("unpickled"))
    save = np.save
    monkeypatch.setattr(np, "save", lambda path, head: save(path, head.astype(object)))
    reseal(folder)
    assert "not an array of numbers" in refusal(folder)


def test_a_small_head_fitted_on_another_network_is_stale(tmp_path):
    toy, path = Model.open(TOY), tmp_path / "small.npz"
    toy.save_fitted(path, weights=[1, 2])
    assert toy.fitted(path)["weights"].tolist() == [1, 2]
    with pytest.raises(ModelError, match="another network"):
        Model.open().fitted(path)


def test_the_id_covers_every_table_and_fitted_head(tmp_path, monkeypatch):
    data = shutil.copytree(folders.DATA, tmp_path / "data", ignore=shutil.ignore_patterns(NETWORK))
    monkeypatch.setattr(folders, "DATA", data)
    monkeypatch.setattr(folders, "_hash_of_tables", folders._hash_of_tables.__wrapped__)
    ids = {Model.open(TOY).id}
    for name in ("fitted/ranker.npz", "fitted/confidence.json", "domains/names.tsv", "lexicon/nouns.tsv"):
        with (data / name).open("ab") as file:
            file.write(b" ")
        ids.add(Model.open(TOY).id)
    assert len(ids) == 5
