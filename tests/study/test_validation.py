"""From `metaphrase sample` to the precision, recall and agreement in the methods."""

import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.proportion import proportion_confint
from synthetic import figures

from metaphrase import InputError
from metaphrase.cli import command
from metaphrase.corpus import write_results
from metaphrase.study import study

ANALYSES = [figures(f"We [fight|A|WAR] and [~take|A|OBJECT] a gamble, {n} times.", str(n)) for n in range(60)]


@pytest.fixture
def draw(tmp_path):
    write_results(ANALYSES, tmp_path / "results.jsonl")

    def draw(*options, name="sample.xlsx"):
        arguments = ["sample", str(tmp_path / "results.jsonl"), "-n", "20", "-o", str(tmp_path / name), *options]
        CliRunner().invoke(command, arguments, catch_exceptions=False)
        return pd.read_excel(tmp_path / name, dtype=object, engine="openpyxl")

    return draw


def coded(sheet, path, verdicts, marked="fight; a gamble"):
    sheet = sheet.assign(verdict=[*verdicts, *[None] * (len(sheet) - len(verdicts))])
    sheet.loc[sheet["kind"] == "sentence", "figures"] = marked
    sheet.to_excel(path, index=False) if path.suffix == ".xlsx" else sheet.to_csv(path, sep=";", index=False)
    return path


def test_the_sample_is_random_repeatable_and_of_what_the_study_counts(draw):
    sheet = draw()
    assert sheet["kind"].value_counts().to_dict() == {"finding": 20, "sentence": 10}
    assert set(sheet["word"].dropna()) == {"fight"} and set(draw("--worn")["word"].dropna()) == {"fight", "take"}
    assert sheet.equals(draw()) and not sheet.equals(draw("--seed", "1"))
    assert sheet["document"][:20].nunique() == 20 and sheet["document"].max() > 40


def test_precision_recall_and_kappa(draw, tmp_path):
    sheet, first, second = draw(), ["yes"] * 15 + ["no"] * 5, ["yes"] * 12 + ["no"] * 7 + ["yes"]
    sheets = [coded(sheet, tmp_path / "a.xlsx", first), coded(sheet, tmp_path / "b.csv", second, "Fight")]
    result = study(ANALYSES, checked=sheets)
    table = result.tables["validation"].set_index(["measure", "sheet"])
    assert list(table.loc["precision", "a.xlsx"]) == pytest.approx(
        [15, 20, 0.75, *proportion_confint(15, 20, method="wilson")]
    )
    assert list(table.loc["recall"]["value"]) == [0.5, 1]
    assert table.loc["kappa on findings", "both"]["value"] == pytest.approx(cohen_kappa_score(first, second))
    assert "75% (15 of 20; 95% interval 53% to 89%)" in result.methods[3] and "kappa is 0.53" in result.methods[3]


def test_rows_that_are_not_coded_do_not_count(draw, tmp_path):
    result = study(ANALYSES, checked=coded(draw(), tmp_path / "a.csv", ["yes", "no"], None))
    assert list(result.tables["validation"]["value"]) == [0.5]
    assert "28 of 30" in result.notes[0]


@pytest.mark.parametrize(
    ("verdicts", "marked", "options", "message"),
    [
        ([], None, {}, "nothing is coded"),
        (["maybe"], None, {}, "line 2: the verdict 'maybe' is unclear"),
        (["yes"], "wager", {}, "'wager' is not in the sentence"),
        (["yes"], None, {"worn": True}, "--worn to both"),
        (["yes"], None, {"results": ANALYSES[:3]}, "drawn from other results"),
    ],
)
def test_a_sheet_that_would_mislead_is_refused(draw, tmp_path, verdicts, marked, options, message):
    with pytest.raises(InputError, match=message):
        study(**{"results": ANALYSES} | options, checked=coded(draw(), tmp_path / "a.csv", verdicts, marked))


def test_a_coded_sheet_is_never_overwritten(draw, tmp_path):
    coded(draw(), tmp_path / "sample.xlsx", ["yes"])
    with pytest.raises(InputError, match="holds verdicts"):
        draw()
