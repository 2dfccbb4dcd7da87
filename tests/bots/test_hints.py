import random
import time

import pytest

from games.bots import Reason, hint
from tests.bots.positions import random_positions, view_after
from tests.playing import reshuffle_hidden


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """On a busy machine, master would run out of time and give another card."""
    monkeypatch.setattr(time, "monotonic", lambda: 0)


def test_a_hint_is_legal_and_tells_nothing_of_the_hidden_cards():
    rng = random.Random(1)
    for deal in random_positions(10, first=20):
        given = hint(deal.view(deal.turn))
        assert given.card in deal.legal
        assert given == hint(reshuffle_hidden(deal, deal.turn, rng).view(deal.turn))


def test_a_hint_says_to_load_a_safe_trick(any_weights):
    given = hint(view_after("3C AC 4C", "7C KC KS 5S 4S QD 4D 3D 5H 2H"))
    assert (given.card, given.reason) == ("7C", Reason.LOAD_SAFE)
