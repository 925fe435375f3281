import csv
import io
import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metaphrase.files import header
from metaphrase.files.table import Table
from metaphrase.files.user_table import read_user_table

CELLS = st.sampled_from(
    ["", " ", "text", "No comment", "Answer", "Response", "7", "2020", "It fell, hard.", "Why?", 'a "b"', "a\nb", "# x"]
) | st.text("ab ,;\t|\"'.1", max_size=5)


def read(content, *wanted):
    """The rows of data, the problems and the notes."""
    with patch.object(header, "_log") as log:
        rows = list(Table("t", io.StringIO(content, newline=""), wanted))
    notes = [call.args[0] % call.args[1:] for call in log.warning.call_args_list]
    return [row.named for row in rows if row.named is not None], [row for row in rows if row.problem], notes


def written(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "first", "count", "note"),
    [
        ("n,Why?\n1,Too dear.\n2,No answer\n3,text\n", {"n": "1", "Why?": "Too dear."}, 3, ""),
        ("Why?\nToo dear.\n\nAnswer\nToo slow.\n", {"Why?": "Too dear."}, 3, "took the row 'Why?'"),
        ("Day,Say in a few words what went wrong.\n1/2/2024,Lots.\n", {"Day": "1/2/2024"}, 1, "took the row"),
        ("Class,Your thoughts on the new school timetable\nA,Bad.\nA,Fine.\nA,Dull.\n", {"Class": "A"}, 3, "took"),
        ("red,too dear\nred,too slow\nred,fine\nred,dull\n", {"column 2": "too dear"}, 4, ""),
        ("Tell us what you made of the course\nIt was dull.\n", {}, 1, "took the row"),
        ("1,Why did it sink?\n2,No comment\n", {"column 1": "1"}, 2, ""),
        ("Ann,It sank at once.\nBo,Comment\n", {"column 1": "Ann"}, 2, ""),
        ("who,2019,Why?\nAnn,3,Too dear.\n", {"2019": "3"}, 1, "took the row"),
        ("Survey responses\nMay 2024\nn,why\n1,Too dear.\n", {"n": "1"}, 1, "2 rows above the table"),
        ("Made:,today\n\nn,who,text\n1,Ann,Too dear.\n", {"n": "1"}, 1, "1 row above the table"),
        ("Our survey\n\ntext\nToo dear.\n", {"text": "Too dear."}, 1, "1 row above the table"),
        ("n,text\n1,Too dear.\nn,text\n2,Too slow.\n", {"n": "1"}, 2, "1 row repeating the header"),
        ("n,text,note\n1,,\n2,,\n3,,\n4,,\n5,Late.,x\n", {"n": "1"}, 5, ""),
        (
            'EndDate,Q1\nEnd Date,Why?\n"{""ImportId"":""end""}",{}\n2024-01-02,Dear.\n',
            {"Q1": "Dear."},
            1,
            "2 rows of a",
        ),
        ("ResponseId,Q1\nResponse ID,Why?\nR_1,Dear.\n", {"Q1": "Dear."}, 1, "1 row of a survey"),
        ("Respondent,Pick,,Why?\n,A,B,Open-Ended Response\n1,A,B,Dear.\n", {"B": "B"}, 1, "1 row of a survey"),
        ('n\ttext\n1\t"Up, she said\n2\tDown.\n3\tOut"\n', {"text": '"Up, she said'}, 3, ""),
        ('n\ttext\n1\t"Up\nand down."\n', {"text": "Up\nand down."}, 1, ""),
    ],
)
def test_the_header_and_the_rows(content, first, count, note):
    rows, problems, notes = read(content)
    assert (len(rows), problems) == (count, []) and first.items() <= rows[0].items()
    assert [note in line for line in notes] == [True] * bool(note)


def test_a_cell_that_holds_the_wanted_name_is_no_header():
    rows, _, _ = read("kind,words\npost,It sank.\nreply,It rose.\n", "reply")
    assert [row["kind"] for row in rows] == ["post", "reply"]


@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), max_size=6), st.sampled_from(",;\t"))
def test_under_a_plain_header_every_row_is_read_whatever_it_says(cells, separator):
    expected = [{"id": str(n), "group": a, "Why?": b} for n, (a, b) in enumerate(cells)]
    content = written([["id", "group", "Why?"], *(row.values() for row in expected)], separator)
    assert read(content)[:2] == (expected, [])


@given(st.lists(st.lists(CELLS, max_size=4), max_size=8), st.sampled_from(",;\t"), st.sampled_from([(), ("text",)]))
def test_no_row_is_lost_without_a_note(cells, separator, wanted):
    content = written(cells, separator)
    every = list(Table("t", io.StringIO(content, newline=""), wanted))
    rows, problems, notes = read(content, *wanted)
    noted = sum(int(count) for note in notes if "left out" in note for count in re.findall(r"\d+", note))
    assert "".join(row.raw for row in every) == content
    assert len(rows) + len(problems) + noted == sum(any(map(str.strip, r.cells)) and not r.is_header for r in every)


def test_a_lexicon_is_read_like_any_table(tmp_path):
    (path := tmp_path / "own.csv").write_bytes("# ours; a; b\r\nWord;Plain Form\r\nmêlée;a  fight\r\n".encode("cp1252"))
    assert list(read_user_table(path, "word")) == [(f"{path}, line 3", {"word": "mêlée", "plain_form": "a fight"})]
