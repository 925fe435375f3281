"""The shipped lexicon's rows."""

import random
import re
from collections import Counter

import pytest

from metaphrase.lexicon.entries import spellings
from metaphrase.lexicon.own_rows import problem_of
from metaphrase.model.labels import domain_table
from metaphrase.resources import LEXICON, shipped_resources
from metaphrase.text.forms import inflect
from metaphrase.wording.verbs import verb_place
from training.lexicon.rows import COLUMNS, read_senses
from training.lexicon.update import key_of

ROWS = read_senses()


def wrong(is_right):
    return [row.idiom for row in ROWS if not is_right(row)]


@pytest.mark.parametrize("table", sorted(LEXICON.glob("*.tsv")), ids=lambda table: table.stem)
def test_a_table_has_every_column_and_one_kind(table):
    header, *rows = (line.split("\t") for line in table.read_text(encoding="utf-8").splitlines())
    assert tuple(header) == COLUMNS
    assert all(len(row) == len(header) and all(cell == cell.strip() for cell in row) for row in rows)
    assert len({row[1] for row in rows}) == 1


def test_size():
    entries = {(row.idiom, row.kind) for row in ROWS}
    assert len(ROWS) >= 25_000
    assert sum(kind == "phrasal" for _, kind in entries) >= 1_000
    assert sum(" " in idiom and kind != "phrasal" for idiom, kind in entries) >= 4_000


def test_cells():
    assert not wrong(lambda row: problem_of(row) is None and row.example)
    assert not wrong(lambda row: not row.meaning.endswith(".") and not re.search('["()]', row.meaning))
    assert not wrong(lambda row: row.kind not in ("verb", "phrasal") or re.match("(not |never )?to ", row.meaning))
    assert not wrong(lambda row: all(re.fullmatch(r"[\w',-]+(?: [\w',-]+)*", each) for each in row.wordings))


def test_targets_come_from_the_list():
    assert not wrong(lambda row: row.target in ("", *domain_table("targets")))


def test_a_verbs_wording_has_a_verb_to_inflect():
    wordings = (each.split() for row in ROWS if row.kind in ("verb", "phrasal") for each in row.wordings)
    assert not [words for words in wordings if not inflect(words[verb_place(words)], "VBD")]


def test_no_sense_is_listed_twice():
    assert max(Counter(map(key_of, ROWS)).values()) == 1
    assert max(Counter((row.idiom, row.kind, row.meaning) for row in ROWS).values()) == 1


def test_no_wording_is_the_figure_itself():
    assert not wrong(lambda row: spellings(row.idiom).isdisjoint(row.wordings))


def test_every_example_holds_its_pattern():
    # Compiling leaves a sense's vector at zero if the rules did not find the pattern in its example.
    has_vector = shipped_resources().lexicon.arrays["vectors"].any(axis=1)
    assert not [row.idiom for row, found in zip(ROWS, has_vector, strict=True) if not found]


def test_examples_are_reported_and_plain_examples_are_not(analyzer):
    rows = random.Random(0).sample([row for row in ROWS if row.plain_example], 150)

    def share(column):
        analyses = analyzer.analyze_many(getattr(row, column) for row in rows)
        names = ({idiom.idiom for idiom in analysis.idioms} for analysis in analyses)
        return sum(row.headword in found for row, found in zip(rows, names, strict=True)) / len(rows)

    assert share("example") > 0.85
    assert share("plain_example") < 0.15
