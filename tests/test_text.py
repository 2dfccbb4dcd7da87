import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.common.decoding import text_of
from tests.records.samples import ONE_DEAL

SHEET = "Nome;Par\r\nJoão Conceição;Inês D’Ávila\r\nZé;Antônio\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_short_sheet_keeps_its_accents(encoding):
    assert text_of(SHEET.encode(encoding)) == SHEET


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_so_does_one_from_an_old_mac_or_dos(encoding):
    sheet = SHEET.replace("’", "'")
    assert text_of(sheet.encode(encoding)) == sheet


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["Zé", "Sá", "João", "Antônio", "Fátima", "Magalhães"])
def test_a_record_with_one_accent_keeps_it(name, encoding):
    record = ONE_DEAL.replace("Zé", name)
    assert text_of(record.encode(encoding)) == record


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example('[Seat4 "\U00012544"]')
def test_utf_8_is_never_taken_for_anything_else(text):
    assert text_of(text.encode()) == text
