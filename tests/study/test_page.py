"""The report in a browser: its charts, its search, a phone and paper."""

import io
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader
from synthetic import corpus, record

from metaphrase.study import charts, study

LONG = "The Social Democratic and Labour Party"


@pytest.fixture(scope="module")
def html():
    sides = ["a", "b", LONG]
    metas = [{"side": sides[n % 3], "year": 2000 + n % 4} for n in range(24)]
    return study(corpus(metas, lambda meta: 5 * sides.index(meta["side"]), words=150), by="side", time="year").html()


@pytest.fixture(scope="module")
def page(html):
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.set_content(html)
        yield page


def labels(svg):
    return re.findall(r">([^<]+)</text>", svg)


def test_what_passes_the_axis_is_shown_to_do_so():
    columns = ["name", "ratio", "ratio_low", "ratio_high", "significant"]
    inside, zero = ["A", 2, 1.5, 3, True], ["B", 0, 0, 0.5, True]
    with charts.style():
        plain, passing = (charts.ratios(pd.DataFrame(rows, columns=columns), "", 2) for rows in ([inside], [zero]))
        bars = charts.bars(pd.DataFrame({"name": ["A"], "rate": [1], "low": [0], "high": [50]}), "name")
    assert "past-the-axis" not in plain and "past-the-axis" in passing and "past-the-axis" in bars
    assert "× 0" in labels(passing)
    assert charts.reach(pd.DataFrame({"ratio": [0, 2, np.inf]})) == 2


@pytest.mark.parametrize(
    "title", ["Domains: ratio to the other groups", "All metaphors[^>]* over time", "Source: \\w+ over"]
)
def test_panels_share_their_scale(html, title):
    panels = re.findall(f'aria-label="{title}.*?</figure>', html, re.DOTALL)
    scales = {tuple(label for label in labels(panel) if re.fullmatch(r"[\d./]+", label)) for panel in panels}
    assert len(panels) >= 3 and len(scales) == 1


def test_the_concordance_can_be_searched(page):
    page.fill("#query", 'WAR2 "labour party"')
    shown = page.locator("#lines li:visible").all_inner_texts()
    assert shown and all("war2" in line and LONG in line for line in shown)
    page.fill("#query", "absent")
    assert page.locator("#lines li:visible").count() == 0 and page.inner_text("#matches").startswith("0 of")


def test_the_concordance_states_its_bound(monkeypatch):
    monkeypatch.setattr("metaphrase.study.tally.LINES", 7)
    html = study([record("We [fight|A|WAR]. " * 30)]).html()
    assert "A random 7 of the 30 findings" in html and html.split('id="lines"')[1].count("<li>") == 7


def test_a_phone_shows_whole_labels(page):
    assert page.locator("summary", has_text="not significant").count()
    clipped = "all => all.filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.textContent)"
    assert page.eval_on_selector_all("html, summary, summary span", clipped) == []
    assert LONG in " ".join(page.locator("#groups figure").first.locator("text").all_text_contents())


def test_paper_keeps_the_marks_and_each_heading_with_its_chart(page):
    sheets = [" ".join(sheet.extract_text().split()) for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]
    for heading, axis in [("Source domains", "per 1,000 words"), ("What b over", "ratio to the other groups")]:
        assert axis in next(sheet for sheet in sheets if heading in sheet).split(heading)[1]
    page.emulate_media(media="print")
    style = page.eval_on_selector("mark", "mark => getComputedStyle(mark).textDecorationLine")
    page.emulate_media(media="screen")
    assert style == "underline"
