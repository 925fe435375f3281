import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import metaphrase
from metaphrase.cli import command
from metaphrase.files.shipped import read_tsv
from metaphrase.mappings import concepts as tables
from metaphrase.mappings.names import NAMES, name_of
from metaphrase.mappings.word_pairs import read_phrase
from metaphrase.model.folder import DATA
from metaphrase.model.labels import domain_table

SOURCES, TARGETS = (
    {row["domain"] for row in read_tsv(DATA / "domains" / f"{side}.tsv")} for side in ("sources", "targets")
)
EVERY_WORD = 1e-9


@pytest.fixture(scope="module")
def eager():
    """Takes every word for a metaphor, so that these tests do not depend on the tagger's recall."""
    return metaphrase.load(threshold=EVERY_WORD, all_words=True)


def mapping_of(analyzer, marked):
    analysis = analyzer.analyze(marked.replace("*", ""))
    return next(metaphor.mapping for metaphor in analysis.metaphors if metaphor.start == marked.index("*"))


def test_every_frame_lies_under_a_source():
    assert len(SOURCES) >= 50
    assert {row["source"] for row in domain_table("frames").values()} == SOURCES


def test_the_table_of_names_keeps_to_the_lists():
    rows = [line.split("\t") for line in NAMES.path.read_text(encoding="utf-8").splitlines()]
    assert len(rows) > 1_000
    assert all(frame in domain_table("frames") and target in TARGETS and name.isupper() for frame, target, name in rows)


@pytest.mark.parametrize(
    ("marked", "word"),
    [
        ("Critics *attacked* the plan.", "plan"),
        ("The plan was *attacked* by critics.", "plan"),
        ("Prices *soared* last year.", "Prices"),
        ("Prices began to *soar*.", "Prices"),
        ("They had a *bitter* dispute.", "dispute"),
        ("The dispute was *bitter*.", "dispute"),
        ("We received a *flood* of complaints.", "complaints"),
        ("Poverty is a *disease*.", "Poverty"),
        ("She is *drowning* in debt.", "debt"),
        ("We need an economy that *blossoms*.", "economy"),
    ],
)
def test_the_arcs_give_the_target_word(eager, marked, word):
    assert mapping_of(eager, marked).target_word == word


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Critics *attacked* the proposal.", "ARGUMENT IS WAR"),
        ("House prices *soared*.", "QUANTITY IS VERTICALITY"),
        ("Don't *waste* my time.", "TIME IS MONEY"),
        ("Time is *money*.", "TIME IS MONEY"),
        ("Poverty is a *disease*.", "POVERTY IS DISEASE"),
        ("The remarks *fueled* her anger.", "ANGER IS FIRE"),
    ],
)
def test_textbook_mappings(eager, marked, expected):
    mapping = mapping_of(eager, marked)
    assert f"{mapping.target} IS {mapping.source}" == expected


def test_a_noun_metaphor_has_its_own_concept(eager):
    mapping = mapping_of(eager, "We received a *flood* of complaints.")
    assert (mapping.source_concept, mapping.target_concept) == (tables.concept("flood"), tables.concept("complaint"))


def test_a_verbs_source_concept_is_one_of_its_candidates(eager):
    assert mapping_of(eager, "She *swallowed* the story.").source_concept in tables.candidates("swallow", "verb-object")


@pytest.mark.parametrize(("subject", "target"), [("She", "PERSON"), ("Zelmira", "PERSON"), ("France", "NATION")])
def test_pronouns_and_names_get_a_target(eager, subject, target):
    mapping = mapping_of(eager, f"{subject} is a *gazelle*.")
    assert (mapping.target, mapping.source, mapping.target_word) == (target, "ANIMAL", subject)


WORDS = "money law death people she it of is the a that high kill spend devour flood attack and God Paris , .".split()  # noqa: SIM905


@given(words=st.lists(st.sampled_from(WORDS), min_size=1, max_size=12))
def test_any_mapping_has_two_different_listed_domains(eager, words):
    for mapping in filter(None, (metaphor.mapping for metaphor in eager.analyze(words).metaphors)):
        assert mapping.source in SOURCES
        assert mapping.target in TARGETS - {mapping.source}
        assert mapping.target_word in (None, *words)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("blind alley", ("blind", "alley", "adjective-noun")),
        ("Prices SOARED", ("soar", "price", "subject-verb")),
        ("devour books.", ("devour", "book", "verb-object")),
        ("shattered economy", ("shattered", "economy", "adjective-noun")),
        ("wine breathes", ("breathe", "wine", "subject-verb")),
    ],
)
def test_a_pairs_relation_and_lemmas_are_found(words, expected):
    assert read_phrase(*words.split(), None) == expected


@pytest.mark.parametrize(
    ("literal", "metaphorical"),
    [("frozen pond", "frozen ambition"), ("devour sandwich", "devour knowledge"), ("wood burns", "anger burns")],
)
def test_pairs_are_told_apart(analyzer, literal, metaphorical):
    plain, figurative = analyzer.pair(*literal.split()), analyzer.pair(*metaphorical.split())
    assert (plain.metaphorical, plain.mapping) == (False, None)
    assert figurative.metaphorical
    assert all(value for field, value in figurative.mapping.to_dict().items() if field != "topic")


