"""Run the worked example of docs/study.md, in build/study, print its findings and remake its picture.

It needs Playwright and Chromium.
"""

import io
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
RESULTS, REPORT = ROOT / "build/study/results.jsonl", ROOT / "build/study/report.html"
PICTURE = ROOT / "docs/images/study.png"


def metaphrase(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "metaphrase", *arguments], check=True)


for folder in (REPORT.parent, PICTURE.parent):
    folder.mkdir(parents=True, exist_ok=True)
metaphrase("analyze", ROOT / "examples/addresses.jsonl", "-o", RESULTS)
metaphrase("study", RESULTS, "--by", "party", "--time", "date", "--unit", "president", "-o", REPORT)
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1120, "height": 800})
    page.goto(REPORT.as_uri())
    height = page.evaluate("document.querySelector('#domains .whole + .whole').offsetTop")
    print(page.inner_text("#findings"))
    shot = page.screenshot(full_page=True, clip={"x": 0, "y": 0, "width": 1120, "height": height})
Image.open(io.BytesIO(shot)).quantize(128, Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)
