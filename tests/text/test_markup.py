"""A text as a reader sees it, and the way back."""

import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metaphrase.records import Edit, apply_edits
from metaphrase.text.markup import Prose
from metaphrase.text.segments import segment

SUBRIP = "1\n00:00:01,000 --> 00:00:03,000\n{}\n\n2\n00:00:03,500 --> 00:00:06,000\n{}\n"
WEBVTT = "WEBVTT\nKind: captions\n\nNOTE by Ann\n\nintro\n00:01.000 --> 00:03.000 align:start\n<v Ann Lee>{}\n"
FRAGMENTS = [
    *("<b>", "</b>", "<p>", "<br>", "<code>", "</code>", "<!--", "-->", "<x y='", "&amp;", "&shy;", "&", "\xad", "ﬁ"),
    *("-\n", "*", "**", "_", "`", "```", "~~~", "[", "](a)", "]", "|", "\n|-|\n", "> ", "\n", " ", " ", "own", "er"),
    SUBRIP.format("a", "b"),
]
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join)


def read(text):
    """The sentences of a text, as their words of prose."""
    prose = Prose(text)
    sentences = [
        " ".join(
            word
            for word, at in zip(found.words, found.starts, strict=True)
            if word.isalnum() and not any(start <= at < end for start, end in prose.technical)
        )
        for found in segment(prose.text)
    ]
    return list(filter(None, sentences))


def edited(text, old, new):
    prose = Prose(text)
    start, end = re.search(old, prose.text).span()
    return apply_edits(text, prose.edits(Edit(start, end, new)))


@pytest.mark.parametrize("text", ["Wages fell.", "AT&T paid 2 * 3 < 7 > 1 [sic] to a_b, well-\n\nknown | “so”."])
def test_plain_text_is_the_same_object(text):
    assert Prose(text).text is text and Prose(text).is_original


@pytest.mark.parametrize(
    "text",
    [
        "<p>The firm's owner fled.</p>",
        "The <B>fi</B>rm's <a href='/a>b' hidden>owner</a> <!-- c > d -->fled.<br/>",
        "The&nbsp;firm&#39;s own&shy;er fled&#x2E;",
        "The ﬁrm's own\xader fled.",
        "The firm's own-\r\n  er fled.",
        "The firm's own\xad\ner fled.",
        "> The **firm's _owner_**\n> ~~fled~~.",
        "<?xml version='1.0'?><speech who=a>The firm's <hi>owner</hi> fled.</speech>",
        f'<img src="data:{"A" * 5000}">The firm\'s owner fled.',
        SUBRIP.format("{\\an8}The firm's", "<i>owner\nfled.</i>"),
        SUBRIP.format("The firm's", "owner fled.").replace("\n", "\r\n"),
        WEBVTT.format("The firm's <00:00:02.000><c.red>owner</c> fled."),
    ],
)
def test_markup_hides_no_word(text):
    assert [found.words for found in segment(Prose(text).text)] == [["The", "firm", "'s", "owner", "fled", "."]]
    assert Prose(text).technical == []


def test_a_compound_keeps_its_hyphen_and_the_lines_their_width():
    assert Prose("a well-\nknown own-\ner, in pre-\nand post-war days").text == (
        "a well-known\nowner,\nin pre-\nand post-war days"
    )


@pytest.mark.parametrize(
    "text",
    [
        "<ul><li>we left</li><li>they stayed</li></ul>",
        "we left<br /><br />they stayed",
        "| we left | they stayed |\n|---|:-:|\n",
        "| we left | they stayed |\r|---|---|\r",
        "we left | they stayed\n--- | ---\n",
    ],
)
def test_a_block_or_a_cell_ends_a_sentence(text):
    assert read(text) == ["we left", "they stayed"]


@pytest.mark.parametrize("opener", ["~~~", "```", "```py", "<script>", "<code>", "<pre>", "<!--", "`", "**", "[", "{"])
def test_an_opener_with_no_closer_hides_nothing(opener):
    assert read(f"We left.\n\n{opener}\n\nThey stayed. Use <code>x</code> <!-- y -->")[-2:] == ["They stayed", "Use"]


