from hypothesis import given
from hypothesis import strategies as st

from metaphrase.web.layout import Layout

PIECES = [
    "Prices soared",
    "a",
    ".",
    "?",
    " ",
    "\n",
    "\r\n",
    "\n\n",
    "<p>",
    "</p>",
    "**",
    "&amp;",
    "ﬁ",
    "eco-\nnomy",
    "🚀",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_the_rows_hold_every_character_and_one_sentence_each(text):
    layout = Layout(text)
    assert "".join(text[row.start : row.end] for row in layout.rows) == text
    for row, (start, end) in zip(layout.rows, layout.sentences, strict=bool(layout.sentences)):
        assert row.start <= start <= end <= row.end


def test_a_full_line_does_not_end_a_paragraph():
    text = "The council met again.\nPrices soared in the\nshops.\nHope faded. So it goes.\n\nEnd."
    starts = Layout(text).paragraph_starts(0, len(text))
    assert [text[start:].split()[0] for start in sorted(starts)] == ["The", "Hope", "End."]
