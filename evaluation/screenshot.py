"""Retake docs/images/page.png: `python -m evaluation.screenshot`."""

import shutil
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from evaluation.serving import running_server

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "page.png"


def main() -> None:
    with running_server() as port, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": 1280, "height": 1160})
        page.goto(f"http://127.0.0.1:{port}")
        examples = page.evaluate("import('./page/examples.js').then((module) => module.EXAMPLES)")
        page.get_by_label("Your text").fill("\n\n".join(list(examples.values())[:3]))
        page.get_by_role("button", name="Analyze").click()
        page.locator("#rows ins").first.click()
        page.mouse.move(0, 0)
        page.evaluate("scrollTo(0, 0); document.getElementById('text').scrollTop = 0")
        picture = Image.open(BytesIO(page.screenshot()))
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
