"""A concordance as a researcher edits it."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from synthetic import SPEECHES, figures, rows

from metaphrase import InputError, to_frame
from metaphrase.corpus import read_results, write_results
from metaphrase.corpus.concordance_text import laid_out
from metaphrase.study import study


@pytest.fixture
def sheet(tmp_path):
    write_results(SPEECHES, tmp_path / "a.csv")
    return pd.read_csv(tmp_path / "a.csv", dtype=str, keep_default_na=False)


@pytest.fixture
def saved(tmp_path):
    def saved(sheet, *added):
        pd.concat([sheet, pd.DataFrame(added)]).to_csv(tmp_path / "b.csv", index=False)
        return tmp_path / "b.csv"

    return saved


def sources(results, **options):
    return dict(rows(study(results, **options).tables["sources"], "name", "count"))


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_convert_keeps_every_field_of_a_finding(run, kind):
    first = SPEECHES[0]
    metaphors = tuple(replace(found, meaning="to harm", direct=True) for found in first.metaphors)
    analyses = [
        replace(first, metaphors=metaphors, idioms=(replace(first.idioms[0], paraphrase="left"),)),
        *SPEECHES[1:],
    ]
    write_results(analyses, "results.jsonl")
    assert run("convert", "results.jsonl", "-o", f"out.{kind}").status == 0
    kept = [[(one.meta, one.metaphors, one.idioms) for one in each] for each in (read_results(f"out.{kind}"), analyses)]
    assert kept[0] == kept[1]


def test_a_frame_says_what_is_worn():
    assert rows(to_frame(SPEECHES)[:2].fillna(""), "word", "worn", "name", "meta.topic") == [
        ["strangling", False, "TAXATION IS CHOKING", "tax"],
        ["took", True, "", "tax"],
    ]


def test_results_are_not_analyzed_as_texts_or_overwritten(run):
    write_results(SPEECHES, "results.jsonl")
    assert "metaphrase convert" in run("analyze", "results.jsonl", "-o", "x.csv").err[0]
    assert "is an input" in run("convert", "results.jsonl", "-o", "results.jsonl").err[0]
    assert not Path("x.csv").exists()


def test_a_converted_concordance_keeps_its_verdicts(run, sheet, saved):
    sheet.loc[0, "verdict"] = "no"
    assert run("convert", saved(sheet), "-o", "c.xlsx").status == 0
    assert "1 rejected" in study("c.xlsx").methods[1]
    assert "lacks the whole texts" in run("convert", "c.xlsx", "-o", "c.jsonl").err[0]


def test_results_without_the_field_count_every_word(tmp_path, sheet, saved):
    records = [analysis.to_dict() for analysis in SPEECHES]
    for found in (found for record in records for found in record["metaphors"] + record["idioms"]):
        del found["worn"]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert sources(tmp_path / "a.jsonl") == sources(saved(sheet.drop(columns="worn"))) == sources(SPEECHES, worn=True)


def test_a_users_column_in_an_earlier_concordance_stays_theirs(saved):
    sheet = pd.read_csv(Path(__file__).parents[1] / "fixtures/results-1.csv", dtype=str)
    first, _ = read_results(saved(sheet.rename(columns={"code": "topic"})))
    assert (first.meta, first.metaphors[0].mapping.topic) == ({"topic": "007"}, None)


def test_rows_pasted_twice_count_once_and_a_differing_copy_is_refused(sheet, saved):
    assert sources(saved(pd.concat([sheet, sheet]))) == sources(SPEECHES)
    with pytest.raises(InputError, match=r"line 8: this row and line 2 say different things"):
        study(saved(pd.concat([sheet, sheet.assign(verdict="no")])))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_corrected_concordance_with_a_backup_sheet_saved_by_libreoffice(tmp_path):
    write_results(SPEECHES, tmp_path / "a.xlsx")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    at = {cell.value: cell.column for cell in book.active[1]}
    book.active.cell(2, at["verdict"], "no")
    book.active.cell(6, at["source"], "weather")
    book.copy_worksheet(book.active)
    book.save(tmp_path / "a.xlsx")
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    subprocess.run([*office, "--convert-to", "xlsx", "--outdir", tmp_path / "out", tmp_path / "a.xlsx"], check=True)
    assert sources(tmp_path / "out/a.xlsx") == {"JOURNEY": 1, "WEATHER": 1}
    assert "1 rejected, 1 changed, 0 added" in study(tmp_path / "out/a.xlsx").methods[1]


def test_a_renamed_verdict_is_refused(sheet, saved):
    with pytest.raises(InputError, match="no column 'verdict'"):
        study(saved(sheet.rename(columns={"verdict": "my verdict"})))


def test_a_group_changed_on_some_rows_is_refused_but_remarks_are_not(sheet, saved):
    sheet["remark"] = list("uvwxyz")
    assert len(study(saved(sheet), by="party").tables["groups"]) == 4
    sheet.loc[1, "party"] = "Right"
    with pytest.raises(InputError, match="'party' of document a is 'Left' on one row and 'Right' at line 3"):
        study(saved(sheet), by="party")


@pytest.mark.parametrize(("typed", "meant"), [("jorney", "JOURNEY"), ("WRA", "WAR")])
def test_a_mistyped_domain_is_refused_unless_it_is_meant(sheet, saved, typed, meant):
    sheet.loc[0, "source"] = typed
    with pytest.raises(InputError, match=f"line 2: .*did you mean {meant}"):
        study(saved(sheet))
    sheet.loc[0, "source"] = f"{typed}!"
    assert typed.upper() in sources(saved(sheet))


def test_a_corrected_domain_drops_its_old_frame_and_name_and_is_counted(sheet, saved):
    sheet.loc[0, "source"], sheet.loc[1, "worn"], sheet.loc[2, "verdict"], sheet.loc[4, "verdict"] = (
        "war",
        "no",
        "no",
        "y",
    )
    result = study(saved(sheet))
    assert set(result.tables["mappings"]["name"]) == {
        "DIFFICULTY IS WAR",
        "THINKING IS OBJECT",
        "IMMIGRATION IS A FLOOD",
    }
    assert list(result.tables["frames"]["name"]) == ["FLOOD"]
    assert "1 rejected, 2 changed, 0 added, and 1 confirmed" in result.methods[1]


def test_a_missed_metaphor_is_added_without_counting_characters(sheet, saved):
    copied = sheet.iloc[0].to_dict() | {"word": "border", "start": "", "source": "container"}
    typed = {"document": "2", "word": "came", "target": "change", "source": "motion"}
    elsewhere = {"id": "c", "left": "Nothing", "word": "happened", "right": "here.", "target": "life", "source": "game"}
    path = saved(sheet, copied, typed, elsewhere)
    first, second, third = read_results(path)
    assert (first.metaphors[1].start, first.metaphors[1].lemma) == (SPEECHES[0].text.index("border"), "border")
    assert second.metaphors[1].start == SPEECHES[1].text.index("came")
    assert third.text.strip() == "Nothing happened here."
    assert sources(path) == sources(SPEECHES) | {"CONTAINER": 1, "MOTION": 1, "GAME": 1}
    assert "3 added" in study(path).methods[1]


def test_an_extended_metaphor_shows_where_sentences_are_missing(tmp_path):
    text = (
        "A [storm|MONEY|WEATHER] came. We met on Monday. Its [clouds|MONEY|WEATHER] stay. It will [rain|MONEY|WEATHER]."
    )
    write_results([figures(text)], tmp_path / "a.csv")
    assert study(tmp_path / "a.csv").tables["extended"]["marked"][0] == "storm came. […] Its clouds stay. It will rain"


@given(st.lists(st.tuples(st.integers(0, 12), st.text("ab", min_size=1, max_size=5)), max_size=5))
def test_sentences_stand_at_their_offsets_whatever_the_gaps(pieces):
    contexts, end = [], 0
    for gap, piece in pieces:
        contexts.append((end + gap, piece))
        end += gap + len(piece)
    text = laid_out(contexts * 2)
    assert len(text) == end and all(text.startswith(piece, start) for start, piece in contexts)
