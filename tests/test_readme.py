"""The README's examples give the output that it shows."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")
CONSOLE = "".join(re.findall(r"```console\n(.*?)```", README, re.DOTALL))


@pytest.mark.parametrize("example", CONSOLE.split("$ ")[1:])
def test_command(example):
    line, _, shown = example.partition("\n")
    done = subprocess.run([sys.executable, "-m", *shlex.split(line)], capture_output=True, encoding="utf-8", check=True)
    assert without_scores(done.stdout) == without_scores(shown)


def without_scores(text):
    """Scores differ a little between kinds of processor."""
    return re.sub(r"-?\d\.\d+", "#", text).split()


def test_python():
    [session] = re.findall(r"```pycon\n(.*?)```", README, re.DOTALL)
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "README", None, 0))
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda path: path.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
