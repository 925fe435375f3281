import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metaphrase import InputError
from metaphrase.files import decoding

OPENINGS = [
    "",
    "BM",
    "ID3",
    "GIF89a",
    "%PDF-",
    "a+AGE-",
    "\x1b$B",
    '<meta charset="windows-1252">',
    "Up to ",
    "a" * 999,
]


@given(st.sampled_from(OPENINGS), st.text("€™é\u200b’ Ã©a") | st.text(st.characters(codec="utf-8", min_codepoint=1)))
def test_valid_utf_8_is_always_utf_8(opening, text):
    assert decoding.detect((opening + text).encode()).codec == "utf-8"


@pytest.mark.parametrize("shift", range(4))
def test_a_character_across_the_end_of_a_block(shift):
    content = b"a" * (decoding.BLOCK - shift) + "€ each\n".encode()
    assert decoding.detect(decoding.sample(io.BytesIO(content))).codec == "utf-8"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_read_text(tmp_path, encoding):
    (path := tmp_path / "terms.txt").write_bytes("the café’s bill\r\nis €5\n".encode(encoding))
    assert decoding.read_text(path) == "the café’s bill\r\nis €5\n"


def test_read_text_names_the_file_and_the_cause(tmp_path):
    (path := tmp_path / "terms.txt").write_bytes(b"ab\x81\x8d")
    for arguments, cause in [((path,), "not UTF-8"), ((path, 3), "limit of 3 bytes"), ((f"{path}x",), "No such")]:
        with pytest.raises(InputError, match=f"terms.txt.*{cause}"):
            decoding.read_text(*arguments)
