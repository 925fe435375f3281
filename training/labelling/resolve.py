"""Compare two labellers' rows for the same sentences, and write sheets on which a third resolves the differences.

python -m training.labelling.resolve FIRST SECOND     for example: held-a held-b
"""

import sys
from collections.abc import Iterator

from training.data.corpus import Line
from training.data.figures import Mark, Marked, read_marked
from training.data.paths import LABELS
from training.labelling.sheets import SHEETS, write_sheet

COMPARED = ("form", "frame", "target", "topic")


def _row(number: int, sentence: Marked, mark: Mark) -> str:
    expression = sentence.text[mark.start : mark.end]
    return "|".join([str(number), expression, mark.form, mark.wording, *(label.lower() for label in mark[4:])])


def _pairs(first: Marked, second: Marked) -> Iterator[tuple[Mark, Mark]]:
    for one in first.marks:
        yield from [(one, other) for other in second.marks if one.start < other.end and other.start < one.end][:1]


def main(*names: str) -> None:
    first, second = (list(read_marked(*sorted(LABELS.glob(f"*/{name}*.tsv.gz")))) for name in names)
    both = list(zip(first, second, strict=True))
    pairs = [pair for sentences in both for pair in _pairs(*sentences)]
    print(f"F1 by overlap: {200 * len(pairs) / sum(len(each.marks) for each in first + second):.1f}")
    for name in COMPARED:
        print(f"same {name}: {100 * sum(getattr(a, name) == getattr(b, name) for a, b in pairs) / len(pairs):.1f}")
    agreed, disputed = [], []
    for number, (one, other) in enumerate(both, 1):
        ours, theirs = ([(*mark[:2], *mark[4:]) for mark in each.marks] for each in (one, other))
        if ours == theirs:
            agreed += [_row(number, one, mark) for mark in one.marks]
        else:
            rows = [
                f"  {side}: {_row(number, each, mark)}"
                for side, each in (("A", one), ("B", other))
                for mark in each.marks
            ]
            disputed += [f"{number}. {one.text}", *rows]
    write_sheet("resolved-1", (Line(*sentence[:3]) for sentence in first))
    for suffix, lines in (("agreed", agreed), ("disputed", disputed)):
        (SHEETS / f"resolved-1.{suffix}").write_text("\n".join([*lines, ""]), encoding="utf-8")
    print("Write resolved-1.rows: the agreed rows, and the right rows for the disputed sentences. Then take it.")


if __name__ == "__main__":
    main(*sys.argv[1:])
