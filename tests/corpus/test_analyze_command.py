import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metaphrase.corpus.formats import conllu
from metaphrase.display import terminal
from metaphrase.files.decoding import BLOCK


def test_every_way_in_gives_the_record_of_the_api(run, analyzer, tmp_path, texts):
    (tmp_path / "a.txt").write_bytes(texts[2].encode("utf-8-sig"))
    expected = analyzer.analyze(texts[2]).to_dict()
    assert run("analyze", "--format", "jsonl", "-t", texts[2]).records == [expected]
    assert run("analyze", "--format", "jsonl", stdin=texts[2].encode()).records == [expected]
    meta = {"file": "a.txt", "folder": tmp_path.name}
    assert run("analyze", "--format", "jsonl", "a.txt").records == [expected | {"id": "a.txt", "meta": meta}]


def test_a_pipe_whose_first_read_ends_inside_a_character(run):
    text = " " * (BLOCK - 1) + "€5"
    assert run("analyze", "--format", "jsonl", stdin=text.encode()).records[0]["text"] == text


def test_each_line_is_a_document(run):
    records = run("analyze", "--lines", "--format", "jsonl", stdin=b"One.\r\n\r\nTwo.").records
    assert [(record["id"], record["text"]) for record in records] == [("1", "One."), ("2", ""), ("3", "Two.")]


@pytest.mark.parametrize("command", ["analyze", "rewrite"])
def test_empty_input_is_fine(run, command):
    result = run(command)
    assert (result.status, result.out, result.err) == (0, b"", [])


@pytest.mark.parametrize("bad", [b"{oops", b"[1]", b'{"n": 1}', b'{"text": 5}', b'{"text": "\x81"}', b'{"a":' * 5000])
def test_a_bad_line_is_named_and_the_others_are_analyzed(run, tmp_path, bad):
    (tmp_path / "a.jsonl").write_bytes(b'{"text": "One."}\n' + bad + b'\n{"text": "Three."}\n')
    result = run("analyze", "a.jsonl", "--format", "jsonl")
    assert [record["id"] for record in result.records] == ["1", "3"]
    assert result.status == 3
    assert len(result.err) == 1 and "a.jsonl, line 2: " in result.err[0]


def test_a_document_that_breaks_the_analysis_spares_its_batch(run, analyzer, monkeypatch):
    read = analyzer.reader.read

    def failing(unread):
        if any("Two" in item.prose.text for item in unread):
            raise RuntimeError("broken")
        return read(unread)

    monkeypatch.setattr(analyzer.reader, "read", failing)
    result = run("analyze", "--lines", "--format", "jsonl", stdin=b"One.\nTwo.\n" + b"More.\n" * 300)
    assert [record["id"] for record in result.records] == ["1", *map(str, range(3, 303))]
    assert result.status == 3 and "line 2: the analysis failed" in result.err[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt"),
        (["binary.txt"], "not utf-8"),
        (["-t", "a", "--threshold", "2"], "--threshold"),
        (["-t", "a", "--encoding", "rot13"], "rot13"),
        (["-t", "a", "--model", "."], "not a whole model"),
        (["-t", "a", "-o", "no/where.jsonl"], "no folder"),
        (["-t", "a", "-o", "out.docx"], "cannot write .docx"),
        (["-t", "a", "--format", "xlsx"], "-o"),
        (["-t", "a", "binary.txt"], "not both"),
        (["binary.txt", "-o", "out.jsonl"], "not utf-8"),
    ],
)
@pytest.mark.parametrize("command", ["analyze", "rewrite"])
def test_a_mistake_is_one_line_and_leaves_nothing(run, tmp_path, command, arguments, cause):
    (tmp_path / "binary.txt").write_bytes(b"\x81\x8d\x90")
    result = run(command, *arguments)
    assert result.status in (1, 2)
    assert len(result.err) == 1 and cause in result.err[0]
    assert os.listdir() == ["binary.txt"]


@pytest.mark.parametrize("command", ["analyze", "rewrite"])
@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_an_input_is_never_overwritten(run, table, command, link):
    before = table.read_bytes()
    if link:
        link(table, "other.jsonl")
    for given_input in (table, "."):
        result = run(command, given_input, "-o", "other.jsonl" if link else "./in.jsonl")
        assert result.status == 1 and "is an input" in result.err[-1]
    assert table.read_bytes() == before


def test_a_closed_pipe_is_quiet(long_file):
    command = [sys.executable, "-m", "metaphrase", "analyze", long_file, "--lines", "--format", "jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b'{"format"')
        process.stdout.close()
        assert process.stderr.read() == b""


def test_the_progress_bar_counts_documents(run, long_file):
    assert "1200/1200" in run("analyze", long_file, "--lines", "--progress", "-o", "out.jsonl").err[-1]


def test_pretty_is_plain_in_a_pipe_and_spells_out_escapes(run):
    out = run("analyze", "-t", "Prices soared. \x1b]0;title\x07\x9b2J").out.decode()
    assert "Prices soared." in out and "\n    soared" in out
    assert r"\x1b]0;title\x07\x9b2J" in out and "\x1b" not in out


def test_pretty_shows_meanings_and_names_and_worn_metaphors_only_on_request(analyzer):
    text = "Prices soared, so we took a decision."
    analysis = analyzer.with_options(min_confidence=0).analyze(text)
    [soared] = analysis.figures()
    plain = terminal.render(analysis, color=False, titled=False).splitlines()
    assert plain == [text, f'    soared -> {soared.paraphrase}  "{soared.meaning}"  {soared.mapping.name}']
    with_worn = terminal.render(analyzer.with_options(worn=True).analyze(text), color=True, titled=False)
    assert "\x1b[4mtook" in with_worn and "\x1b[1msoared" in with_worn and "(worn)" in with_worn


def test_conllu_has_ten_columns_and_the_metaphors(run, analyzer, texts):
    lines = run("analyze", "--format", "conllu", "-t", texts[2]).out.decode().splitlines()
    words = [line.split("\t") for line in lines if line[:1].isdigit()]
    assert {len(word) for word in words} == {10}
    assert [w[1] for w in words if "Metaphor=" in w[9]] == [m.text for m in analyzer.analyze(texts[2]).metaphors]
    assert sum(word[6:8] == ["0", "root"] for word in words) == 2
    assert "# text = Prices soared, and hope faded at the café." in lines


@given(st.integers(1, 12).flatmap(lambda n: st.lists(st.integers(-1, n - 1), min_size=n, max_size=n)))
def test_any_arcs_become_one_tree(heads):
    tree = conllu.tree(heads, ["dep"] * len(heads))
    assert tree.count(-1) == 1
    for at in range(len(tree)):
        for _ in tree:
            at = tree[at] if at >= 0 else at
        assert at == -1


def test_conllu_ids_are_valid_and_unique_and_forms_are_plain(run):
    line = '{"id": "a b/c", "text": "Cafe\\u0301 &amp; ba\\u00adr"}\n'
    out = run("analyze", "--format", "conllu", stdin=line.encode() * 2).out.decode()
    assert re.findall("# sent_id = (.*)", out) == ["a_b_c-1-1", "a_b_c-2-1"]
    assert "# text = Café & bar\n" in out and '# document = "a b/c"\n' in out


def test_on_windows_only_file_arguments_are_patterns(run, monkeypatch, tmp_path):
    (tmp_path / "tax.txt").write_text("It sank.")
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    assert run("analyze", "--format", "jsonl", "-t", "tax*").records[0]["text"] == "tax*"
    assert run("analyze", "--format", "jsonl", "tax*").records[0]["text"] == "It sank."
