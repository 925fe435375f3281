"""Reading and editing an article and a speech, on a laptop and on a phone, with findings that are known exactly."""

import json
import re

import pytest
from browsing import (
    ARTICLE,
    LAPTOP,
    LONG_SPEECH,
    analyze,
    choose,
    downloaded,
    is_seen,
    literal,
    marks,
    open_file,
    press,
    wait,
)
from playwright.sync_api import expect
from stand_in import SPEECH, StandIn

from metaphrase.records import Document, Edit, apply_edits


@pytest.fixture(params=[ARTICLE, LONG_SPEECH], ids=["article", "speech"])
def text(request):
    return request.param


@pytest.fixture
def blank(visit, serve, stand_in, viewport):
    return visit(serve(stand_in), viewport)


@pytest.fixture
def page(blank, text):
    analyze(blank, text)
    return blank


@pytest.fixture
def article(visit, serve, stand_in):
    page = visit(serve(stand_in))
    analyze(page, ARTICLE)
    return page


def result(page):
    """Where the selected figure's literal wording is shown."""
    return page.locator(".literal .current" if page.viewport_size == LAPTOP else "#preview ins").first


def test_both_sides_show_the_same_passage(page):
    word = marks(page, "stormy")
    word.click()
    expect(result(page)).to_have_text("angry")
    assert is_seen(word) and is_seen(result(page)) and is_seen(page.locator("#next"))
    assert abs(word.bounding_box()["y"] - page.locator(".literal .current").bounding_box()["y"]) < 100
    press(page, "Close the details")
    page.locator("#rows ins", has_text="told the secret").click()
    expect(page.locator("#details h2")).to_contain_text("spilled the beans")
    assert is_seen(marks(page, "spilled the beans"))


def test_a_domain_gives_its_words_one_after_another(page, text):
    word, source = ("soared|towering", "VERTICALITY") if text == ARTICLE else ("growth", "PLANT")
    words = re.findall(rf"\b(?:{word})\b", text)
    marks(page).last.scroll_into_view_if_needed()
    if page.viewport_size != LAPTOP:
        assert is_seen(page.locator("#open-summary"))
        press(page, "Domains")
    domain = page.locator("#domains button").first
    expect(domain).to_contain_text(f"{source} {len(words)} THE ECONOMY IS {source}")
    assert is_seen(domain)
    domain.click()
    for number, expected in enumerate(words[:3], 1):
        expect(page.locator("#place")).to_have_text(f"{number} of {len(words)}")
        expect(page.locator(".figure.current")).to_have_text(expected)
        assert is_seen(page.locator(".figure.current")) and is_seen(page.get_by_text(f"Only {source}"))
        press(page, "Next figure")
    expect(marks(page, "stormy")).to_be_hidden()
    page.get_by_role("button", name="Show all").click()
    expect(marks(page, "stormy")).to_be_visible()
    assert is_seen(page.locator(".figure.current"))


def test_choices_stay_where_the_sentence_is_unchanged(page, text):
    marks(page, "stormy").click()
    page.get_by_label("Your own wording").fill("noisy")
    marks(page, "kicked the bucket").click()
    choose(page, "as written")
    analyze(page, "A new start. " + text.replace("the old dog", "the cat"))
    expected = "the cat died. We took a vote, and the noisy night"
    assert expected in literal(page)
    page.reload()
    wait(page)
    assert expected in literal(page)
    page.route("**/api/view", lambda route: route.abort())
    press(page, "Analyze")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    assert expected in literal(page)
    marks(page, "stormy").click()
    expect(page.get_by_label("Your own wording")).to_have_value("noisy")
    page.get_by_label("Your own wording").fill("loud")
    assert "the loud night" in literal(page)


def test_the_text_stays_or_can_be_restored(page, text):
    field = page.locator("#text")
    open_file(page, b"", "empty.txt")
    expect(page.get_by_role("alert")).to_have_text("empty.txt was not opened: it holds no text.")
    assert field.input_value() == text
    page.get_by_role("link", name="API description").click()
    page.wait_for_url("**/openapi.json")
    page.evaluate("history.back()")
    wait(page)
    assert field.input_value() == text
    for example in ("Business", "Politics"):
        press(page, example)
        wait(page)
    page.reload()
    wait(page)
    press(page, "Restore your text")
    expect(marks(page, "stormy")).to_be_visible()
    assert field.input_value() == text


def test_a_stale_result_says_so(page, text):
    page.locator("#text").fill(f"{text} Costs soared.")
    marks(page).last.scroll_into_view_if_needed()
    press(page, "Copy the literal text")
    expect(page.locator("#notice")).to_contain_text("Copied the result of the earlier text")
    assert is_seen(page.locator("#notice")) and is_seen(page.locator("#stale"))
    press(page, "Update")
    wait(page)
    expect(page.locator("#stale")).to_be_hidden()
    assert literal(page).endswith("Costs rose sharply.")


