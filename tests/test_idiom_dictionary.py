import random
import re
from collections import Counter

import pytest
from metaphrase.idioms.dictionary import KINDS, PLAIN, TABLES, Sense, headword, read_dictionary, wordings
from metaphrase.idioms.lexicon import FITTED

from metaphrase.files.shipped import read_tsv
from metaphrase.model.folder import DATA
from metaphrase.text.forms import inflect

ENTRIES = read_dictionary()
ROWS = [row for entry in ENTRIES for row in entry]
WORD = r"[\w',-]+(?:/[\w',-]+)*"


def wrong(is_right):
    return [row.idiom for row in ROWS if not is_right(row)]


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.stem)
def test_a_table_has_every_column_and_one_kind(table):
    header, *rows = (line.split("\t") for line in table.read_text(encoding="utf-8").splitlines())
    assert tuple(header) == Sense._fields
    assert all(len(row) == len(header) and all(cell == cell.strip() for cell in row) for row in rows)
    assert len({row[1] for row in rows}) == 1


def test_size():
    kinds = Counter(entry[0].kind == "phrasal" for entry in ENTRIES)
    assert kinds[False] >= 4_000
    assert kinds[True] >= 1_000


def test_cells():
    assert not wrong(lambda row: row.kind in KINDS and row.plain in PLAIN and row.example)
    assert not wrong(lambda row: all(re.fullmatch(rf"{WORD}|\({WORD}\)", part) for part in row.idiom.split(" ")))
    assert not wrong(lambda row: row.meaning and not row.meaning.endswith(".") and '"' not in row.meaning)
    assert not wrong(lambda row: row.kind not in ("verb", "phrasal") or re.match("(not )?to ", row.meaning))


def test_domains_come_in_pairs_from_the_lists():
    sources, targets = (
        {row["domain"] for row in read_tsv(DATA / "domains" / name)} for name in ("sources.tsv", "targets.tsv")
    )
    assert not wrong(lambda row: row.source == row.target == "" or (row.source in sources and row.target in targets))
    assert not wrong(lambda row: not row.source or row.source != row.target)


def test_a_verbs_literal_phrase_starts_with_a_verb():
    verbs = (row for row in ROWS if row.kind in ("verb", "phrasal") and row.literal)
    assert not [row.literal for row in verbs if not any(inflect(word, "VBD") for word in row.literal.split()[:2])]


def test_no_sense_is_listed_twice():
    assert max(Counter((headword(row.idiom), row.meaning) for row in ROWS).values()) == 1
    assert (
        max(Counter((wording, entry[0].kind) for entry in ENTRIES for wording in wordings(entry[0].idiom)).values())
        == 1
    )


def test_every_example_holds_its_idiom(analyzer):
    # The fit leaves a sense's vector at zero if the rules did not find the idiom in its example.
    has_vector = analyzer.reader.shipped.fitted(FITTED)["vectors"][:, 0].any(axis=1)
    assert not [row.idiom for row, found in zip(ROWS, has_vector, strict=True) if not found]


def test_examples_are_reported_and_plain_examples_are_not(analyzer):
    rows = random.Random(0).sample([row for row in ROWS if row.plain_example], 150)

    def share(column):
        analyses = analyzer.analyze_many(getattr(row, column) for row in rows)
        names = ({idiom.idiom for idiom in analysis.idioms} for analysis in analyses)
        return sum(headword(row.idiom) in found for row, found in zip(rows, names, strict=True)) / len(rows)

    assert share("example") > 0.85
    assert share("plain_example") < 0.2
