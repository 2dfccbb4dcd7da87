import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.common.refusals import RefusedError
from games.common.text import MAX_NAME_LENGTH, name_key
from games.players.names import clean_name, given_name
from tests.world import refused


@pytest.mark.parametrize(
    "name", ["Zé", "D. Conceição", "Ngola Kiluanji", "李小龙", "محمد", "राजेश", "Botelho", "Ana 👩‍🦳"]
)
def test_any_script_is_welcome(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Ze\u0301", "Zé"),
        ("  Ana \t Rita\n", "Ana Rita"),
        ("\u202eiuR\u2066", "iuR"),
        ("Ａｎａ", "Ana"),
        ("A\x00na", "Ana"),
    ],
)
def test_a_name_is_normalised(typed, kept):
    assert clean_name(typed) == kept


@pytest.mark.parametrize(
    "typed",
    ["", "\u3164\u200b", "...", "x" * 21, "Bot", "Rosa (bot)", "Robô 2", "ВОТ", "Ana ✓", "ANONYMOUS", "Anônimo"],
)
def test_blank_long_and_posing_names_are_refused(typed):
    with refused("bad_name"):
        clean_name(typed)


def test_names_that_look_alike_share_a_key():
    assert len({name_key(name) for name in ("João Pé", "joao pe", "JOÃO_PÉ", "Jоão Pé")}) == 1
    assert name_key("João") != name_key("Joana")


@given(st.text(st.characters(), max_size=30))
def test_a_kept_name_is_short_and_holds_no_control_character(typed):
    try:
        name = clean_name(typed)
    except RefusedError:
        return
    assert 0 < len(name) <= MAX_NAME_LENGTH
    assert all(
        unicodedata.category(letter) not in ("Cc", "Cf", "Cs", "Zl", "Zp")
        for letter in name
        if letter not in "\u200c\u200d"
    )


def test_a_given_name_is_a_valid_one():
    assert all(clean_name(name) == name for name in (given_name() for _ in range(50)))
