"""Run the measurements on the test sets, and write their output into docs/figures.md and the model's manifest.

The page has a comment before each block, such as `<!-- evaluation.figures films -->`, which names the command that
prints it. Name some words of a command to run only the blocks that have them. Time nothing on a busy machine.
"""

import json
import re
import subprocess
import sys

from metaphrase.model.folder import MANIFEST, SHIPPED, Model
from training.data.paths import ROOT

PAGE = ROOT / "docs" / "figures.md"
MEASURED = {
    "Noticed figures in held-out, model-labelled sentences": ("finding figures", ("precision", "recall", "F1")),
    "All content-word metaphors in the VU Amsterdam test set": ("open-class", ("precision", "recall", "F1")),
    "Model-judged names of mappings, in percent": ("mappings-test", ("printable", "defensible", "wrong")),
}
"""What a study's report quotes, from the row "All" of the table with these words in its title."""

_BLOCK = re.compile(r"<!-- (evaluation\.[^>]*?) -->\n.*?<!-- end -->", re.DOTALL)


def _measured(block: re.Match[str], wanted: list[str]) -> str:
    if wanted and not any(word in block[1] for word in wanted):
        return block[0]
    print(block[1], flush=True)
    done = subprocess.run(
        [sys.executable, "-m", *block[1].split()], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True
    )
    output = re.sub(r"(?m)^### (.*)", r"**\1**", done.stdout.strip())
    return f"<!-- {block[1]} -->\n{output}\n<!-- end -->"


def main(wanted: list[str]) -> None:
    for block in _BLOCK.finditer(PAGE.read_text(encoding="utf-8")):
        measured = _measured(block, wanted)
        PAGE.write_text(PAGE.read_text(encoding="utf-8").replace(block[0], measured), encoding="utf-8")
    model, page = Model.open(), PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(rf"{model.name}@\w+", model.id, page), encoding="utf-8")
    quoted = {}
    for name, (title, columns) in MEASURED.items():
        if row := re.search(rf"(?s)\*\*[^\n]*{title}.*?\| All \|([^\n]*)", page):
            quoted[name] = ", ".join(map(" ".join, zip(columns, re.findall(r"\d+\.\d", row[1]), strict=False)))
    (SHIPPED / MANIFEST).write_text(
        json.dumps(model.manifest | {"measured": quoted}, indent=2) + "\n", encoding="utf-8"
    )


if __name__ == "__main__":
    main(sys.argv[1:])
