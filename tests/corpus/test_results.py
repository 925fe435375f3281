import csv
import json
import os
import random
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metaphrase import InputError, Mapping
from metaphrase.corpus import concordance_rows, read_documents, read_results
from metaphrase.corpus.formats import delimited, workbook

FIXTURES = Path(__file__).parents[1] / "fixtures"
KINDS = ["jsonl", "parquet", "csv", "xlsx"]


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def resave(rows, path, separator=",", encoding="utf-8"):
    with open(path, "w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)
    return path


def studied(analysis):
    """What a concordance keeps of an analysis."""
    metaphors = [replace(found, alternatives=()) for found in analysis.metaphors]
    return analysis.id, analysis.meta, analysis.words, analysis.model, analysis.settings, metaphors, analysis.idioms


@pytest.mark.parametrize("kind", [*KINDS, "tsv"])
def test_results_read_back(run, analyzer, table, kind):
    assert run("analyze", table, "-o", f"out.{kind}").status == 0
    expected, found = list(analyzer.analyze_many(read_documents(table))), list(read_results(f"out.{kind}"))
    assert list(map(studied, found)) == list(map(studied, expected))
    if kind in ("jsonl", "parquet"):
        assert found == expected
    else:
        assert list(map(concordance_rows, found)) == list(map(concordance_rows, expected))


@pytest.mark.parametrize("kind", KINDS)
def test_half_an_emoji_and_no_documents_can_be_written(run, kind):
    for stdin, count in [(b'{"text": "Prices soared \\ud83d", "a": "\\ud83d"}', 1), (b"", 0)]:
        assert run("analyze", "--lines", "-o", f"out.{kind}", stdin=stdin).status == 0
        assert len(list(read_results(f"out.{kind}"))) == count


def test_no_text_becomes_a_formula(run, table):
    run("analyze", table, "-o", "out.csv")
    run("analyze", table, "-o", "out.xlsx")
    rows = rows_of("out.csv")
    assert {row["meta.source"] for row in rows} == {"'=A1"} and {row["verdict"] for row in rows} == {""}
    assert any(row["left"].startswith("'=1+1") for row in rows)
    sheet = zipfile.ZipFile("out.xlsx").read("xl/worksheets/sheet1.xml")
    assert b"=A1" in sheet and b"<f>" not in sheet


@given(st.text("'=+-@ \t1a"))
def test_defusing_can_be_undone(text):
    assert delimited.undefused(delimited.defused(text)) == text
    assert not delimited.defused(text).startswith(("=", "@", "\t"))


def test_rows_past_a_sheet_go_to_the_next(run, table, monkeypatch):
    run("analyze", table, "-o", "one.xlsx")
    monkeypatch.setattr(workbook, "SHEET_ROWS", 3)
    run("analyze", table, "-o", "many.xlsx")
    assert "xl/worksheets/sheet3.xml" in zipfile.ZipFile("many.xlsx").namelist()
    assert list(read_results("many.xlsx")) == list(read_results("one.xlsx"))


@pytest.mark.parametrize("kind", KINDS)
def test_format_1_still_opens(kind):
    first, second = read_results(FIXTURES / f"results-1.{kind}")
    assert (first.id, first.meta, first.words, first.settings["threshold"]) == ("1", {"code": "007"}, 10, 0.5)
    assert [(found.text, found.paraphrase, str(found.mapping)) for found in first.metaphors] == [
        ("attacked", "criticized", "ARGUMENT IS WAR")
    ]
    assert [found.idiom for found in first.idioms] == ["pull the plug"]
    assert first.text == "Critics attacked the plan, so the board pulled the plug."
    assert (second.words, second.metaphors) == (5, ())


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")])
def test_corrections_survive_a_spreadsheet(tmp_path, separator, encoding):
    metaphor, idiom, none = rows_of(FIXTURES / "results-1.csv")
    metaphor |= {"source": " Mêlée", "paraphrase": "faulted", "verdict": "Yes", "score": "0,97"}
    idiom["verdict"] = "NO "
    first, second = read_results(resave([none, idiom, metaphor], tmp_path / "a.csv", separator, encoding))
    assert [(m.paraphrase, m.score, m.mapping) for m in first.metaphors] == [
        ("faulted", 0.97, Mapping("ARGUMENT", "MÊLÉE", "plan", "IDEA", "MILITARY_UNIT"))
    ]
    assert (first.idioms, first.words, second.words) == ((), 10, 5)


def test_an_unclear_verdict_is_not_guessed(tmp_path):
    rows = rows_of(FIXTURES / "results-1.csv")
    rows[1]["verdict"] = "x"
    with pytest.raises(InputError, match="line 3: the verdict 'x' is unclear"):
        list(read_results(resave(rows, tmp_path / "a.csv")))


def test_a_newer_format_is_named(tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"format": 2}))
    resave([row | {"format": 2} for row in rows_of(FIXTURES / "results-1.csv")], tmp_path / "a.csv")
    for name in ("a.jsonl", "a.csv"):
        with pytest.raises(InputError, match="format 2 need a newer version"):
            list(read_results(tmp_path / name))


@pytest.mark.parametrize("kind", KINDS)
def test_damaged_results_give_analyses_or_one_clear_error(tmp_path, kind):
    original, chance, path = (FIXTURES / f"results-1.{kind}").read_bytes(), random.Random(1), tmp_path / f"a.{kind}"
    for _ in range(150):
        data = bytearray(original)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + chance.choice([0, 1, 1, 9])] = chance.choice(
                [b"", b",", b'"', b"-", b"9", b"\n", b"\xff", b"e9"]
            )
        path.write_bytes(data)
        try:
            analyses = list(read_results(path))
        except InputError as error:
            assert str(error).startswith(str(path))
        else:
            assert all(a.text[m.start : m.end] == m.text for a in analyses for m in a.metaphors)


@pytest.mark.parametrize("way", ["command", "python"])
def test_a_study_leaves_the_home_folder_empty(tmp_path, way):
    (home := tmp_path / "home").mkdir()
    own = {name: value for name, value in os.environ.items() if not name.startswith(("MPL", "XDG_"))}
    command = [sys.executable, "-m", "metaphrase", "study", FIXTURES / "results-1.jsonl", "-o", tmp_path / "a.html"]
    if way == "python":
        command[1:] = ["-c", "import sys, metaphrase.study as s; s.study(sys.argv[1]).html()", command[4]]
    subprocess.run(command, env=own | {"HOME": str(home)}, check=True)
    assert list(home.iterdir()) == []
