from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from metaphrase import Analysis, Idiom, Metaphor
from metaphrase.display.html import highlight, shade
from metaphrase.display.notebook import NOTEBOOK_CHARACTERS


class Parsed(HTMLParser):
    """The tags of some HTML, and each character of its text with whether it is marked."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.characters, self.marked = [], [], False
        self.feed(html)
        self.close()
        self.text = "".join(character for character, _ in self.characters)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.marked |= tag == "mark"

    def handle_endtag(self, tag):
        self.marked &= tag != "mark"

    def handle_data(self, data):
        self.characters += [(character, self.marked) for character in data]


@given(st.text("<>&\"'/ab; 🚀\n"), st.data())
def test_exactly_the_spans_are_marked_and_text_stays_text(text, data):
    offsets = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(offsets, offsets).map(lambda span: tuple(sorted(span)))))
    expected = [(character, any(start <= at < end for start, end in spans)) for at, character in enumerate(text)]
    assert Parsed(highlight(text, spans)).characters == expected


def test_a_notebook_shows_findings_and_escapes_every_field():
    text, attack = "<b>He spilled the beans", '"><script>'
    metaphor = Metaphor(6, 13, "spilled", "spill", "VERB", 0.9, 0.1, attack, (), None)
    idiom = Idiom(6, 23, text[6:], "spill the beans", attack, 0.9, None)
    page = Parsed(Analysis(1, "m", "1", {}, 4, text, attack, (), (metaphor,), (idiom,))._repr_html_())
    assert page.text == f"{text}Literal: {attack}"
    assert "".join(character for character, marked in page.characters if marked) == "spilled"
    assert {tag for tag, _ in page.tags} == {"div", "p", "span", "mark", "em"}
    assert f"spill the beans: {attack}; score 0.90" in [attributes.get("title") for _, attributes in page.tags]


def test_a_notebook_says_where_it_cuts_a_long_text(analyzer):
    html = analyzer.analyze("Prices soared." + " " * NOTEBOOK_CHARACTERS + "Hope faded.")._repr_html_()
    assert "faded" not in html and "characters are shown" in html


def test_a_more_novel_metaphor_is_darker():
    assert 0 < shade(-1) < shade(0) < shade(0.3) < shade(1) < 1
