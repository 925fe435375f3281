"""The sense table's schema, and the choice of a sense."""

import re

import pytest
from metaphrase.senses import Senses, read_senses

from metaphrase.files.shipped import read_tsv
from metaphrase.model.folder import DATA


def test_every_row_is_well_formed():
    sources, targets = (
        {row["domain"] for row in read_tsv(DATA / "domains" / f"{name}.tsv")} for name in ("sources", "targets")
    )
    senses = read_senses()
    assert len({sense[:3] for sense in senses}) == len(senses) > 5_000
    for sense in senses:
        assert sense.pos in ("NOUN", "VERB", "ADJ", "ADV"), sense
        assert re.fullmatch(r"[^*]*\*[^*]+\*[^*]*", sense.example), sense
        assert all(phrase and phrase == phrase.strip() for phrase in sense.substitutes.split(",")), sense
        assert sense.replace in ("yes", "no"), sense
        assert sense.source in sources, sense
        assert sense.target.rstrip("?") in targets - {sense.source}, sense


@pytest.mark.parametrize(
    ("text", "substitute"),
    [
        ("The senator attacked her rival's record.", "criticize"),
        ("The program attacked the causes of hunger.", "address"),
    ],
)
def test_the_context_picks_the_sense(analyzer, text, substitute):
    [[sentence]] = analyzer.reader.sentences([text])
    choice = Senses(analyzer.reader.shipped).closest(sentence, 2)
    assert substitute in choice.senses[0].substitutes.split(",")
    assert sum(choice.shares) == pytest.approx(1)
