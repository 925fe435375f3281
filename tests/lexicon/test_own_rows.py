"""A user's own rows of the lexicon."""

import pytest

import metaphrase
from metaphrase import InputError


@pytest.mark.parametrize(
    "content",
    [
        "idiom\tmeaning\tliteral\nfeed the kraken\tto file the report\tfile the report\nspill the beans\toff\n",
        '\ufeffOur words\r\n\r\nMeaning;Idiom;Literal\r\nto file the report.;"To feed the kraken";file the report\r\n'
        ";;\r\nOFF;Spill the beans;\r\n",
    ],
)
def test_own_entries(tmp_path, content):
    (path := tmp_path / "own.csv").write_bytes(content.encode())
    literal = metaphrase.load(idiom_file=path).rewrite("Ann fed the kraken. Tom spilled the beans.")
    assert literal == "Ann filed the report. Tom spilled the beans."


def test_an_own_entry_takes_the_place_of_a_shipped_one(tmp_path):
    (path := tmp_path / "own.csv").write_text("idiom,meaning,source,target\nspill the beans,to gossip,food,talk\n")
    [idiom] = metaphrase.load(idiom_file=path).analyze("Tom spilled the beans.").idioms
    assert (idiom.meaning, str(idiom.mapping)) == ("to gossip", "TALK IS FOOD")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("feed the kraken,to file", "needs a header"),
        ("idiom,meaning\nfeed the kraken,", "line 2: .* has no meaning"),
        ("idiom,meaning\nfeed the kraken,off", "line 2: .* no such entry"),
        ("idiom,meaning\nfeed the kraken,to file, or send", "line 2: more cells"),
        ("idiom,meaning\nfeed (the big) kraken,to file", "line 2: cannot read"),
        ("idiom,meaning,frame\nkraken,a report,sea", "line 2: .* not one of the frames"),
        ("idiom,meaning\nsomeone's something,a report", "line 2: .* needs a word"),
        ("idiom,meaning\nfeed the sea-dog/kraken,to file", "line 2: .* a row of its own"),
        ("idiom,meaning,kind\nfeed the kraken,to file,verbal", "line 2: kind must be"),
        ("idiom,meaning\n" + "a/b/c " * 9 + ",many", "line 2: .* at most"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, message):
    (path := tmp_path / "own.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        metaphrase.load(idiom_file=path)


def test_a_single_word_can_be_added_or_switched_off(tmp_path):
    (path := tmp_path / "own.csv").write_text(
        "idiom,meaning,literal,frame\nkraken,the weekly report,report,monster\nsoar,off\n"
    )
    analysis = metaphrase.load(idiom_file=path).analyze("We sent two krakens. Prices soared.")
    assert analysis.literal == "We sent two reports. Prices soared."
    kraken = analysis.metaphors[0]
    assert (kraken.worn, kraken.meaning, kraken.mapping.frame) == (False, "the weekly report", "MONSTER")


def test_own_rows_leave_other_analyzers_as_they_were(analyzer, tmp_path):
    before = analyzer.analyze("Tom spilled the beans.")
    (path := tmp_path / "own.csv").write_text("idiom,meaning\nspill the beans,off\n")
    assert metaphrase.load(idiom_file=path).analyze("Tom spilled the beans.").idioms == ()
    assert analyzer.analyze("Tom spilled the beans.") == before
