"""Workbooks and Parquet files, read and given back."""

import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

from metaphrase.corpus import read_documents
from metaphrase.corpus.items import plain
from metaphrase.files.cells import is_blank


def test_a_workbook_comes_back_whole_with_one_more_column(run, rose):
    with xlsxwriter.Workbook("a.xlsx") as book:
        bold = book.add_format({"bold": True})
        first, second, notes, hidden = map(book.add_worksheet, ["May", "June", "Notes", "Raw"])
        first.write("B1", "Our survey")
        first.write_row("B3", ["text", "size", "check"], bold)
        first.write("B4", "It soared.\x0b<b>_x0041_")
        first.write_formula("C4", "=LEN(B4)", None, 21)
        first.write_formula("D4", "=NA()", None, "#N/A")
        first.write_blank("E4", None, bold)
        first.write_blank("G4", None, bold)
        for sheet in (second, hidden):
            sheet.write("A1", "Text")
            sheet.write_string("A2", "=It soared.")
        notes.write_column("A1", ["code", 1])
        hidden.hide()
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=May!$C$4:$C$4"})
        first.insert_chart("J1", chart)
    result = run("rewrite", "a.xlsx", "-o", "b.xlsx")
    assert result.status == 0 and all(name in "".join(result.err) for name in ("'Raw'", "'Notes'", "1 row above"))
    old, new = zipfile.ZipFile("a.xlsx"), zipfile.ZipFile("b.xlsx")
    changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"]
    book = openpyxl.load_workbook("b.xlsx")
    assert [book["May"][at].value for at in ("B1", "C4", "E3")] == ["Our survey", "=LEN(B4)", "literal"]
    assert book["May"]["E3"].font.bold and book["June"]["B2"].data_type == "s"
    may, june = read_documents("b.xlsx", text_column="literal")
    assert (may.text, may.meta["size"], may.meta["check"]) == (may.meta["text"].replace("soared", "rose"), 21, "#N/A")
    assert june.text == "=It rose."


def test_a_far_cell_with_only_a_style_is_no_obstacle(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["text", "It sank."])
        sheet.write_blank("XFD9000", None, book.add_format({"border": 1}))
    assert [found.text for found in read_documents(tmp_path / "a.xlsx")] == ["It sank."]


def test_parquet_keeps_its_pandas_types(run, rose):
    columns = {
        "text": ["It soared.", None],
        "month": pd.period_range("2024-03", periods=2, freq="M"),
        "parent": pd.array([2**60 + 1, None], "Int64"),
        "level": pd.Categorical(["low", "low"], ["low", "high"], ordered=True),
    }
    frame = pd.DataFrame(columns, index=pd.Index(["a", "b"], name="key"))
    frame.to_parquet("a.parquet")
    assert run("rewrite", "a.parquet", "-o", "b.parquet").status == 0
    pd.testing.assert_frame_equal(pd.read_parquet("b.parquet"), frame.assign(literal=["It rose.", ""]))
    assert next(read_documents("a.parquet")).meta == {
        "month": "2024-03",
        "parent": 2**60 + 1,
        "level": "low",
        "key": "a",
    }


def test_a_date_that_python_cannot_hold(run, rose):
    table = pa.table({"text": ["It soared.", "So."], "until": pa.array([2**48, 0], pa.timestamp("ms"))})
    pq.write_table(table, "a.parquet")
    assert [found.meta["until"][:11] for found in read_documents("a.parquet")] == ["10889-08-02", "1970-01-01T"]
    assert run("rewrite", "a.parquet", "-o", "b.parquet").status == 0
    assert pq.read_table("b.parquet").drop_columns("literal") == table


def test_a_data_frames_missing_values_are_empty_cells():
    missing = [pd.NA, pd.NaT, float("nan"), None]
    assert plain(missing) == [None] * 4 and all(map(is_blank, missing))
