import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from metaphrase.records import apply_edits
from metaphrase.text.forms import article_edits
from metaphrase.web import limits

TEXT = "Critics attacked the plan, so the board pulled the plug. Prices soared and hope faded."
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # Without one on the PATH, Playwright looks for its own build.
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, client):
    """The open page. It must raise no error, and ask nothing of another server."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page, errors, addresses = context.new_page(), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: addresses.append(request.url))
        page.goto(str(client.base_url))
        yield page
    assert errors == []
    assert all(address.startswith(str(client.base_url)) for address in addresses)


def analyze(page, text):
    page.get_by_label("Your text").fill(text)
    page.get_by_role("button", name="Analyze").click()
    wait(page)


def wait(page):
    expect(page.get_by_role("status")).to_contain_text("metaphor")


def literal(page):
    return page.locator("#literal").text_content()


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes().decode()


def test_emoji_do_not_shift_the_marks(page, analyzer):
    text = "🚀🚀 Sales exploded at the café, and 👩‍👩‍👧 prices soared."
    analyze(page, text)
    analysis = analyzer.analyze(text)
    assert page.locator("#original mark").all_text_contents() == [found.text for found in analysis.metaphors] != []
    assert (page.locator("#original").text_content(), literal(page)) == (text, analysis.literal)
    word = analysis.metaphors[-1]
    page.locator("#original mark").last.click()
    page.get_by_role("radio").last.check()
    assert literal(page).endswith(f" {word.alternatives[-1].text}{text[word.end :]}")


def test_markup_stays_text(page, analyzer):
    text = "<script>window.ran = 1</script> Prices soared. <img src=x onerror='window.ran = 1'> &amp; hope faded."
    analyze(page, text)
    page.locator("#original mark").first.click()
    assert (page.locator("#original").text_content(), literal(page)) == (text, analyzer.rewrite(text))
    assert page.locator("main script, main img").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_page_gives_the_record_and_the_literal_text(page, analyzer):
    analyze(page, TEXT)
    analysis = analyzer.analyze(TEXT)
    assert json.loads(downloaded(page, "Download JSON")) == analysis.to_dict()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == analysis.literal


def test_each_choice_updates_the_literal_text_and_its_article(page, analyzer):
    text = "It was a towering achievement."
    analyze(page, text)
    [word] = [metaphor for metaphor in analyzer.analyze(text).metaphors if metaphor.text == "towering"]
    page.get_by_role("button", name="towering, metaphor").click()
    expect(page.get_by_role("complementary")).to_contain_text(f"{word.score:.2f}")
    articles = set()
    for number, option in enumerate(word.alternatives, 1):
        page.get_by_role("radio").nth(number).check()
        start = apply_edits("It was a", article_edits("a", 7, option.text))
        assert literal(page) == f"{start} {option.text} achievement."
        articles.add(start)
    assert articles == {"It was a", "It was an"}
    record = json.loads(downloaded(page, "Download JSON"))
    assert (record["literal"], record["metaphors"][0]["paraphrase"]) == (literal(page), word.alternatives[-1].text)
    page.get_by_role("radio", name="as written").check()
    assert literal(page) == text


def test_an_idiom_is_marked_apart_and_can_be_left_as_written(page, analyzer):
    text = "Sam finally spilled the beans."
    analyze(page, text)
    [idiom] = analyzer.analyze(text).idioms
    assert "".join(page.locator("#original .idiom").all_text_contents()) == "spilled the beans"
    assert idiom.meaning in literal(page)
    page.get_by_role("button", name="spilled the beans, idiom").click()
    expect(page.get_by_role("complementary")).to_contain_text(f"{idiom.idiom}: {idiom.meaning}")
    page.get_by_role("radio", name="as written").check()
    assert literal(page) == text


def test_the_keyboard_reaches_a_word_chooses_and_returns(page):
    page.keyboard.press("Tab")
    page.keyboard.type("Prices soared and hope faded.")
    page.keyboard.press("Control+Enter")
    wait(page)
    words, before = page.locator("#original").get_by_role("button"), literal(page)
    page.locator("#examples button").last.focus()
    page.keyboard.press("Tab")
    expect(words.first).to_be_focused()
    for key in ("ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name=words.nth(1).text_content())).to_be_focused()
    for key in ("Tab", "ArrowDown", "Escape"):
        page.keyboard.press(key)
    assert literal(page) != before
    expect(words.nth(1)).to_be_focused()
    expect(page.get_by_role("radio")).to_have_count(0)


def test_a_domain_picks_out_its_words(page, analyzer):
    text = "Critics attacked the plan. Prices soared and hope faded."
    analyze(page, text)
    button = page.locator("#domains button").first
    source = button.locator("strong").text_content().strip()
    button.click()
    words = [word.text for word in analyzer.analyze(text).metaphors if word.mapping and word.mapping.source == source]
    assert page.locator(".matching").all_text_contents() == words != []
    expect(button).to_contain_text(f"{source} {len(words)}")


def test_every_example_shows_its_analysis(page, analyzer):
    for button in page.locator("#examples button").all():
        button.click()
        wait(page)
        assert literal(page) == analyzer.rewrite(page.get_by_label("Your text").input_value())


def choose_file(page, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a text file").click()
    chooser.value.set_files({"name": "speech.txt", "mimeType": "text/plain", "buffer": content})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_keeps_its_line_endings(page, analyzer, encoding):
    text = "Hope faded at the café.\r\n\r\nPrices  soared.\r\n"
    choose_file(page, text.encode(encoding))
    wait(page)
    assert downloaded(page, "Download text") == analyzer.rewrite(text)


def test_unusable_input_gets_a_message_and_loses_nothing(page):
    analyze(page, TEXT)
    choose_file(page, "café".encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("speech.txt is not plain text in UTF-8")
    choose_file(page, b"word\n" * (limits.BODY_BYTES // 5 + 1))
    expect(page.get_by_role("alert")).to_contain_text("too large")
    expect(page.get_by_label("Your text")).to_have_value(TEXT)
    page.route("**/api/view", lambda route: route.abort())
    page.get_by_role("button", name="Analyze").click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    expect(page.locator("#results")).to_be_hidden()


def test_on_a_phone_in_the_dark(page):
    page.set_viewport_size({"width": 340, "height": 640})
    page.emulate_media(color_scheme="dark")
    analyze(page, f"{TEXT} {'x' * 200}")
    word = page.locator("#original").get_by_role("button").last
    word.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    box = word.bounding_box()
    assert 0 < box["y"] + box["height"] < page.get_by_role("complementary").bounding_box()["y"] < 640
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 22, 26)"
