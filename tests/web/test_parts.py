import pytest
from stand_in import SPEECH

from metaphrase.records import Document
from metaphrase.web import limits
from metaphrase.web.layout import Layout
from metaphrase.web.parts import analyze_in_parts, joined

LINE = "Inflation hurts the economy and our wages. It soared, and critics spilled the beans about the dark plan."
TEXTS = {
    "wrapped": SPEECH[:1500],
    "one line": f"{LINE} " * 5,
    "html": f"<p><b>So</b> R&amp;D grew. {LINE}</p>\n" * 5,
    "code": f"{LINE}\n\n" * 5 + "```\n" + f"{LINE}\n\n" * 3 + "```\n\n" + f"{LINE}\n\n" * 5,
    "other language": f"{LINE}\n\nDie Preise sind gestiegen und die Hoffnung ist verblasst.\n\n" * 3,
}
WHOLE = {
    "subtitles": "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{LINE}\n\n" for n in range(1, 6)),
    "british": "The colour of our labour is grey.\n\n" + f"{LINE}\n\n" * 5,
}


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(limits, "PART_CHARACTERS", 150)


@pytest.mark.parametrize("name", TEXTS | WHOLE)
def test_the_parts_make_the_whole(analyzer, name):
    document = Document((TEXTS | WHOLE)[name], "a", {"year": 1962})
    parts = list(analyze_in_parts(analyzer, document, Layout(document.text)))
    assert joined(parts) == analyzer.analyze(document)
    assert len(parts) > 1 or name in WHOLE


def test_a_kept_quotation_is_not_cut(analyzer):
    quotation = f'"{f"{LINE} " * 4}"\n\n'
    parts = analyze_in_parts(
        analyzer.with_options(keep_quotes=True), Document(quotation * 2, "1"), Layout(quotation * 2)
    )
    assert [part.text for part in parts] == [quotation] * 2
