"""Sheets: numbered sentences to label, and the committed labels, which hold offsets and no sentence.

python -m training.labelling.sheets guide          the guide, the lists, and six reviews that linguists marked
python -m training.labelling.sheets take NAME      check the rows in NAME.rows and store them
"""

import csv
import gzip
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from training.data.corpus import Line
from training.data.figures import FIGURES, HELD_OUT
from training.data.paths import CACHE, LABELS, ROOT, read_rows

SHEETS = CACHE / "sheets"
DOMAINS = ROOT / "src" / "metaphrase" / "data" / "domains"
COLUMNS = ("file", "sentence", "length", "start", "end", "form", "wording", "frame", "target", "topic")
FILMS = "films_dev"
# The reviews that labellers read first. The sentences that check a batch come from the others.
SHOWN_REVIEWS = (0, 2, 3, 5, 8, 9)


def write_sheet(name: str, lines: Iterable[Line]) -> None:
    SHEETS.mkdir(parents=True, exist_ok=True)
    lines = list(lines)
    (SHEETS / f"{name}.txt").write_text("".join(f"{line.text}\n" for line in lines), encoding="utf-8")
    (SHEETS / f"{name}.keys").write_text("".join(f"{line.file}\t{line.offset}\n" for line in lines), encoding="utf-8")


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def _listed(name: str) -> dict[str, str]:
    rows = [line.split("\t") for line in _lines(DOMAINS / f"{name}.tsv")[1:]]
    return {row[0]: row[-1] for row in rows}


def guide() -> str:
    parts = [(LABELS / "guide.md").read_text(encoding="utf-8")]
    for name in ("frames", "targets", "topics"):
        parts += [f"## The {name}", *(f"{key.lower()}: {covers}" for key, covers in _listed(name).items())]
    parts.append("## Six reviews, as linguists marked them. Where they mark a worn word, follow the guide.")
    reviews = read_rows(f"figurative/{FILMS}")
    for review in (reviews[index] for index in SHOWN_REVIEWS):
        text = review["text"]
        for mark in reversed(review["marks"]):
            text = f"{text[: mark['start']]}[[{text[mark['start'] : mark['end']]}]]{text[mark['end'] :]}"
        parts += [line.strip() for line in text.split("\n") if "[[" in line]
    return "\n".join(parts)


def _locate(expression: str, text: str) -> tuple[int, int]:
    words, _, nth = expression.rpartition("#") if re.search(r".#\d$", expression) else (expression, "", "1")
    pattern = re.sub("['’‘]", "['’‘]", re.escape(words))
    found = list(re.finditer(rf"(?<![^\W_]){pattern}(?![^\W_])", text, re.IGNORECASE))
    if not words or len(found) < int(nth):
        raise ValueError("the expression is not in that line")
    return found[int(nth) - 1].span()


def take(name: str) -> None:
    """Store a sheet's rows, and print those that need mending. Rows added to the file later are taken too."""
    texts = _lines(SHEETS / f"{name}.txt")
    lists = [{*_listed(kind), ""} for kind in ("frames", "targets", "topics")]
    figures: dict[int, dict[tuple[int, int], list[str]]] = {index: {} for index in range(len(texts))}
    for row in filter(None, (SHEETS / f"{name}.rows").read_text(encoding="utf-8").splitlines()):
        try:
            number, expression, form, wording, *labels = (cell.strip() for cell in row.split("|"))
            labels = [label.upper() for label in [*labels, ""][:3]]
            if unknown := [label for label, known in zip(labels, lists, strict=True) if label not in known]:
                raise ValueError(f"not on its column's list: {unknown}")
            start, end = _locate(expression, texts[int(number) - 1])
            figures[int(number) - 1][start, end] = [form or texts[int(number) - 1][start:end].lower(), wording, *labels]
        except (ValueError, IndexError) as error:
            print(f"{row}  <- {error}")
    folder = HELD_OUT if name.startswith(("held", "resolved")) else FIGURES
    folder.mkdir(exist_ok=True)
    with gzip.open(folder / f"{name}.tsv.gz", "wt", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(COLUMNS)
        for index, key in enumerate(_lines(SHEETS / f"{name}.keys")):
            rows = [[*span, *cells] for span, cells in sorted(figures[index].items())]
            writer.writerows([*key.split("\t"), len(texts[index]), *row] for row in rows or [[]])
    print(f"{name}: stored {sum(map(len, figures.values()))} rows for {len(texts)} sentences")


if __name__ == "__main__":
    if sys.argv[1] == "guide":
        print(guide())
    else:
        take(sys.argv[2])
