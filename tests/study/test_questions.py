"""What a study counts by default, and the questions that saved results can answer."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from synthetic import SPEECHES, Page, corpus, figures, record, rows

from metaphrase import InputError
from metaphrase.cli import command
from metaphrase.study import study
from metaphrase.study.counts import Counts
from metaphrase.study.design import Design
from metaphrase.study.tally import Tally

FIXTURES = Path(__file__).parents[1] / "fixtures"


def counted(analyses, table="sources", **options):
    return dict(rows(study(analyses, **options).tables[table], "name", "count"))


def test_noticed_figures_count_once_and_worn_ones_on_request():
    assert counted(SPEECHES, "overall") == {"metaphors": 3, "idioms": 1}
    assert counted(SPEECHES) == {"VIOLENCE": 1, "JOURNEY": 1, "LIQUID": 1}
    assert counted(SPEECHES, worn=True) == {"VIOLENCE": 1, "JOURNEY": 1, "LIQUID": 1, "OBJECT": 1}
    assert "Counting the figures that a reader notices" in study(SPEECHES).html()
    assert "as in MIPVU" in study(SPEECHES, worn=True).methods[1]


@pytest.mark.parametrize("kind", ["jsonl", "parquet", "csv", "xlsx"])
def test_results_that_do_not_say_what_is_worn_count_as_words(kind):
    assert counted(FIXTURES / f"results-1.{kind}", "overall") == {"metaphors": 1, "idioms": 1}
    assert counted(FIXTURES / f"results-1.{kind}") == {"WAR": 1}


def test_names_frames_topics_and_different_words():
    assert counted(SPEECHES, "frames") == {"CHOKING": 1, "FLOOD": 1}
    assert counted(SPEECHES, "topics") == {"TAXATION": 1, "IMMIGRATION": 1}
    assert set(counted(SPEECHES, "mappings")) == {"TAXATION IS CHOKING", "IMMIGRATION IS A FLOOD", "LIFE IS JOURNEY"}
    wars = figures("[fight|A|WAR], [fight|B|WAR] and [draw fire|A|WAR]")
    assert rows(study([wars]).tables["sources"], "count", "different_words") == [[3, 2]]


def test_extended_metaphors_are_made_of_noticed_figures():
    text = "We [fight|A|WAR], [draw fire|A|WAR] and [{}defend|A|WAR]."
    assert list(study([figures(text.format(""))]).tables["extended"]["lemmas"]) == ["fight, draw fire, defend"]
    assert study([figures(text.format("~"))]).tables["extended"].empty


@pytest.mark.parametrize(
    ("options", "sources"),
    [
        ({"source": "liquid, journey"}, {"LIQUID", "JOURNEY"}),
        ({"source": "choking"}, {"VIOLENCE"}),
        ({"topic": "immigration"}, {"LIQUID"}),
        ({"target": "life"}, {"JOURNEY"}),
        ({"min_novelty": 0.3}, {"VIOLENCE", "JOURNEY"}),
        ({"exclude": ["Flood", "hit the road"]}, {"VIOLENCE"}),
    ],
)
def test_filters(options, sources):
    assert set(counted(SPEECHES, **options)) == sources


def test_a_scheme_of_ones_own_applies_to_saved_results(tmp_path):
    scheme = tmp_path / "scheme.csv"
    scheme.write_text(
        "word,source,target,topic\nflood,disaster,,\nimmigra*,,aliens,\nthe border,,,borders\nroad,way,,\n"
    )
    assert set(counted(SPEECHES, "mappings", domain_file=scheme)) == {
        *("ALIENS IS DISASTER", "LIFE IS WAY", "TAXATION IS CHOKING")
    }
    assert counted(SPEECHES, domain_file=scheme, topic="borders", worn=True) == {"VIOLENCE": 1, "OBJECT": 1}
    assert counted(SPEECHES, domain_file=scheme, source="way", worn=True) == {"WAY": 1}


def sided(size=40):
    return corpus([{"side": "ab"[n % 2]} for n in range(size)], lambda meta: 4 if meta["side"] == "a" else 1)


def test_the_report_begins_with_the_differences_that_hold():
    result = study(sided(), by="side")
    [war] = result.tables["comparison"].query("group == 'a' and name == 'WAR'").itertuples()
    assert "metaphors overall" in result.summary[1] and "a ratio of" in result.summary[1]
    assert "“a” use metaphors from the source domain WAR more often than those of “b”" in result.summary[2]
    assert f"a ratio of {war.ratio:.2f} (95% interval {war.ratio_low:.2f} to {war.ratio_high:.2f})" in result.summary[2]
    assert result.summary[2].endswith("The difference holds (corrected p < 0.001).")
    text = Page(result.html()).text
    assert text.index(result.summary[2]) < text.index("Source domains")


def test_one_of_eight_groups_never_uses_a_domain():
    result = study(corpus([{"g": n % 8} for n in range(80)], lambda meta: 2 * (meta["g"] != 5)), by="g")
    assert any("“5” never use metaphors from the source domain WAR" in sentence for sentence in result.summary)
    assert (
        "source, never used" in Page(result.html()).text.split("What 5 over-uses and under-uses")[1].split("What 6")[0]
    )


def test_with_one_target_each_domain_is_there_once():
    result = study(sided(), by="side", target="economy")
    assert set(result.tables["comparison"]["kind"]) == {"all", "source"}
    assert "Target domains" not in (html := result.html()) and 'id="mappings"' not in html


def test_a_unit_is_tested_as_if_its_documents_were_one():
    speakers = list(sided(12))
    parts = [replace(one, meta=one.meta | {"speaker": one.id}) for one in speakers for _ in range(5)]
    joined = [replace(one, words=5 * one.words, metaphors=one.metaphors * 5) for one in speakers]
    by_unit, whole, naive = (
        study(analyses, by="side", unit=unit).tables["comparison"].set_index(["group", "name"]).sort_index()
        for analyses, unit in ((parts, "speaker"), (joined, None), (parts, None))
    )
    pd.testing.assert_frame_equal(by_unit[["ratio_low", "p"]], whole[["ratio_low", "p"]])
    assert set(by_unit["units"]) == {6} and set(by_unit["documents"]) == {30}
    assert naive["significant"].sum() > by_unit["significant"].sum()


@pytest.mark.parametrize("seed", range(5))
def test_the_rest_joins_a_unit_that_is_in_several_groups(seed):
    random = np.random.default_rng(seed)
    counts = Counts(Tally(corpus([{"u": u or None} for u in random.integers(6, size=20)], words=60), Design(unit="u")))
    sets, features = random.integers(-1, 3, size=20), counts.of_kind("source")
    rest = counts.unit_sums(features, sets, 3)[1]
    for group in range(3):
        others = counts.unit_sums(features, np.where((sets < 0) | (sets == group), -1, 0), 1)[0]
        for name, values in vars(others).items():
            assert getattr(rest, name)[group] == pytest.approx(values[0])


def test_a_second_by_crosses_the_groups_and_a_second_time_is_refused(tmp_path):
    assert set(study(SPEECHES, by=["party", "speaker"]).tables["groups"]["group"]) == {"Left / Ann", "Right / Bo"}
    arguments = ["study", str(FIXTURES / "results-1.jsonl"), "-o", str(tmp_path / "a.html")]
    assert "only once" in CliRunner().invoke(command, [*arguments, "--time", "a", "--time", "b"]).output


def test_groups_are_sorted_as_numbers_and_spelled_one_way():
    def groups(*values):
        table = study([record("Hi.", g=value) for value in values], by="g").tables["groups"]
        return rows(table.query("name == 'metaphors'"), "group", "documents")

    assert groups("10", 2, 1.0, "-3") == [["-3", 1], ["1", 1], ["2", 1], ["10", 1]]
    assert groups("Qu\xe9bec", "Que\u0301bec", pd.NA, pd.NaT) == [["Qu\xe9bec", 2]]


def test_a_keyword_or_a_group_without_a_match_gets_a_note():
    result = study(SPEECHES, by="party", keyword="tax*, budget", exclude="soar")
    assert [name for name in ("“budget”", "“Right”", "“soar”", "“tax*”") if name in str(result.notes)] == [
        *("“budget”", "“Right”", "“soar”")
    ]
    assert all(note in Page(result.html()).text for note in result.notes)
    assert study(SPEECHES, by="party", source="liquid").notes == ["Nothing was found in: the group “Left”."]


def test_a_keyword_may_be_a_number_with_a_comma():
    analyses = [record("It costs $1,000 now. It was $1. It will be $1,000,000. Add 000.")]
    assert study(analyses, keyword="$1,000").tables["overall"]["words"][0] == 4


def test_an_unknown_target_gets_a_suggestion():
    with pytest.raises(InputError, match=r"did you mean MIGRATION\? IMMIGRATION is a topic, for --topic$"):
        study(SPEECHES, target="immigration")


def test_a_quotation_names_its_source_and_nothing_private():
    path = "corpus/" * 30 + "inaugural.txt"
    analysis = record("We [fight|A|WAR].", path, Speaker="Ann", date="2020-01-02", email="a@b.c", place="Rome")
    [origin] = set(study([analysis], cite="place").tables["sentences"]["origin"])
    assert origin.startswith("Ann · 2020-01-02 · Rome · …") and origin.endswith("/inaugural.txt")
    assert origin in (html := study([analysis], cite="place").html()) and "a@b.c" not in html


@pytest.mark.parametrize(
    ("dates", "cut"),
    [
        (["2001"] * 57 + ["2020"] * 3, "The 3 documents from 2020 on, against the 57 earlier ones"),
        (
            ["2019", *["2020-02-01"] * 20, *["2020-09-01"] * 22, "2021-05-05", "2021"],
            "The 2 documents from 2021 on, against the 43 earlier ones",
        ),
        (["43831"] * 3 + ["44280"] * 4, "The 4 documents from 2021-03-25 on, against the 3 earlier ones"),
    ],
)
def test_the_cut_in_time_and_the_size_of_each_side(dates, cut):
    text = Page(study([record("We [fight|A|WAR]. " * 2, date=date) for date in dates], time="date").html()).text
    assert cut in text and "half" not in text
