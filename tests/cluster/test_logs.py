import logging

import pytest

from games.codes import new_id, new_secret
from games.rules import PACK
from sueca_site.ops.logs import DiscreetFormatter

CODE = "kpszjyakdw57xxss"


def logged(error):
    record = logging.LogRecord(
        "any.library", logging.ERROR, "", 0, "It failed: %s", (error,), (type(error), error, None)
    )
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"Internal Server Error: /j/{CODE}", CODE),
        (f"GET /jj/{CODE.upper()}. 404", CODE.upper()),
        (f"Key (code)=({CODE}) already exists", CODE),
        ("/account/reset/MQ/d1b2c3-Token_1/", "Token_1"),
        (f"secret='{'0f' * 32}'", "0f0f"),
        ("cannot reach redis://:hunter2@redis:6379/0", "hunter2"),
        ("cannot reach postgres://sueca:hunter2@postgres/sueca", "hunter2"),
    ],
)
def test_a_secret_is_blanked_in_a_message_and_in_a_traceback(text, secret):
    assert secret not in logged(ValueError(text))


def test_a_code_as_the_site_makes_them_is_blanked():
    code = new_secret()
    assert code not in logged(ValueError(code))


def test_no_card_survives_in_an_error_that_quotes_a_hand():
    text = logged(ValueError(repr(PACK), " ".join(PACK)))
    assert not [card for card in PACK if card in text]


def test_the_table_is_still_named():
    line = f"socket opened table={new_id()} player=7"
    assert line in logged(ValueError(line))