def test_a_pair_of_unknown_words_gets_a_score(analyzer):
    assert 0 <= analyzer.pair("glorpy", "zindle").score <= 1


@pytest.mark.parametrize("pair", [("", "alley"), ("two words", "x"), ("a" * 65, "b"), (None, "b"), ("a", "b", "noun")])
def test_a_bad_pair_is_refused(analyzer, pair):
    with pytest.raises(metaphrase.InputError):
        analyzer.pair(*pair)


def test_the_command_prints_the_pair(analyzer):
    expected = analyzer.pair("devour", "knowledge")
    assert json.loads(CliRunner().invoke(command, "pair devour knowledge --format jsonl").output) == expected.to_dict()
    assert str(expected.mapping) in CliRunner().invoke(command, "pair devour knowledge").output


def test_the_users_lexicon_comes_first(tmp_path):
    (path := tmp_path / "own.csv").write_text("Word;Source;Target\nflood;deluge;\n\nRefugees;;Asylum seekers\n")
    analyzer = metaphrase.load(domain_file=path, threshold=EVERY_WORD)
    assert str(mapping_of(analyzer, "They fear a *flood* of refugees.")) == "ASYLUM SEEKERS IS DELUGE"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("flood,LIQUID\n", "header"),
        ("word,domain\nflood,LIQUID\n", "line 2: 'flood' needs a name"),
        ("word,source\ni*,LIQUID\n", "line 2: write a word, a phrase, or a stem"),
        ("word,source\nflood,LIQUID\nFlood,WAR\n", "line 3: 'flood' already has the source LIQUID"),
    ],
)
def test_a_bad_lexicon_is_refused(tmp_path, content, message):
    (path := tmp_path / "own.csv").write_text(content)
    with pytest.raises(metaphrase.InputError, match=message):
        metaphrase.load(domain_file=path)


def test_a_word_of_an_idiom_takes_the_idioms_domains(analyzer):
    analysis = analyzer.analyze("After months of losses, the board finally pulled the plug on the project.")
    [idiom], words = analysis.idioms, [word for word in analysis.metaphors if word.idiom]
    assert words
    assert {str(word.mapping) for word in words} == {str(idiom.mapping)}


def test_one_word_gets_the_target_of_its_context(eager):
    targets = [mapping_of(eager, f"The news *fueled* {noun}.").target for noun in ("her anger", "inflation")]
    assert targets == ["ANGER", "ECONOMY"]


def test_a_scheme_takes_phrases_and_stems_sets_topics_and_applies_to_idioms(tmp_path):
    rows = "word,source,target,topic\npull the plug,life support,,\nimmigra*,,arrivals,borders\nfree trade,,commerce,\n"
    (path := tmp_path / "own.csv").write_text(rows)
    analyzer = metaphrase.load(domain_file=path)
    [idiom] = analyzer.analyze("They pulled the plug on free trade.").idioms
    assert (idiom.mapping.source, idiom.mapping.target, idiom.mapping.name) == (
        "LIFE SUPPORT",
        "COMMERCE",
        "COMMERCE IS LIFE SUPPORT",
    )
    mapping = mapping_of(analyzer, "They fear a *flood* of immigrants.")
    assert (mapping.target, mapping.topic) == ("ARRIVALS", "BORDERS")


@pytest.mark.parametrize(
    ("target", "topic", "expected"),
    [
        ("STATE", "", "LIFE IS A JOURNEY"),
        ("STATE", "FILM", "LIFE IS A JOURNEY"),
        ("STATE", "ECONOMY", "THE ECONOMY IS A JOURNEY"),
        ("LOVE", "ECONOMY", "LOVE IS A JOURNEY"),
    ],
)
def test_a_names_subject_gives_way_to_what_the_sentence_is_about(target, topic, expected):
    assert name_of("{LIFE} IS A JOURNEY", "JOURNEY", target, topic) == expected
    assert name_of("MORE IS UP", "UP", target, topic) == "MORE IS UP"


@pytest.mark.parametrize(
    ("text", "is_direct"),
    [
        ("Her boss is a real tyrant.", True),
        ("His hands were as cold as ice.", True),
        ("Exports plummeted in May.", False),
        ("The ruling was a blow to the union.", False),
    ],
)
def test_similes_and_stated_metaphors_are_direct(analyzer, text, is_direct):
    assert {figure.direct for figure in analyzer.analyze(text).figures()} == {is_direct}


def test_a_figure_said_of_a_pronoun_takes_the_last_sentences_topic(analyzer):
    [*_, alone] = analyzer.analyze("It is spiraling.").figures()
    [*_, after] = analyzer.analyze("Immigration across the border rose again this year. It is spiraling.").figures()
    assert (alone.mapping.topic, after.mapping.topic) == (None, "IMMIGRATION")
