import json
import random
import stat
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import metaphrase
from metaphrase import InputError
from metaphrase.adapt import adapt
from metaphrase.cli import command
from metaphrase.files import annotated
from metaphrase.files.annotated import read_labelled
from metaphrase.model.folder import HEAD, MANIFEST, NETWORK, TOKENIZER, Model

TOY = Path(__file__).parent / "fixtures" / "toy-model"
PEOPLE = ["farmer", "teacher", "girl", "doctor", "baker", "boy", "nurse", "driver"]
VERBS = ["bought", "washed", "sold", "cooked", "photographed"]
FIGURATIVE_VERBS = ["attacked", "buried", "devoured", "embraced", "grasped", "swallowed"]
THINGS = ["idea", "plan", "theory", "story", "proposal"]
FIGURATIVE_NOUNS = ["flood of complaints", "mountain of debt", "storm of protest", "wave of anger", "ray of hope"]


def verb_lines(count=200):
    """A study that counts metaphorical verbs only, and so disagrees with the shipped model about the nouns."""
    endings = [f"*{verb}* the {thing}" for verb in FIGURATIVE_VERBS for thing in THINGS]
    endings += [f"{verb} a {noun}" for verb in ("described", "expected", "mentioned") for noun in FIGURATIVE_NOUNS]
    return random.Random(0).sample([f"The {person} {ending} ." for person in PEOPLE for ending in endings], count)


def as_json(line):
    return json.dumps({"tokens": line.replace("*", "").split(), "labels": [int("*" in word) for word in line.split()]})


def write(folder, lines, name="labelled.txt"):
    (folder / name).write_text("\n".join(lines), encoding="utf-8")
    return folder / name


def marked(path):
    return [[item.text[start:end].strip() for start, end, label in item.spans if label] for item in read_labelled(path)]


@pytest.fixture(scope="module")
def adapted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapt")
    return adapt(write(folder, verb_lines()), folder / "models" / "verbs")


@pytest.fixture(scope="module")
def adapted_analyzer(adapted):
    return metaphrase.load(adapted.model.folder)


def test_the_adapted_model_follows_the_labels_on_new_sentences(adapted, adapted_analyzer):
    assert adapted.after.f1 > max(adapted.before.f1, 0.9)
    analysis = adapted_analyzer.analyze("My aunt reported a flood of questions. A sailor attacked the suggestion.")
    assert [word.text for word in analysis.metaphors if word.score >= analysis.settings["threshold"]] == ["attacked"]
    assert analysis.model.startswith("verbs@")


def test_the_folder_is_whole_and_keeps_novelty_and_licences(adapted):
    folder, shipped = adapted.model.folder, Model.open()
    assert list(folder.parent.iterdir()) == [folder]
    assert stat.S_IMODE(folder.stat().st_mode) == stat.S_IMODE(folder.parent.stat().st_mode)
    assert {path.name for path in folder.iterdir()} == {NETWORK, TOKENIZER, HEAD, MANIFEST}
    assert np.array_equal(adapted.model.head()[1], shipped.head()[1])
    assert adapted.model.manifest["licences"] == shipped.manifest["licences"]
    assert adapted.model.manifest["adapted_from"] == shipped.id


def test_a_narrow_sample_does_not_undo_what_the_model_knew(adapted_analyzer, analyzer):
    text = "She defended her claim. The scandal sparked protests, fuelled anger and shattered our hopes."
    known = {word.text for word in analyzer.analyze(text).metaphors if word.score > 0.8}
    kept = {word.text for word in adapted_analyzer.analyze(text).metaphors}
    assert len(known & kept) > len(known) / 2


def test_both_forms_in_any_order_give_the_same_head(adapted, tmp_path):
    again = adapt(write(tmp_path, map(as_json, reversed(verb_lines())), "labelled.jsonl"), tmp_path / "verbs")
    assert np.allclose(again.model.head(), adapted.model.head(), atol=1e-3)
    assert (again.before, again.after) == (adapted.before, adapted.after)


def test_another_model_is_refitted_on_its_own_features_and_never_on_held_out_sentences(tmp_path):
    lines = [f"The {person} {verb} the table and *soared*." for person in PEOPLE for verb in VERBS]
    held_out = write(tmp_path, [line.lower() for line in lines[:10]], "held-out.txt")
    result = adapt(write(tmp_path, lines), tmp_path / "out", held_out=held_out, model=TOY, all_words=True)
    assert (result.training_words, result.held_out_words, result.held_out_metaphors) == (30 * 7, 10 * 7, 10)
    assert (result.before.precision, result.after.f1) == (0.5, 1)


