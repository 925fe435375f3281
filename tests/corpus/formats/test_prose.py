"""DOCX, PDF, HTML and subtitles."""

from pathlib import Path

import docx
import pypdf
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_BREAK
from docx.oxml import OxmlElement

from metaphrase import InputError
from metaphrase.corpus import read_documents

CUES = "1\n00:00:01,000 --> 00:00:02,000 line:0\nRents <i>{}</i>\n\n2\n00:00:02,000 --> 00:00:03,000\nin May.\n"


def text_of(path):
    [document] = read_documents(path)
    return document.text


def test_docx_as_word_shows_it(tmp_path):
    document = docx.Document()
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    first = document.add_paragraph("One")
    first.add_run().add_break(WD_BREAK.PAGE)
    first.add_run("Two ")
    first.add_run("hidden").font.hidden = True
    first.add_run("by style", "Secret")
    first._p.get_or_add_pPr().append(mark := OxmlElement("w:rPr"))
    mark.append(OxmlElement("w:del"))
    document.add_paragraph("runs\ton.")
    document.save(tmp_path / "a.docx")
    assert text_of(tmp_path / "a.docx") == "One\n\nTwo runs\ton.\n"


@pytest.mark.parametrize("lines", [[], ["--lines"]])
def test_docx_comes_back_with_its_formatting(run, rose, lines):
    document = docx.Document()
    document.add_heading("Rents soared")
    body = document.add_paragraph("Then ")
    body.add_run("they went s").bold = True
    body.add_run("ky high again.").italic = True
    document.add_table(1, 1).cell(0, 0).text = "It soared."
    Path("in").mkdir()
    document.save("in/a.docx")
    Path("in/bad.docx").write_text("not one")
    assert run("rewrite", "in/a.docx", "-o", "b.docx", *lines).status == 0
    assert run("rewrite", "in", "-o", "out/", *lines).status == 3 and not Path("out/bad.docx").exists()
    for back in map(docx.Document, ["b.docx", "out/a.docx"]):
        heading, body = back.paragraphs
        assert (heading.text, heading.style.name, back.tables[0].cell(0, 0).text) == (
            "Rents rose",
            "Heading 1",
            "It rose.",
        )
        assert [(part.text, part.bold) for part in body.runs] == [
            ("Then ", None),
            ("they rose", True),
            (" again.", None),
        ]
    assert run("rewrite", "in/a.docx").out == b"Rents rose\n\nThen they rose again.\n\nIt rose.\n"


def test_pdf_without_running_heads_and_with_or_without_a_password(tmp_path):
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    with PdfPages(tmp_path / "a.pdf") as pages:
        for number, body in enumerate(["The rents were re-", "duced in May."], 7):
            figure = Figure()
            figure.text(0.1, 0.5, f"A Sea of Rents\n{body}\nPage {number} of 9")
            pages.savefig(figure)
    for name, password in [("open.pdf", ""), ("locked.pdf", "word")]:
        writer = pypdf.PdfWriter(clone_from=tmp_path / "a.pdf")
        writer.encrypt(password, "owner", algorithm="AES-128")
        writer.write(tmp_path / name)
    assert " ".join(text_of(tmp_path / "open.pdf").split()) == "The rents were reduced in May."
    with pytest.raises(InputError, match="needs a password"):
        text_of(tmp_path / "locked.pdf")


@pytest.mark.parametrize("lines", [[], ["--lines"]])
@pytest.mark.parametrize(
    ("name", "content", "skipped"),
    [
        ("a.srt", CUES, 0),
        ("a.vtt", "WEBVTT\n\nNOTE it soared\n\n" + CUES.replace(",", "."), 0),
        ("a.html", "<!DOCTYPE html>\n<p\ntitle='soared'>Rents {}\nin May.</p><script>\nit soared\n</script>", 2),
        ("a.md", "Rents **{}** in May.\n\n    it soared\n\n```\nit soared\n```\n", 4),
    ],
)
def test_only_the_words_are_counted_and_changed(run, rose, lines, name, content, skipped):
    Path(name).write_text(content.format("soared"))
    assert run("rewrite", name, *lines).out.decode() == content.format("rose")
    result = run("analyze", name, "--format", "jsonl", *lines)
    assert [sum(record[field] for record in result.records) for field in ("words", "skipped")] == [4, skipped]
    assert [f"skipped {skipped} words" in line for line in result.err] == [True] * bool(skipped)


def test_an_e_book_is_refused_by_name(run):
    Path("a.epub").write_bytes(b"PK\3\4\x81")
    assert run("analyze", "a.epub").err == [
        "metaphrase: a.epub: EPUB files cannot be read; convert this one to DOCX or text"
    ]
