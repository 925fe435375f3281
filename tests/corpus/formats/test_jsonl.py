import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from metaphrase import InputError
from metaphrase.corpus import read_documents

TEXTS = ["Rents soared in the spring.", "Nobody could pay them."]
VALUES = st.recursive(
    st.none() | st.integers() | st.text('a}{"\\'),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text("a}", max_size=2), inner, max_size=2),
    max_leaves=4,
)


def read(tmp_path, value, lines=False, **options):
    (path := tmp_path / "a.json").write_text(
        "\n".join(map(json.dumps, value)) if lines else json.dumps(value, indent=1)
    )
    return list(read_documents(path, **options))


@pytest.mark.parametrize("lines", [True, False])
@pytest.mark.parametrize(
    ("record", "path"),
    [
        (lambda text: {"kind": "k1", "data": {"body": text}}, "data.body"),
        (lambda text: {"name": f"a{len(text)}", "turns": [{"role": "user", "said": text}]}, "turns.said"),
        (lambda text: {"said": text, "user": {"description": f"i like {len(text)} cats"}}, "said"),
        (lambda text: {"prompt": "What happened to the rents in your town?", "a.b": text}, "a.b"),
    ],
)
def test_nested_text_is_found_or_named(tmp_path, lines, record, path):
    for column in (None, path):
        assert [found.text for found in read(tmp_path, list(map(record, TEXTS)), lines, text_column=column)] == TEXTS


def test_each_element_of_a_list_is_a_document_with_the_fields_around_it(tmp_path):
    page = {"kind": "Page", "posts": [{"id": f"p{n}", "text": text} for n, text in enumerate(TEXTS)]}
    assert [(found.id, found.meta) for found in read(tmp_path, page)] == [
        (name, {"kind": "Page", "posts.id": name}) for name in ("p0", "p1")
    ]


@pytest.mark.parametrize("records", [[{"id": "ab"}, {"id": "cd"}], [{"tag": "news"}] * 2, [{"x": "t1"}, {"x": "t3"}]])
def test_an_id_or_a_constant_is_not_the_text(tmp_path, records):
    with pytest.raises(InputError, match="which column"):
        read(tmp_path, [record | {"n": 1} for record in records])


def test_an_array_comes_back_as_an_array(run, rose):
    content = '[\n {"n": 1.10, "a": {"text": "It soared."}\n },\n {"a": {"text": "}"}}\n]\n'
    expected = '[\n {"n": 1.10, "a": {"text": "It soared."}, "literal": "It rose."\n },\n {"a": {"text": "}"}, "literal": "}"}\n]\n'  # noqa: E501
    Path("a.json").write_text(content)
    for source, out in [("a.json", "b.json"), ("a.json", "b.jsonl"), ("b.jsonl", "c.json")]:
        assert run("rewrite", source, "-o", out, "--text-column", "a.text").status == 0
    assert Path("b.json").read_text() == run("rewrite", stdin=content.encode()).out.decode() == expected
    assert [json.loads(line)["literal"] for line in Path("b.jsonl").read_text().splitlines()] == ["It rose.", "}"]
    assert len(json.loads(Path("c.json").read_text())) == 2


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.lists(VALUES, max_size=3))
def test_a_rewrite_adds_its_field_and_nothing_else(run, rose, values):
    turns = [{"before": value, "text": "It soared.", "after": value} for value in values]
    Path("a.json").write_text(json.dumps([{"turns": [*turns, {"text": ""}]}]))
    [record] = json.loads(run("rewrite", "a.json", "--text-column", "turns.text").out)
    assert record["turns"][:-1] == [turn | {"literal": "It rose."} for turn in turns]