def test_dividers_and_comparisons_are_prose():
    assert read("One.\n\n~~~\n\nTwo.\n\n~~~\n\nThree.") == ["One", "Two", "Three"]
    assert read("From <a thousand it grew to >a billion") == ["From a thousand it grew to a billion"]


@pytest.mark.parametrize(
    "markup",
    [
        "`costs\nsoared`",
        "``a ` soared``",
        "[costs\nsoared](a)",
        '[a](b_(c) "costs soared")',
        "[costs soared][ref]",
        "[[costs soared]]",
        '<script>write("<script>"); costs > soared</script>',
        "<PRE><code>costs soared</code></PRE>",
        "\n~~~\ncosts soared\n~~~\n",
        "<!-- costs > soared -->",
        '\n[costs soared]: /a "they soared"\n',
        "\n> ```\n> costs soared\n> ```\n",
        "\n````\n```\ncosts soared\n````\n",
    ],
)
def test_code_and_links_are_not_prose(markup):
    assert " ".join(read(f"Before {markup} after")) == "Before after"


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("<p>It <b>sank</b>.</p>", "sank", "fell", "<p>It <b>fell</b>.</p>"),
        ("A ﬂood &amp; a ﬁre", "flood", "mass", "A mass &amp; a ﬁre"),
        ("They at-\ntacked it.", "attacked", "faulted", "They faulted it."),
        ("He <i>hit</i> the <b>hay</b>.", "hit the hay", "took the bed", "He <i>took</i> the <b>bed</b>."),
        ("He hit the **hay early**.", "hit the hay", "slept", "He **slept early**."),
        ("*He hit* the hay.", "hit the hay", "slept", "*He slept*."),
        ("<td>We hit the hay</td><td>b</td>", "(?<=hay)", " (slept)", "<td>We hit the hay (slept)</td><td>b</td>"),
        ("<p>It sank.</p>", "sank", "<fell> & fell", "<p>It &lt;fell&gt; &amp; fell.</p>"),
        (SUBRIP.format("We hit the\nhay", "Go."), "hit the hay", "slept", SUBRIP.format("We slept", "Go.")),
        (SUBRIP.format("We hit the", "hay, so"), "hit the hay", "slept", SUBRIP.format("We slept", ", so")),
    ],
)
def test_an_edit_leaves_the_markup_standing(text, old, new, expected):
    assert edited(text, old, new) == expected


def test_the_callers_tokens_keep_their_markup():
    prose = Prose("a <b> ﬁre </b>", verbatim=True)
    assert prose.is_original and prose.technical == [(2, 5), (10, 14)]


@given(TEXTS)
def test_spans_and_edits_are_in_order_and_within_the_original(text):
    prose = Prose(text)
    assert all(first[1] <= second[0] for first, second in pairwise(prose.technical))
    words = list(re.finditer(r"[a-z]+(?: [a-z]+)?", prose.text))
    edits = [own for word in words for own in prose.edits(Edit(*word.span(), "#"))]
    assert all(0 <= edit.start <= edit.end <= len(text) for edit in edits)
    assert all(first.end <= second.start for first, second in pairwise(edits))
    assert apply_edits(text, edits).count("#") == len(words)


@given(st.lists(st.sampled_from(["", "<b>", "</b>", "\xad", "&shy;", "<!-- x -->"]), min_size=22, max_size=22))
def test_markup_between_any_letters_changes_no_finding(analyzer, marks):
    plain = "She spilled the beans."
    text = "".join(letter + mark for letter, mark in zip(plain, marks, strict=True))
    marked, expected = analyzer.analyze(text), analyzer.analyze(plain)
    assert marked.words == expected.words
    assert [(Prose(found.text).text, found.score) for found in marked.figures(worn=True)] == [
        (found.text, found.score) for found in expected.figures(worn=True)
    ]
    assert Prose(marked.literal).text == expected.literal
    assert re.findall("<.*?>", marked.literal) == re.findall("<.*?>", text)


def test_sums_of_money_and_typed_dashes_are_prose_but_variables_and_options_are_not(analyzer):
    assert analyzer.analyze("It cost $1,650 --the rent --We paid.").skipped == 0
    assert analyzer.analyze("Set $HOME and pass --force or -v now.").skipped == 3
