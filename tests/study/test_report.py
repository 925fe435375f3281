"""What a study counts, and what it writes."""

import csv
import dataclasses
import gc
import json
import re
from functools import partial

import pandas as pd
import pytest
from click.testing import CliRunner
from synthetic import Page, corpus, record, rows

from metaphrase import Analysis, InputError
from metaphrase.cli import command
from metaphrase.corpus import read_results
from metaphrase.corpus.concordance import render, write
from metaphrase.corpus.formats import delimited
from metaphrase.model.folder import Model
from metaphrase.study import study

DOCUMENTS = [
    record("We [fight|ECONOMY|WAR] the\ntaxes. Hope [grows|LIFE|PLANT|0.6] here.", id="a", Party="Left", year=2001),
    record("Tax [fight|ECONOMY|WAR] and [battle|POLITICS|WAR]! We [hit the road|LIFE|JOURNEY].", id="b", Party=" left"),
    record("Syntax is [hard||] to learn.", id="c", Party="Right", year="2003"),
    record("Nothing here.", id="d", Party=None, year=2003.0),
    record("", id="e", Party="Right"),
]


def test_counts_and_rates():
    tables = study(DOCUMENTS).tables
    assert rows(tables["overall"], "name", "documents", "words", "count") == [
        ["metaphors", 4, 22, 5],
        ["idioms", 4, 22, 1],
    ]
    assert tables["overall"]["rate"][0] == pytest.approx(5000 / 22)
    assert rows(tables["sources"], "name", "count", "share", "used_in", "typical_words") == [
        ["WAR", 3, 0.6, 2, "fight, battle"],
        ["PLANT", 1, 0.2, 1, "grows"],
    ]
    assert rows(tables["mappings"], "name", "target", "source", "count")[0] == ["ECONOMY IS WAR", "ECONOMY", "WAR", 2]
    assert rows(tables["idioms"], "name", "count") == [["hit the road", 1]]
    assert rows(tables["documents"], "id", "words", "metaphors", "idioms")[:2] == [["a", 7, 2, 0], ["b", 8, 2, 1]]
    sentences = tables["sentences"].query("name == 'ECONOMY IS WAR'").sort_values("id")
    assert rows(sentences, "left", "marked", "right") == [
        ["We", "fight", "the taxes."],
        ["Tax", "fight", "and battle!"],
    ]


def test_groups_ignore_case_and_spaces_and_missing_values_are_reported():
    result = study(DOCUMENTS, by="party", time="YEAR")
    assert rows(result.tables["groups"].query("name == 'metaphors'"), "group", "words", "count") == [
        ["Left", 15, 4],
        ["Right", 5, 1],
    ]
    trend = result.tables["trends"].query("name == 'metaphors'")
    assert rows(trend, "period", "words", "count") == [["2001", 7, 2], ["2003", 7, 1]]
    assert rows(result.tables["group_trends"], "group", "period", "words") == [
        ["Left", "2001", 7],
        ["Right", "2003", 5],
    ]
    assert "left out of the comparison: 1." in result.methods[0]
    assert "left out of the trends: 1." in result.methods[0]


@pytest.mark.parametrize(
    ("options", "words", "count"),
    [
        ({"keyword": "tax"}, 4, 2),
        ({"keyword": "tax*"}, 8, 3),
        ({"keyword": "*tax"}, 9, 3),
        ({"keyword": ["THE TAXES", "hope"]}, 7, 2),
        ({"target": "economy"}, 22, 2),
        ({"target": "economy, life"}, 22, 3),
        ({"target": "politics", "keyword": "tax*"}, 8, 1),
    ],
)
def test_limiting_to_a_keyword_or_a_target(options, words, count):
    assert rows(study(DOCUMENTS, **options).tables["overall"], "words", "count")[0] == [words, count]


