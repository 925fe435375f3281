"""The page with the real model."""

import io
import json

import docx
import pytest
from browsing import PHONE, analyze, downloaded, is_seen, literal, marks, open_file, pasted, press, wait
from playwright.sync_api import expect
from stand_in import SPEECH

from metaphrase.web import limits

TEXT = "Critics attacked the plan, so the board pulled the plug. Prices soared and hope faded."


@pytest.fixture
def page(visit, client):
    return visit(client)


def test_the_speech_gives_the_analyzers_record(page, analyzer):
    open_file(page, SPEECH.encode())
    wait(page)
    analysis = analyzer.analyze(SPEECH)
    assert json.loads(downloaded(page, "Download JSON")) == analysis.to_dict()
    assert "".join(page.locator(".original").all_text_contents()) == SPEECH
    assert literal(page) == analysis.literal
    assert page.locator(".original").first.inner_text().endswith("your new Speaker, " + " ".join(SPEECH.split()[12:22]))


def test_emoji_do_not_shift_the_marks(page):
    text = "🚀🚀 We met at the café. Then 👩‍👩‍👧 prices soared, we hear."
    analyze(page, text)
    page.get_by_role("button", name="soared, metaphor").click()
    expect(page.locator(".figure.current")).to_have_text("soared")
    page.get_by_label("Your own wording").fill("rose 📈")
    assert literal(page) == text.replace("soared", "rose 📈")


def test_markup_stays_text(page, analyzer):
    text = "<script>window.ran = 1</script> Prices soared. <img src=x onerror='window.ran = 1'> &amp; hope faded."
    analyze(page, text)
    assert ("".join(page.locator(".original").all_text_contents()), literal(page)) == (text, analyzer.rewrite(text))
    marks(page, "soared").click()
    page.get_by_label("Your own wording").fill("<b>rose</b> $& more")
    assert "Prices &lt;b&gt;rose&lt;/b&gt; $&amp; more." in literal(page)
    assert page.locator("main script, main img, main b").count() == 0
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize("has_interface", [True, False])
def test_copying_needs_no_clipboard_interface(page, analyzer, has_interface):
    if not has_interface:  # as on plain HTTP from another machine
        page.evaluate("delete Navigator.prototype.clipboard")
        assert page.evaluate("navigator.clipboard") is None
    text = f"{TEXT}\n\nThis is copy {has_interface}."
    analyze(page, text)
    press(page, "Copy the literal text")
    expect(page.locator("#notice")).to_have_text("Copied.")
    expect(page.locator("#copy")).to_be_focused()
    assert pasted(page) == analyzer.rewrite(text)


def test_every_example_shows_its_analysis(page, analyzer):
    for button in page.locator("#examples button").all():
        button.click()
        wait(page)
        assert literal(page) == analyzer.rewrite(page.locator("#text").input_value())


def test_another_language_is_said_to_be_skipped(page, analyzer):
    text = "Prices soared. Die Preise sind gestiegen und die Hoffnung ist verblasst."
    analyze(page, text)
    expect(page.locator("#skipped")).to_contain_text(
        f"Skipped {analyzer.analyze(text).skipped} words of another language"
    )
    assert is_seen(page.locator("#skipped"))
    analyze(page, TEXT)
    expect(page.locator("#skipped")).to_be_hidden()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_letters_and_line_endings(page, analyzer, encoding):
    text = "Hope faded at the café.\r\n\r\nPrices  soared.\r\n"
    open_file(page, text.encode(encoding))
    wait(page)
    assert downloaded(page, "Download text") == analyzer.rewrite(text)
    assert ("speech.txt: not UTF-8" in page.locator("#notes").text_content()) == (encoding == "cp1252")


def test_a_word_file_is_opened(page, analyzer):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph(TEXT)
    document.save(file)
    open_file(page, file.getvalue(), "Draft.DOCX")
    wait(page)
    assert literal(page) == analyzer.rewrite(f"{TEXT}\n")


def test_unusable_files_get_a_message_and_lose_nothing(page):
    analyze(page, TEXT)
    before = literal(page)
    for name, content, cause in [
        ("scan.pdf", b"%PDF-1.7 cut off", "scan.pdf was not opened: not a readable PDF file"),
        ("long.txt", b"word\n" * (limits.BODY_BYTES // 5 + 1), "longer than the limit"),
    ]:
        open_file(page, content, name)
        expect(page.get_by_role("alert")).to_contain_text(cause)
        assert (page.locator("#text").input_value(), literal(page)) == (TEXT, before)


def test_on_a_phone_in_the_dark(visit, client, browser):
    page = visit(client, PHONE)
    analyze(page, f"{TEXT} {'x' * 200}")
    marks(page, "soared").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    if browser.browser_type.name == "chromium":  # Firefox's own protocol cannot set the theme
        page.emulate_media(color_scheme="dark")
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 22, 26)"
