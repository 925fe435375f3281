import csv
import gzip
import io
import json
import zipfile
from datetime import date

import docx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from metaphrase import InputError
from metaphrase.corpus import read_documents
from metaphrase.corpus.reading import Corpus
from metaphrase.corpus.sources import argument_sources
from metaphrase.files import limits

ROWS = [["code", "speaker", "text"], ["007", "Zoë Ann Lee", "Prices soared, “again”."], ["NA", "Bo", 'A "new"\nline.']]
EXPECTED = [(text, {"code": code, "speaker": speaker}) for code, speaker, text in ROWS[1:]]


def read(path, **options):
    return [(document.text, document.meta) for document in read_documents(path, **options)]


def delimited(rows, separator=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, **options).writerows(rows)
    return file.getvalue()


def saved(tmp_path, name, data):
    path = tmp_path / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("above", ["", "Survey of prices\r\n\r\n", "sep={}\r\n"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, encoding, separator, above):
    text = above.format(separator) + delimited([*ROWS[:2], [], ["", "", ""], ROWS[2]], separator)
    assert read(saved(tmp_path, "A.CSV", text.encode(encoding))) == EXPECTED


def test_an_accent_far_into_a_windows_file(tmp_path):
    path = saved(tmp_path, "a.txt", ("Prices rose.\n" * 20_000 + "The café’s shut.").encode("cp1252"))
    assert read(path)[0][0].endswith("The café’s shut.")


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("text\nPrices rose, again.\nWages fell, too.\n", ["Prices rose, again.", "Wages fell, too."]),
        ("Prices rose, again.\nWages fell, too.\n", ["Prices rose, again.", "Wages fell, too."]),
        ('n\ttext\n1\t"Go," he said.\n2\t"Never closed\n3\tFine.\n', ['"Go," he said.', '"Never closed', "Fine."]),
        ('n, text\n1, "Up, and away"\n', ["Up, and away"]),
        (",who,said\n0,Ann B. Lee,we are all in deep\n", ["we are all in deep"]),
        ("type,blurb\ntext,Prices soared.\nimage,Wages fell hard.\n", ["Prices soared.", "Wages fell hard."]),
        ("n,What do you think of the new plan?\n1,it is a mess\n", ["it is a mess"]),
        ("n,party,Why?\n1,Red,\n2,Blue,\n", ["", ""]),
        ("n,text\n", []),
        ("", []),
    ],
)
def test_the_obvious_text_column_is_taken(tmp_path, content, texts):
    assert [text for text, _ in read(saved(tmp_path, "a.csv", content))] == texts


def test_an_unclear_text_column_names_the_candidates(tmp_path):
    path = saved(tmp_path, "a.csv", "n,pros,cons\n1,it is very cheap,it breaks a lot\n")
    with pytest.raises(InputError, match=r"--text-column, one of 'pros', 'cons'$"):
        read(path)
    assert read(path, text_column="Cons") == [("it breaks a lot", {"n": "1", "pros": "it is very cheap"})]


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")), max_size=5))
def test_any_text_survives_csv(texts):
    content = delimited([["n", "text"], *enumerate(texts)], quoting=csv.QUOTE_NONNUMERIC)
    items = list(Corpus(argument_sources([content], "csv")))
    assert [item.document.text for item in items if item.document] == texts


@given(st.text('a ,;"\n\r\t{}[]:\\1'), st.sampled_from(["csv", "tsv", "jsonl", "markdown"]))
def test_any_bytes_give_entries_or_one_clear_error(content, kind):
    try:
        items = list(Corpus(argument_sources([content], kind)))
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert not any(item.document and item.problem for item in items)


def test_a_workbook_with_a_cover_sheet_a_title_and_margins(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write(0, 0, "About this file")
        sheet = book.add_worksheet()
        sheet.write(1, 1, "Survey")
        for number, row in enumerate(ROWS):
            sheet.write_row(3 + number, 1, row)
        sheet.write_column(3, 4, ["year", 2019, date(2020, 2, 1)], book.add_format())
        sheet.write_datetime(5, 4, date(2020, 2, 1), book.add_format({"num_format": "dd/mm/yyyy"}))
    years = [2019, "2020-02-01"]
    assert read(tmp_path / "a.xlsx") == [(t, meta | {"year": y}) for (t, meta), y in zip(EXPECTED, years, strict=True)]


def test_a_cell_merged_downwards_holds_for_each_row(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row("B3", ["speaker", "text"])
        sheet.merge_range("B4:B5", "Ann")
        sheet.write_column("C4", ["One.", "Two.", "Three."])
    assert [meta["speaker"] for _, meta in read(tmp_path / "a.xlsx")] == ["Ann", "Ann", ""]


def test_a_stray_cell_in_the_far_corner_is_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD4000", "x")
    with pytest.raises(InputError, match="reaches to XFD4000"):
        read(tmp_path / "a.xlsx")


@pytest.mark.parametrize("name", ["a.xlsx", "a.docx"])
def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part.xml", " " * 2000)
    with pytest.raises(InputError, match="unpacks to 2,000 bytes"):
        read(tmp_path / name)


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.docx", "a.pdf", "a.txt.gz", "a.csv.xz", "a.txt"])
def test_a_damaged_file_is_named(tmp_path, name):
    with pytest.raises(InputError, match=f"{name}: "):
        read(saved(tmp_path, name, b"\x81\x8d\x90 not what its name says"))


def test_parquet_json_lines_and_json_arrays(tmp_path):
    objects = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
    pq.write_table(pa.Table.from_pylist(objects), tmp_path / "a.parquet")
    saved(tmp_path, "a.jsonl.gz", gzip.compress("\r\n\r\n".join(map(json.dumps, objects)).encode("utf-8-sig")))
    saved(tmp_path, "a.json", json.dumps(objects, indent=2))
    assert [read(tmp_path / name) for name in ("a.parquet", "a.jsonl.gz", "a.json")] == [EXPECTED] * 3


def test_docx_paragraphs_and_tables_in_order(tmp_path):
    document = docx.Document()
    document.add_paragraph("Prices ").add_run("soared.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.add_paragraph("The end.")
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx")[0][0] == "Prices soared.\n\nIn a cell.\n\nThe end.\n"


def test_pdf_with_a_word_broken_by_typesetting(tmp_path):
    from matplotlib.figure import Figure

    figure = Figure()
    figure.text(0.1, 0.5, "The govern-\nment stumbled.")
    figure.savefig(tmp_path / "a.pdf")
    Figure().savefig(tmp_path / "scan.pdf")
    assert read(tmp_path / "a.pdf")[0][0].split() == ["The", "government", "stumbled."]
    with pytest.raises(InputError, match="needs OCR"):
        read(tmp_path / "scan.pdf")


def test_a_folder_gives_file_and_folder_as_meta(tmp_path):
    for name in ("right/b.md", "left/a.txt", "left/.hidden.txt", "left/~$lock.docx", "left/photo.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        saved(tmp_path, name, name)
    assert read(tmp_path) == [
        ("left/a.txt", {"file": "a.txt", "folder": "left"}),
        ("right/b.md", {"file": "b.md", "folder": "right"}),
    ]
