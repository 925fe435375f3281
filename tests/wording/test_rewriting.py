"""Each rule of a safe rewrite, with the real model."""

import re

import pytest

import metaphrase
from metaphrase.text.forms import is_english
from metaphrase.wording.alternatives import surface

RISE = re.compile(r"increas|\brose\b|\brise|\bgrew\b|\bgrow|improv", re.IGNORECASE)
FALL = re.compile(r"decreas|\bfell\b|\bfall|\bdrop|declin|reduc", re.IGNORECASE)


@pytest.fixture(scope="module")
def eager():
    """Replaces at any confidence, so that only the rules stand between a word and its substitute."""
    return metaphrase.load(min_confidence=0, idioms="keep")


def word(analysis, text):
    return next(found for found in analysis.metaphors if found.text == text)


def test_the_papers_example(eager):
    assert eager.rewrite("The comedian convulsed the children.") == "The comedian greatly amused the children."


@pytest.mark.parametrize(
    ("text", "metaphor", "plain"),
    [
        ("Opponents attacked the mayor's budget.", "attacked", "(strongly )?criticized"),
        ("She finally grasped the idea.", "grasped", "understood"),
        ("The ruling sparked protests in the capital.", "sparked", "caused|led to"),
    ],
)
def test_a_plain_wording_replaces_the_metaphor(eager, text, metaphor, plain):
    assert re.fullmatch(plain, word(eager.analyze(text), metaphor).paraphrase)


@pytest.mark.parametrize("verb", ["plunged", "plummeted", "tumbled", "dived", "sank", "slumped", "nosedived"])
def test_a_fall_stays_a_fall(eager, verb):
    found = word(eager.analyze(f"After the good news, profits {verb} again."), verb)
    assert FALL.search(found.alternatives[0].text)
    assert not any(RISE.search(alternative.text) for alternative in found.alternatives)


@pytest.mark.parametrize("verb", ["soared", "surged", "rocketed", "climbed", "jumped", "skyrocketed"])
def test_a_rise_stays_a_rise(eager, verb):
    found = word(eager.analyze(f"After the bad news, profits {verb} again."), verb)
    assert RISE.search(found.paraphrase or found.alternatives[0].text)
    assert not any(FALL.search(alternative.text) for alternative in found.alternatives)


def test_negation_is_kept(analyzer):
    assert analyzer.rewrite("He didn't grasp the idea.") == "He didn't understand the idea."


@pytest.mark.parametrize(
    ("text", "literal"),
    [
        ("He grasps the idea.", "He understands the idea."),
        ("He has grasped the idea.", "He has understood the idea."),
        ("Grasping the idea takes years.", "Understanding the idea takes years."),
        ("HE GRASPED THE IDEA", "HE UNDERSTOOD THE IDEA"),
        ("Court Ruling Sparks Street Protests", "Court Ruling Leads To Street Protests"),
    ],
)
def test_form_and_case_are_kept(eager, text, literal):
    assert eager.rewrite(text) == literal


def test_a_plural_stays_plural(eager):
    found = word(eager.analyze("Small firms face many hurdles."), "hurdles")
    assert found.paraphrase.endswith("s")


def test_alternatives_are_real_words_best_first():
    analysis = metaphrase.load(threshold=0).analyze("She held two posts, caught the drift and bore the heavier costs.")
    listed = [found.alternatives for found in analysis.metaphors if found.pos in ("VERB", "NOUN", "ADJ")]
    assert len(listed) >= 6
    for alternatives in listed:
        assert 1 <= len(alternatives) <= 10
        assert [each.score for each in alternatives] == sorted((each.score for each in alternatives), reverse=True)
        assert all(is_english(each.text.split()[-1]) for each in alternatives)


@pytest.mark.parametrize("text", ["She has a sharp mind.", "It was a colossal error.", "It is a thorny issue."])
def test_the_article_agrees(eager, text):
    literal = eager.rewrite(text)
    article, following = re.search(r"\b(an?) (\w+)", literal).groups()
    assert literal != text
    assert (article == "an") == (following[0] in "aeiou")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The scandal stirred up old anger.", "stirred up"),
        ("They hammered the agreement out overnight.", "hammered"),
        ("It was a cut-throat, fast-growing market.", "cut-throat, fast-growing"),
        ("Critics praised Burning Bridges and Iron Mountain.", "Burning Bridges and Iron Mountain"),
        ("Costs hit 4,500 at 10.5% in 2019.", "4,500 at 10.5% in 2019"),
        ("Read www.example.com/soaring-costs, mail bitter@example.com.", "www.example.com/soaring-costs, mail bitter@"),
        ("Run `crush the rebellion` or flood_market() now.", "`crush the rebellion` or flood_market()"),
        ("Prices #soared says @bitter again.", "#soared says @bitter"),
        ('<a title="prices soared">Read</a>', 'title="prices soared"'),
        ("Der Markt war stark und die Kurse sind wild gestiegen.", "Der Markt war stark und die Kurse sind wild"),
        ("Le gouvernement attaque une grave crise et ignore les fragiles.", "une grave crise et ignore les fragiles"),
    ],
)
def test_what_is_never_touched(eager, text, kept):
    assert kept in eager.rewrite(text)


@pytest.mark.parametrize("text", ["I have an idea.", "We must make a decision.", "Take a look."])
def test_dead_metaphors_are_left(analyzer, text):
    assert analyzer.rewrite(text) == text


def test_a_verb_is_inflected_after_its_modifier_and_never_on_its_particle():
    assert surface("quickly send", "VBG") == "quickly sending"
    assert surface("go back", "VBG") is None


def test_a_literal_use_is_left(analyzer):
    assert analyzer.rewrite("She grasped the rope, then grasped the idea.").startswith("She grasped the rope")


def test_two_linked_figures_change_together(eager):
    analysis = eager.analyze("The new law removed a thorny hurdle for exporters.")
    assert [bool(word(analysis, text).paraphrase) for text in ("thorny", "hurdle")].count(True) == 2


def test_confidence_trades_coverage_and_leaves_the_alternatives(analyzer):
    text = "Opponents attacked the mayor's budget."
    cautious = metaphrase.load(min_confidence=1).analyze(text)
    assert cautious.literal == text
    assert word(cautious, "attacked").alternatives == word(analyzer.analyze(text), "attacked").alternatives


def test_a_low_threshold_replaces_no_literal_word():
    text = "The dog attacked the cat and grasped the bone."
    assert metaphrase.load(threshold=0).rewrite(text) == text


@pytest.mark.parametrize("term", ["slam", "slams", "Slamming"])
def test_a_kept_term_may_be_given_in_any_inflection(eager, term):
    text = "Unions slammed the offer."
    assert eager.rewrite(text) != text == eager.with_options(keep=[term]).rewrite(text)


def test_a_headings_past_tense_never_becomes_a_participle(eager):
    assert "risen" not in eager.rewrite("Costs skyrocketed last spring")


@pytest.mark.parametrize(
    "verb",
    [
        *("soared", "surged", "rocketed", "climbed", "skyrocketed"),
        pytest.param("jumped", marks=pytest.mark.xfail(strict=True, reason='the ranker puts "leapt" first')),
    ],
)
def test_the_first_alternative_to_a_rise_is_a_plain_rise(eager, verb):
    assert RISE.search(word(eager.analyze(f"After the bad news, profits {verb} again."), verb).alternatives[0].text)


def test_the_name_a_is_not_mended(eager):
    literal = eager.rewrite("In the end, Plan A collapsed and vitamin A soared.")
    assert "Plan A " in literal and "vitamin A " in literal
    assert "soared" not in literal
