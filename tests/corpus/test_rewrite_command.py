import json
from datetime import date
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from python_calamine import CalamineWorkbook


def test_the_rewrite_is_that_of_the_api(run, analyzer, texts):
    assert run("rewrite", "-t", texts[0]).out.decode() == analyzer.rewrite(texts[0]) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("lines", [[], ["--lines"]])
def test_no_byte_outside_an_edit_changes(run, rose, encoding, lines):
    text = "  The café’s prices \t soared.\r\n\r\nThey\rsoared\n again. "
    Path("a.txt").write_bytes(text.encode(encoding))
    expected = text.replace("soared", "rose").encode(encoding)
    assert run("rewrite", "a.txt", *lines).out == run("rewrite", *lines, stdin=text.encode(encoding)).out == expected
    assert run("rewrite", "a.txt", *lines, "-o", "b.txt").status == 0
    assert Path("b.txt").read_bytes() == expected


def test_csv_comes_back_as_it_was_with_one_more_column(run, rose):
    Path("a.csv").write_bytes(b'Prices\r\n\r\nn;text;x\r\n"007";It soared, fast.;-\r\n;;\r\n8;@a soared\r\n')
    assert run("rewrite", "a.csv").out == (
        b'Prices\r\n\r\nn;text;x;literal\r\n"007";It soared, fast.;-;"It rose, fast."\r\n'
        b";;\r\n8;@a soared;;'@a rose\r\n"
    )


def test_json_lines_keep_their_spelling_and_their_bad_lines(run, rose):
    result = run("rewrite", stdin=b'{"n":1.10,"text":"It soared."}\nbad\n')
    assert (result.out, result.status) == (b'{"n":1.10,"text":"It soared.", "literal": "It rose."}\nbad\n', 3)


def test_typed_tables_keep_their_types(run, rose):
    original = pa.table(
        {"code": ["007"], "n": pa.array([7], pa.int8()), "day": [date(2020, 2, 1)], "text": ["=It soared."]}
    )
    pq.write_table(original, "a.parquet")
    for given, out in [("a.parquet", "b.parquet"), ("a.parquet", "b.xlsx"), ("b.xlsx", "c.jsonl")]:
        assert run("rewrite", given, "-o", out).status == 0
    assert pq.read_table("b.parquet") == original.append_column("literal", [["=It rose."]])
    rows = CalamineWorkbook.from_path("b.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert rows[1] == ["007", 7, date(2020, 2, 1), "=It soared.", "=It rose."]
    assert json.loads(Path("c.jsonl").read_text())["literal_2"] == "=It rose."


def test_a_folder_comes_back_as_a_folder_without_its_unreadable_file(run, rose):
    Path("in/sub").mkdir(parents=True)
    Path("in/bad.txt").write_bytes(b"\x81\x8d")
    Path("in/empty.txt").touch()
    Path("in/sub/a.txt").write_text("It soared.")
    Path("in/b.csv").write_text("text\nIt soared.\n")
    assert run("rewrite", "in", "-o", "out").status == 3
    written = {path.as_posix(): path.read_text() for path in Path("out").rglob("*.*")}
    assert written == {
        "out/empty.txt": "",
        "out/sub/a.txt": "It rose.",
        "out/b.csv": "text,literal\nIt soared.,It rose.\n",
    }
    assert "is an input" in run("rewrite", "in", "-o", "in").err[0]


@pytest.mark.parametrize("lines", [[], ["--lines"]])
def test_markdown_blocks_are_hidden_from_the_analysis(run, rose, lines):
    text = (
        "---\ntitle: it soared\n---\nIt {0}.\n\n    code soared\n\n- a list\n\n    that {0}\n\n"
        "````\n```\nsoared\n````\nSee [it soared], not [this {0}].\n\n[It  soar{1}]: /a\n"
    )
    Path("a.md").write_text(text.format("soared", "ed"))
    out = run("rewrite", "a.md", *lines).out.decode()
    assert out.splitlines()[:-1] == text.format("rose", "ed").splitlines()[:-1]


def test_an_open_quotation_mark_does_not_swallow_the_new_column(run, tmp_path):
    (tmp_path / "a.csv").write_text('id,review\n1,"It broke\n2,ok\n')
    assert run("rewrite", "a.csv", "-o", "b.csv").status == 0
    assert (tmp_path / "b.csv").read_text().splitlines()[1] == '1,"""It broke","""It broke"'