def test_unjudged_words_and_addresses_are_left_out(tmp_path):
    rows = [
        json.dumps({"tokens": [person, verb, "it", "at", "me@example.org"], "labels": [0, 1, None, None, 1]})
        for person in PEOPLE
        for verb in VERBS
    ]
    result = adapt(write(tmp_path, rows), tmp_path / "out", model=TOY, all_words=True)
    assert (result.training_words, result.held_out_words) == (64, 16)


def test_the_command_prints_the_scores_and_never_overwrites(tmp_path):
    arguments = ["adapt", str(write(tmp_path, verb_lines(60))), "-o", str(tmp_path / "mine")]
    lines = CliRunner().invoke(command, arguments).output.splitlines()
    assert lines[1].startswith("Before: precision") and lines[2].startswith("After:  precision")
    first = Model.open(tmp_path / "mine").id
    write(tmp_path, verb_lines(70))
    assert "exists already" in str(CliRunner().invoke(command, arguments).exception)
    assert Model.open(tmp_path / "mine").id == first


@pytest.mark.parametrize("lines", [[], verb_lines(8), [line.replace("*", "") for line in verb_lines(30)]])
def test_too_few_labels_leave_no_folder(tmp_path, lines):
    with pytest.raises(InputError, match="too few labels"):
        adapt(write(tmp_path, lines), tmp_path / "out", model=TOY)
    assert not (tmp_path / "out").exists()


def test_marks_as_people_type_them(tmp_path):
    path = tmp_path / "typed.txt"
    path.write_bytes(
        "\ufeff*Drowning* in debt\r\n\r\n  It **soared**, *fell flat*.\r2 * 3 is \\*not\\* a *dead*-end\n".encode()
    )
    assert marked(path) == [["Drowning"], ["soared", "fell flat"], ["dead"]]
    assert read_labelled(path)[2].text == "2 * 3 is *not* a dead-end"


def test_json_labels_as_programs_write_them(tmp_path):
    row = {"id": 7, "Tokens": list("abcdef"), "LABELS": [True, "1", 1.0, False, "0", None]}
    assert marked(write(tmp_path, ["", json.dumps(row)])) == [["a", "b", "c"]]


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ("It *fell*.", "It *rose.", "no partner"),
        (as_json("It *fell*"), '{"tokens": ["a"', "one JSON object"),
        (as_json("It *fell*"), "[" * 100_000, "one JSON object"),
        (as_json("It *fell*"), '{"text": "a"}', 'needs "tokens"'),
        (as_json("It *fell*"), '{"tokens": ["a", "b"], "labels": [1]}', "2 tokens but 1 labels"),
        (as_json("It *fell*"), '{"tokens": ["a"], "labels": ["B-MET"]}', "not 'B-MET'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_named(tmp_path, good, bad, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        read_labelled(write(tmp_path, [good, "", bad]))


def test_files_that_would_be_misread_are_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="plain text or JSON Lines"):
        read_labelled(write(tmp_path, ["id,text", "1,It *fell*"], "table.CSV"))
    for lines in (["// exported today", as_json("It *fell*")], ["[", " {", '  "tokens": ["a"]']):
        with pytest.raises(InputError, match="line 1: each line must be one JSON object"):
            read_labelled(write(tmp_path, lines))
    (tmp_path / "wide.txt").write_text("It *fell*", encoding="utf-16")
    assert read_labelled(tmp_path / "wide.txt") == read_labelled(write(tmp_path, ["It *fell*"]))
    (tmp_path / "binary.txt").write_bytes(b"It *fell* \x81\x8d")
    with pytest.raises(InputError, match="UTF-8"):
        read_labelled(tmp_path / "binary.txt")
    monkeypatch.setattr(annotated, "LARGEST_FILE", 5)
    with pytest.raises(InputError, match="limit"):
        read_labelled(write(tmp_path, ["It *fell*"]))


@given(st.lists(st.tuples(st.text(st.characters(categories=["L", "N"]), min_size=1), st.booleans()), min_size=1))
def test_the_marked_words_are_the_labelled_ones(tmp_path_factory, words):
    path = write(tmp_path_factory.getbasetemp(), [" ".join(f"*{word}*" if mark else word for word, mark in words)])
    assert marked(path) == [[word for word, mark in words if mark]]
    assert read_labelled(path)[0].text == " ".join(word for word, _ in words)
