import io
import zipfile

import matplotlib
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from metaphrase.errors import InputError
from metaphrase.web import limits
from metaphrase.web.uploads import read_upload


def test_a_pdf_gives_its_text_and_says_what_it_lacks():
    file, written = io.BytesIO(), Figure()
    written.text(0.1, 0.5, "Prices soared.")
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(file) as pages:
        pages.savefig(written)
        pages.savefig(Figure())
    notes = ["1 of its 2 pages hold no text; a scan needs OCR first"]
    assert read_upload(file.getvalue(), "PDF") == {"text": "Prices soared.\n", "notes": notes}


@pytest.mark.parametrize(
    ("content", "suffix", "cause"),
    [
        (b" \r\n", "txt", "holds no text"),
        (b"text\nPrices soared.\n", "csv", "a table"),
        (b"{\\rtf1 Prices soared.}", "rtf", "convert this one"),
        (b"Prices soared.", "docx", "not a readable DOCX"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "png", "not"),
    ],
)
def test_a_refusal_names_its_cause_and_no_option(content, suffix, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_upload(content, suffix)
    assert "--" not in str(refusal.value)


def test_a_word_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 1001)
    with pytest.raises(InputError, match="the limit is 1,000"):
        read_upload(file.getvalue(), "docx")
