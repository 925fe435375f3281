from metaphrase.records import Edit, Idiom, Metaphor
from metaphrase.web.suggestions import BLANK, Suggestion, suggestions


def span(text, words):
    return text.index(words), text.index(words) + len(words)


def word(text, words, paraphrase=None):
    return Metaphor(*span(text, words), words, words, "VERB", 0.9, 0, paraphrase, (), None)


def idiom(text, words, paraphrase=None, meaning="to end"):
    return Idiom(*span(text, words), words, words, meaning, 0.9, None, paraphrase=paraphrase)


def test_a_split_phrasal_verb_and_the_word_in_its_gap():
    text = "We called a stormy one off."
    verb, article = Edit(*span(text, "called"), "cancelled"), Edit(10, 11, "an", "grammar")
    inner, particle = Edit(*span(text, "stormy"), "angry"), Edit(*span(text, " off"), "", "grammar")
    figures = [idiom(text, "called a stormy one off", "cancelled"), word(text, "stormy", "angry")]
    found = suggestions(text, figures, [verb, article, inner, particle])
    assert found == [Suggestion([verb, particle]), Suggestion([article, inner])]


def test_a_replacement_that_markup_splits_and_that_runs_over_another_figure():
    text = "It eroded *the pillar* and was a cakewalk."
    edits = [Edit(*span(text, "eroded"), "made"), Edit(21, 21, " weaker"), Edit(41, 41, " (easy)", "gloss")]
    figures = [word(text, "eroded", "made the pillar weaker"), word(text, "pillar"), word(text, "cakewalk")]
    assert suggestions(text, figures, edits) == [Suggestion(edits[:2]), Suggestion(), Suggestion(edits[2:])]


def test_a_shared_clause_that_moves_a_full_stop():
    text = 'We pulled the plug and drew a line under "X."'
    first, second = '"pulled the plug" means to end, and soon', '"drew a line" means to end'
    stop, clause = Edit(43, 44, "", "grammar"), Edit(45, 45, f", where {first}, and {second}.", "gloss")
    figures = [idiom(text, "pulled the plug", meaning="to end, and soon"), idiom(text, "drew a line")]
    shared = [stop, Edit(45, 45, f", where {BLANK}.", "gloss")]
    assert suggestions(text, figures, [stop, clause]) == [Suggestion(shared, first), Suggestion(shared, second)]
