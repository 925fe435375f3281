"""Score each batch of labels on the hundred film-review sentences that all batches share, against the linguists."""

import re

from sklearn.metrics import f1_score

from training.data.figures import FIGURES, read_marked
from training.data.paths import read_rows


def main() -> None:
    reviews = read_rows("figurative/films_dev")
    for path in sorted(FIGURES.glob("*.tsv.gz")):
        gold, given = [], []
        for sentence in read_marked(path):
            if sentence.file.startswith("films_dev"):
                marks = reviews[int(sentence.file.partition("/")[2])]["marks"]
                for start, end in (token.span() for token in re.finditer(r"\S+", sentence.text)):
                    at = sentence.offset
                    gold.append(any(mark["start"] < at + end and at + start < mark["end"] for mark in marks))
                    given.append(any(mark.start < end and start < mark.end for mark in sentence.marks))
        if gold:
            print(f"{path.name.partition('-')[0]}: macro-F1 {f1_score(gold, given, average='macro'):.2f}")


if __name__ == "__main__":
    main()