@pytest.mark.parametrize(
    ("analyses", "options", "message"),
    [
        ([], {}, "no documents"),
        (DOCUMENTS, {"by": "side"}, "no column 'side': the columns are 'Party', 'year'"),
        (DOCUMENTS, {"target": "econ"}, "'ECON'; did you mean ECONOMY"),
        (DOCUMENTS, {"keyword": "budget"}, "no sentence has the keyword 'budget'"),
        (DOCUMENTS, {"keyword": "*"}, "a keyword is a word"),
        (DOCUMENTS, {"time": "year", "period": "month"}, "only the year"),
        (DOCUMENTS, {"time": "party"}, "document a is 'Left'"),
        (DOCUMENTS[3:4], {"by": "party"}, "is empty"),
        ([record("Hi.", n=n) for n in range(1001)], {"by": "n"}, "too many groups"),
        ([record("Hi.", settings={"threshold": 0})], {}, "list every word"),
        ([record("Hi."), record("Hi.", model="other@1")], {}, "model other@1, and earlier ones with toy@0"),
        ([record("Hi.", settings={"all_words": flag}) for flag in (False, True)], {}, "all_words True"),
    ],
)
def test_what_cannot_be_studied_gets_a_message(analyses, options, message):
    with pytest.raises(InputError, match=message):
        study(analyses, **options)


def test_the_most_novel_metaphors_come_first_and_once_each():
    text = "[run|||0.1] [glow|||0.5] [glow|||0.8] [glow|||0.7] " + " ".join(f"[w{n}|||-0.{n + 10}]" for n in range(80))
    novel = study([record(text)]).tables["novel"]
    assert rows(novel, "lemma", "novelty")[:3] == [["glow", 0.8], ["run", 0.1], ["w0", -0.1]]
    assert len(novel) == 50


def test_an_extended_metaphor_is_several_different_words_close_together():
    filler = " Then came more talk." * 20
    kept_up = "Debt is a [storm|MONEY|WEATHER]. Its [clouds|MONEY|WEATHER] gather. It will [rain|MONEY|WEATHER] on us."
    repeated = "They [fight|LIFE|WAR], [fight|LIFE|WAR] and [battle|LIFE|WAR]."
    scattered = f"{filler} A ".join(f"[{word}|LIFE|FIRE]." for word in ("spark", "flame", "blaze"))
    common = "We [take|LIFE|OBJECT], [give|LIFE|OBJECT], [hold|LIFE|OBJECT], [get|LIFE|OBJECT]."
    analyses = [record(f"{common}{filler} {kept_up} {repeated} {scattered}"), record("We [take|LIFE|OBJECT] it. " * 40)]
    table = study(analyses).tables["extended"]
    assert list(table["source"]) == ["WEATHER", "OBJECT"]
    assert rows(table, "lemmas", "left", "right")[0] == ["storm, clouds, rain", "Debt is a", "on us."]


def test_a_study_keeps_no_texts_and_a_bounded_sample():
    text = "Some [fight|LIFE|WAR] " + "on and " * 100 + "on."
    result = study(record(text, id=f"kept{number}") for number in range(300))
    gc.collect()
    assert not [one for one in gc.get_objects() if type(one) is Analysis and one.id.startswith("kept")]
    sample = result.tables["sentences"].query("kind == 'source'")
    assert len(sample) == 10
    assert sample["id"].str.removeprefix("kept").astype(int).max() > 150
    assert all(right.endswith("…") and len(right) < 250 for right in sample["right"])


def test_error_rates_are_stated_for_the_shipped_model_alone(monkeypatch):
    shipped = Model.open()
    measured = dataclasses.replace(shipped, manifest={"measured": {"Precision": "80%"}})
    monkeypatch.setattr(Model, "open", lambda: measured)
    own = " ".join(study([record("Hi.", model=shipped.id, settings={"threshold": 0.4})]).methods)
    assert all(fact in own for fact in (shipped.id, "threshold = 0.4", "Precision: 80%"))
    other = " ".join(study([record("Hi.")]).methods)
    assert "unknown" in other
    assert "80%" not in other


