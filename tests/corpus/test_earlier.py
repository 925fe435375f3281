from pathlib import Path

import pytest


@pytest.fixture
def folder(run):
    Path("in").mkdir()
    Path("in/a.txt").write_text("Prices soared.")


def test_earlier_results_are_not_input(run, folder):
    for name in ("r.jsonl", "r.csv", "r.tsv", "r.xlsx", "r.parquet", "r.conllu", "r.txt", "r.jsonl"):
        assert run("analyze", "in", "-o", f"in/{name}").status == 0
    for _ in range(2):
        assert run("rewrite", "in", "-o", "in/plain/").status == 0
    Path("in/report-tables").mkdir()
    for name in ("report.html", "report-tables/rates.csv"):
        Path("in", name).write_text("text\nIt sank.\n")
    result = run("analyze", "in", "--format", "jsonl")
    assert [record["id"] for record in result.records] == [str(Path("in/a.txt"))]
    assert "left out 10 earlier" in result.err[0]


def test_a_subfolder_of_originals_is_not_overwritten(run, folder):
    Path("in/old").mkdir()
    Path("in/old/a.txt").write_text("Mine.")
    assert "is an input" in run("rewrite", "in", "-o", "in/old/").err[0]
    assert Path("in/old/a.txt").read_text() == "Mine."
