import pytest

from metaphrase.text.spelling import in_british, is_british


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The colour of the centre.", True),
        ("We organize our labour.", True),
        ("The color of the center.", False),
        ("To exercise, advertise or compromise is no surprise.", False),
        ("", False),
    ],
)
def test_a_texts_spelling_is_told(text, expected):
    assert is_british(text) == expected


def test_a_phrase_is_respelled_word_by_word():
    assert in_british("strongly criticized the canceled prize") == "strongly criticised the cancelled prize"