def test_users_text_stays_text_in_the_report_and_the_tables(tmp_path):
    markup = '=1+1</svg>--><img src=x onerror="f()">{{7*7}} $\\x$'
    groups = [markup, "_東京\ud800\x00"]
    text = f"{markup} " + " ".join(f"[<u>{n}|{markup}|{{source}}]" for n in range(20)) + " [<b> b|A|B]."
    analyses = [
        record(
            text.replace("{source}", f"@<i>{n % 2}"), id=markup, model=markup, year=2000 + n, **{markup: groups[n % 2]}
        )
        for n in range(30)
    ]
    result = study(analyses, by=markup, time="year")
    result.write_report(tmp_path / "report.html")
    page = Page((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert not page.tags & {"img", "u", "i", "link"}
    [script] = re.findall("<script.*?</script>", result.html(), re.DOTALL)
    assert script in study([record("It is [hard||].")]).html()
    assert not [pair for pair in page.attributes if pair[0].startswith("on") or pair[0] == "src"]
    assert all(value.startswith("#") for name, value in page.attributes if name.endswith("href"))
    assert f"What {markup} over-uses" in page.text
    result.write_tables(tmp_path)
    for name in result.tables:
        with (tmp_path / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(("=", "@"))]


@pytest.mark.parametrize("text", ["Nothing here.", "It is [hard||].", "We [fight|LIFE|WAR]. " * 12])
def test_the_report_of_a_single_document(text):
    page = Page(study([record(text, side="a", year=2000)], by="side", time="year").html())
    assert "An interval needs at least two documents" in page.text
    assert page.text.count("No test was possible") == 2
    assert "nan" not in page.text.split()


def test_the_command_writes_the_report_and_replaces_the_tables_of_an_earlier_run(tmp_path):
    results, report = tmp_path / "results.jsonl", tmp_path / "out.html"
    metas = [{"side": "ab"[number % 2], "day": f"0{1 + number % 4}/01/2020"} for number in range(40)]
    analyses = corpus(metas, lambda meta: 5 if meta["side"] == "a" else 1)
    results.write_text("".join(json.dumps(analysis.to_dict()) + "\n" for analysis in analyses))

    def run(*options):
        return CliRunner().invoke(command, ["study", str(results), "-o", str(report), *options])

    assert run("--by", "side", "--time", "day", "--date-format", "%d/%m/%Y").exit_code == 0
    page = Page(report.read_text(encoding="utf-8"))
    assert {"svg", "details", "mark"} <= page.tags
    assert "Trends by day" in page.text
    assert "WAR" in page.text.split("What a over-uses")[1].split("What b over-uses")[0]
    assert "not significant" in page.text.split("What b over-uses")[1].split("Trends by")[0]
    assert (tmp_path / "out-tables/comparison.csv").exists()
    assert run().exit_code == 0
    assert not (tmp_path / "out-tables/comparison.csv").exists()
    assert (tmp_path / "out-tables/sources.csv").exists()
    assert "name it results.html" in run("-o", str(results)).output


def test_a_study_of_real_analyses(analyzer):
    texts = ["Prices soared as the crisis deepened. The cat is asleep.", "Critics attacked the plan."]
    analyses = list(analyzer.analyze_many(texts))
    found = sum(len(analysis.metaphors) for analysis in analyses)
    assert found > 0
    assert rows(study(analyses, worn=True).tables["overall"], "words", "count")[0] == [14, found]
    assert study(analyses, keyword="crisis").tables["overall"]["words"][0] == analyzer.analyze(texts[0][:37]).words


@pytest.fixture
def concordance(tmp_path):
    path = tmp_path / "results.csv"
    with path.open("wb") as file:
        write(partial(delimited.write, ","), lambda: (render(analysis).encode() for analysis in DOCUMENTS), file)
    return path


def test_an_untouched_concordance_gives_the_same_tables(concordance):
    direct, read = (study(results, by="party", time="year").tables for results in (DOCUMENTS, concordance))
    for name, table in direct.items():
        pd.testing.assert_frame_equal(read[name], table)


def test_rejected_and_corrected_rows_change_the_counts_but_not_the_words(concordance):
    table = pd.read_csv(concordance, dtype=str, keep_default_na=False)
    table.loc[table["word"] == "hard", "verdict"] = "no"
    table.loc[table["word"] == "battle", "source"] = "game"
    table.to_csv(concordance, sep=";", index=False)
    result = study(concordance)
    assert rows(result.tables["overall"], "words", "count")[0] == [22, 4]
    assert rows(result.tables["sources"], "name", "count") == [["WAR", 2], ["GAME", 1], ["PLANT", 1]]
    assert "corrections" in result.methods[1]


def test_a_keyword_is_refused_where_its_sentences_are_missing(concordance):
    for results in (concordance, read_results(concordance)):
        with pytest.raises(InputError, match="needs the whole texts"):
            study(results, keyword="tax*")