@pytest.mark.parametrize(
    ("idioms", "first", "second"),
    [
        ("replace", "Sam told the secret and the old dog kicked the bucket.", "the beans and the old dog died."),
        (
            "explain",
            'bucket, where "spilled the beans" means to tell a secret.',
            'where "kicked the bucket" means to die.',
        ),
    ],
    ids=["replace", "explain"],
)
def test_each_idiom_of_a_sentence_has_its_own_control(visit, serve, viewport, text, idioms, first, second):
    analyzer = StandIn(idioms=idioms)
    page = visit(serve(analyzer), viewport)
    analyze(page, text)
    assert literal(page) == analyzer.analyze(Document(text, "1")).literal
    marks(page, "kicked the bucket").click()
    choose(page, "as written")
    assert first in literal(page)
    choose(page, "suggested")
    press(page, "Previous figure")
    choose(page, "as written")
    assert second in literal(page)


def test_a_choice_and_a_copy_show_their_effect_in_view(page):
    marks(page, "stormy").click()
    choose(page, "spread")
    expect(result(page)).to_have_text("spread")
    assert is_seen(result(page)) and is_seen(page.locator("#copy"))
    press(page, "Copy the literal text")
    expect(page.locator("#notice")).to_have_text("Copied.")
    assert is_seen(page.locator("#notice"))
    assert page.locator("#details").evaluate("node => node.scrollTop") > 0
    press(page, "Next figure")
    assert is_seen(page.locator("#details h2"))


def test_the_keyboard_reaches_a_word_chooses_and_returns(page):
    page.locator("#save-json").focus()
    page.keyboard.press("Tab")
    expect(marks(page).first).to_be_focused()
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    place = page.evaluate("scrollY")
    for wording in ("stormy", "stormy (what stormy means)", "increased"):
        page.keyboard.press("ArrowDown")
        assert f"the {wording} night" in literal(page)
    assert page.evaluate("scrollY") == place
    page.keyboard.press("Enter")
    expect(marks(page, "stormy")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("#previous")).to_be_focused()
    for _ in range(20):
        assert is_seen(page.locator(":focus"))
        if page.locator("#forget:focus").count():
            break
        page.keyboard.press("Tab")
    expect(page.locator("#forget")).to_be_focused()
    page.locator("#next").press("Escape")
    expect(marks(page, "stormy")).to_be_focused()
    expect(page.get_by_role("radio")).to_have_count(0)


def test_a_novel_shows_progress_and_gives_way(blank, stand_in):
    page, novel = blank, f"{SPEECH}\n" * 4
    stand_in.hold_after(3)
    open_file(page, novel.encode())
    expect(page.locator("#status")).to_contain_text("in the first")
    assert 0 < page.locator("#progress").evaluate("node => node.position") < 0.25
    assert marks(page).count() > 0 and is_seen(page.locator("#cancel"))
    press(page, "Cancel")
    expect(page.locator("#working")).to_be_hidden()
    assert downloaded(page, "Download text").endswith(SPEECH + "\n")
    expect(page.locator("#notice")).to_contain_text("not analyzed yet")
    press(page, "Analyze")
    analyze(page, "Prices soared.")
    assert literal(page) == "Prices rose sharply."


def test_meaning_and_name_come_first_and_scores_last(article):
    marks(article, "soared").first.click()
    said = ["what soared means", "THE ECONOMY IS VERTICALITY", "FLIGHT", "rose sharply", "increased", "0.97", "BIRD"]
    places = list(map(article.locator("#details").text_content().index, said))
    assert places == sorted(places)


def test_each_wording_mends_its_article_and_reaches_the_record(article):
    marks(article, "towering").first.click()
    for typed, expected in [("hard", "a hard"), ("hour-long", "an hour-long"), ("", "a towering"), ("easy", "an easy")]:
        article.get_by_label("Your own wording").fill(typed)
        assert re.findall(r"It was (.*?) task", literal(article))[:2] == [expected, "an outstanding"]
    record = json.loads(downloaded(article, "Download JSON"))
    assert record["literal"] == literal(article) == apply_edits(ARTICLE, [Edit(**edit) for edit in record["edits"]])
    assert [found["paraphrase"] for found in record["metaphors"][:2]] == ["rose sharply", "easy"]


def test_the_switches_keep_the_place_and_the_choices(article):
    marks(article, "stormy").click()
    choose(article, "as written")
    expect(marks(article, "took")).to_have_count(0)
    box = article.get_by_label("Worn metaphors").bounding_box()
    article.mouse.click(box["x"] + 5, box["y"] + 5)  # Firefox's driver would scroll to centre the switch first
    expect(marks(article, "took")).to_have_count(1)
    assert is_seen(marks(article, "stormy"))
    article.locator("#gloss").select_option("all")
    expect(article.locator(".literal").last).to_have_text(
        "We made a vote, and the stormy night was no cakewalk (an easy task)."
    )


def test_the_work_stays_in_its_tab_until_it_is_forgotten(article):
    other = article.context.new_page()
    other.goto(article.url)
    expect(other.locator("#examples button").first).to_be_visible()
    assert (other.locator("#text").input_value(), other.evaluate("localStorage.length + document.cookie")) == ("", "0")
    article.on("dialog", lambda dialog: dialog.accept())
    press(article, "Forget my work")
    expect(article.locator("#text")).to_have_value("")
    assert article.evaluate("sessionStorage.length") == 0
