"""A wording is fitted to its sentence. The rows are invented, so that the tests rest on the parser alone."""

import pytest

import metaphrase

ROWS = """idiom|kind|meaning|literal
rocket|verb|to rise fast|rise sharply
hammer|verb|to criticize|strongly criticize
drown in|phrasal|to have too much of|be overwhelmed by
water down|phrasal|to weaken|make something weaker
iron out|phrasal|to resolve|resolve
give a fig|verb|to care|care
turn a deaf ear|verb|to refuse to listen|not listen
pull someone's leg|verb|to tease someone|tease someone
bite the bullet|verb|to accept something hard|
applaud|verb|to favor|favor
torrent|noun|a great quantity|large number
hurdle|noun|a problem|obstacle
blow|noun|a setback|serious setback
a picnic|noun|something easy|an easy task
thorny|adjective|hard|very difficult
dark|adjective|sad|grim;sad
murky|adjective|hard to understand|
break a leg|clause|good luck|good luck
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    (path := tmp_path_factory.mktemp("rows") / "own.csv").write_text(ROWS)
    return metaphrase.load(idiom_file=path)


@pytest.mark.parametrize(
    ("text", "literal"),
    [
        ("Prices rocketed.", "Prices rose sharply."),
        ("Prices have rocketed.", "Prices have risen sharply."),
        ("Prices rocketed dramatically.", "Prices rose dramatically."),
        ("We face rocketing prices.", "We face sharply rising prices."),
        ("She hammers the plan.", "She strongly criticizes the plan."),
        ("The plan was hammered by the press.", "The plan was strongly criticized by the press."),
        ("We are drowning in debt.", "We are overwhelmed by debt."),
        ("They drowned in debt.", "They were overwhelmed by debt."),
        ("They watered down the bill.", "They made the bill weaker."),
        ("They watered it down.", "They made it weaker."),
        ("We ironed the problems out.", "We resolved the problems."),
        ("He doesn't give a fig.", "He doesn't care."),
        ("She turned a deaf ear.", "She did not listen."),
        ("He is pulling my leg.", "He is teasing me."),
        ("We got a torrent of letters.", "We got a large number of letters."),
        ("We got a torrent of money.", "We got a large amount of money."),
        ("It is a hurdle.", "It is an obstacle."),
        ("We met two hurdles.", "We met two obstacles."),
        ("It was a big blow.", "It was a big setback."),
        ("The exam was no picnic.", "The exam was no easy task."),
        ("It is a thorny case.", "It is a very difficult case."),
        ("It is a rather thorny case.", "It is a rather difficult case."),
        ("The story is dark and grim.", "The story is sad and grim."),
        ("Break a leg!", "Good luck!"),
    ],
)
def test_grammar(own, text, literal):
    assert own.rewrite(text) == literal


@pytest.mark.parametrize(
    "text",
    [
        "They didn't drown in debt.",
        "It is a hurdle-free path.",
        "We read The Thorny Road last year.",
        'The word "thorny" is old.',
        "It is a murky hurdle.",
    ],
)
def test_what_cannot_be_fitted_whole_is_left(own, text):
    assert own.rewrite(text) == text


def test_the_spelling_follows_the_text(own):
    assert own.rewrite("Our neighbours applauded the idea.") == "Our neighbours favoured the idea."
    assert own.rewrite("Our neighbors applauded the idea.") == "Our neighbors favored the idea."


@pytest.mark.parametrize(
    ("gloss", "literal"),
    [
        ("none", "We bit the bullet. The law is murky."),
        ("idioms", "We bit the bullet (accepted something hard). The law is murky."),
        ("all", "We bit the bullet (accepted something hard). The law is murky (hard to understand)."),
    ],
)
def test_what_cannot_be_replaced_is_glossed_once(own, gloss, literal):
    analyzer = own.with_options(gloss=gloss)
    assert analyzer.rewrite("We bit the bullet. The law is murky.") == literal
    assert analyzer.rewrite(literal) == literal


def test_each_edit_has_its_kind_and_its_confidence(own):
    edits = own.analyze("It is a hurdle, so we bit the bullet.").edits
    assert [edit.kind for edit in edits] == ["grammar", "replace", "gloss"]
    assert all(own.options.min_confidence <= edit.score <= 1 for edit in edits)


@pytest.mark.parametrize(
    ("options", "literal"),
    [
        ({"keep": ["Rocket"]}, 'Prices rocketed. "It is a very difficult case. It is an obstacle," she said.'),
        ({"keep": "thorny case"}, 'Prices rose sharply. "It is a thorny case. It is an obstacle," she said.'),
        ({"keep_quotes": True}, 'Prices rose sharply. "It is a thorny case. It is a hurdle," she said.'),
    ],
)
def test_kept_terms_and_quotations(own, options, literal):
    assert (
        own.with_options(**options).rewrite('Prices rocketed. "It is a thorny case. It is a hurdle," she said.')
        == literal
    )


@pytest.mark.parametrize("marks", ["“”", "‘’", "''", "«»"])
def test_every_kind_of_quotation_is_kept(own, marks):
    text = f"She said, {marks[0]}It's a thorny case.{marks[1]} It's a "
    assert own.with_options(keep_quotes=True).rewrite(text + "hurdle.") == text[:-2] + "an obstacle."


def test_a_file_of_kept_terms(own, tmp_path):
    (path := tmp_path / "terms.txt").write_text("hurdle\r\n\r\nIron Out\r\n", encoding="utf-16")
    text = "We ironed out two hurdles. Prices "
    assert own.with_options(keep_file=path).rewrite(text + "rocketed.") == text + "rose sharply."
