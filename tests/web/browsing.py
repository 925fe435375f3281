"""What the browser tests do on the page."""

from playwright.sync_api import expect
from stand_in import SPEECH

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 640}
_PARAGRAPH = (
    "In week {} the council met again, and prices soared in every shop along the river. It was a towering task for the "
    "clerks, who worked late and went home tired. Nobody could say when the work would end, or who would pay for it."
)
_ENDING = (
    "Sam spilled the beans and the old dog kicked the bucket. We took a vote, and the stormy night was no cakewalk."
)
ARTICLE = "\n\n".join([*map(_PARAGRAPH.format, range(1, 14)), _ENDING])
"""About 600 words."""
LONG_SPEECH = f"{SPEECH}\n{_ENDING}\n"

expect.set_options(timeout=20_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def analyze(page, text):
    page.locator("#text").fill(text)
    press(page, "Analyze")
    wait(page)


def open_file(page, content, name="speech.txt"):
    page.locator("#file").set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def wait(page):
    expect(page.locator("#status")).to_contain_text("metaphor")
    expect(page.locator("#working")).to_be_hidden()


def marks(page, text=None):
    return page.locator("#rows .figure", has_text=text)


def choose(page, wording):
    page.locator("#details label", has_text=wording).first.click()


def literal(page):
    return "".join(page.locator("#rows .literal").all_text_contents())


def downloaded(page, button):
    if folder := getattr(page.context.browser, "downloads", None):  # Firefox does not announce a download
        before = set(folder.iterdir())
        press(page, button)
        for _ in range(200):
            new = list(set(folder.iterdir()) - before)
            if len(new) == 1 and new[0].suffix != ".part" and (content := new[0].read_bytes()):
                return content.decode()
            page.wait_for_timeout(100)
        raise TimeoutError("nothing was downloaded")
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes().decode()


def is_seen(locator):
    """Whether the start of an element lies in the window, with nothing over it."""
    return locator.evaluate(
        """(node) => {
          const box = node.getClientRects()[0];
          node.style.pointerEvents = "auto";
          const top = box && document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
          node.style.pointerEvents = "";
          return Boolean(top) && node.contains(top);
        }"""
    )


def pasted(page):
    """What the clipboard holds, as a user would find out."""
    page.locator("#text").fill("")
    page.locator("#text").press("ControlOrMeta+v")
    return page.locator("#text").input_value()
