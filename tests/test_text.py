import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.decoding import text_of

SHEET = "Nome;Par\r\nJoão Conceição;Inês D’Ávila\r\nZé;Antônio\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_short_sheet_keeps_its_accents(encoding):
    assert text_of(SHEET.encode(encoding)) == SHEET


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example('[Seat4 "\U00012544"]')
def test_utf_8_is_never_taken_for_anything_else(text):
    assert text_of(text.encode()) == text


def test_bytes_that_fit_no_encoding_are_no_text():
    assert text_of(b"a\n\x81") is None
