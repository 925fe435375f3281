from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from metaphrase import InputError
from metaphrase.study.dates import Dates, Periods
from metaphrase.study.design import PERIODS


def read(*values, layout=None):
    dates = Dates("date", layout)
    codes = [dates.code(value, "7") for value in values]
    days, precision = dates.resolve()
    return [str(days[code]) if code >= 0 else None for code in codes], precision


@pytest.mark.parametrize(
    "spelling",
    [
        *("2021-03-25", "2021/3/25", "2021.03.25", "20210325", "25/03/2021", "3/25/2021", "25.03.2021", "25. 3. 2021"),
        *("25-03-2021", "March 25, 2021", "25 Mar 2021", "25-MAR-2021", "Thursday, March 25th, 2021", "2021-Mar-25"),
        *("2021-03-25 00:00:00", "2021-03-25T23:59:59.123-05:00", "2021-03-25T10:00:00Z", "3/25/2021 9:05 PM"),
        *("Thu Mar 25 20:19:24 +0000 2021", "Thu, 25 Mar 2021 08:00:00 GMT", "March 25, 2021 at 9:05 a.m. EST"),
        *("Thu Mar 25 20:19:24 CEST 2021", "1616666400", "1616666400000", "1616666400.5", "25th of March 2021"),
        *("44280", "44280.4375", "44280,5", "2021032510", "202103251030", "20210325103059", "20210325T103059Z"),
    ],
)
def test_every_spelling_of_a_day(spelling):
    assert read(spelling) == (["2021-03-25"], "day")


@pytest.mark.parametrize(
    ("spelling", "start", "precision"),
    [
        ("1789", "1789-01-01", "year"),
        ("1990.0", "1990-01-01", "year"),
        ("1990s", "1990-01-01", "decade"),
        *((month, "2021-09-01", "month") for month in ("2021-09", "9/2021", "September 2021", "Sept. 2021")),
        *((quarter, "2021-07-01", "quarter") for quarter in ("2021Q3", "2021-Q3", "Q3 2021")),
    ],
)
def test_coarser_dates_keep_their_precision(spelling, start, precision):
    assert read(spelling, "2021-03-25") == ([start, "2021-03-25"], precision)


def test_one_clear_date_settles_the_order_of_all_that_are_written_like_it():
    days, _ = read("01/02/2024", "13/02/2024", "01-02-2024", "02-13-2024", "05.05.2024", "", "n/a")
    assert days == ["2024-02-01", "2024-02-13", "2024-01-02", "2024-02-13", "2024-05-05", None, None]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["01/02/2024", "2024-02-13"], "01/02/2024 may be day or month first: give --date-format %d/%m/%Y or"),
        (["13/02/2024", "02/13/2024"], "mixes day-first and month-first"),
        *(
            ([value], f"document 7 is '{value}'.*--date-format")
            for value in [
                "3/25/21",
                "25-Mar-21",
                "March 25",
                "2021-25-03",
                "31/02/2021",
                "0001-01-01",
                "spring 2021",
            ]
        ),
    ],
)
def test_an_unclear_date_is_never_guessed(values, message):
    with pytest.raises(InputError, match=message):
        read(*values)


def test_a_layout_settles_unclear_dates():
    assert read("01/02/24", layout="%d/%m/%y")[0] == ["2024-02-01"]
    assert read("01/02/2024 9:30", "01/03/2024", layout="%m/%d/%Y")[0] == ["2024-01-02", "2024-01-03"]
    with pytest.raises(InputError, match="does not fit"):
        read("2024-01-02", layout="%d/%m/%y")


def test_a_date_is_never_in_the_future_without_a_note():
    year = date.today().year
    ahead = f"25/03/{(year + 2) % 100:02}"
    assert read(ahead, "25/03/99", layout="%d/%m/%y")[0] == [f"{year - 98}-03-25", "1999-03-25"]
    for layout, value, note in [("%d/%m/%y", ahead, f"read as {year - 98}"), (None, str(year + 2), "in the future")]:
        dates = Dates("date", layout)
        dates.code(value, "7")
        assert note in dates.notes()[0]


@given(st.lists(st.text("0123456789-/.: TZQsMarch+", max_size=24), min_size=1, max_size=3))
def test_any_value_is_a_date_or_gets_a_message(values):
    try:
        days, _ = read(*values)
    except InputError as error:
        assert "'date'" in str(error)
    else:
        assert all(day is None or date.fromisoformat(day) for day in days)


@given(st.lists(st.dates(date(1000, 1, 1), date(2100, 1, 1)), min_size=1, max_size=8), st.sampled_from(PERIODS))
def test_a_day_falls_in_the_period_that_starts_last_before_it(dates, name):
    days = np.array(dates, dtype="datetime64[D]")
    periods = Periods.of(days, "day", name)
    assert list(periods.of_day) == list(np.searchsorted(periods.starts, days, side="right") - 1)
    assert len(set(periods.labels())) == len(periods.starts)


@pytest.mark.parametrize(
    ("first", "precision", "labels"),
    [
        ("2021-03-01", "day", ["2021-03-01", "2021-03-25"]),
        ("2021-01-01", "day", ["2020-12-28", "2021-03-22"]),
        ("2021-01-01", "month", ["2021-01", "2021-03"]),
        ("2015-05-01", "day", ["2015 Q2", "2021 Q1"]),
        ("1999-05-01", "day", ["1999", "2021"]),
        ("1934-05-01", "day", ["1930s", "2020s"]),
    ],
)
def test_the_period_fits_the_span_of_the_dates(first, precision, labels):
    assert Periods.of(np.array([first, "2021-03-25"], dtype="datetime64[D]"), precision, None).labels() == labels
