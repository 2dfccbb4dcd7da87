import math
import random

import pytest

from games.bots import Level, choose
from games.bots.position import PositionError, read_positions, write_position
from games.rules import PACK, SeatView, Trick, sort_hand, suit_of
from tests.bots.positions import random_positions

EXAMPLE = ["2", "9 AD 7D 3C 4C 6C KH 2H JS 5S", "3", "2D", "0 AS 2S X X", "S", "1 0 AC 2C KC 5C", "15 0"]


def test_a_position_is_read_with_its_cards_in_the_order_played():
    (view,) = read_positions(["", *EXAMPLE[:6], "1 2 KC 5C AC 2C\r\n", "15 0", " "])
    assert (view.seat, view.dealer, view.turned, view.legal) == (2, 3, "2D", ("JS", "5S"))
    assert view.tricks == (Trick(2, ("AC", "2C", "KC", "5C"), "D"),)


def test_every_view_survives_being_written_and_read():
    views = [deal.view(deal.turn) for deal in random_positions(100)]
    assert list(read_positions("\n".join(map(write_position, views)).splitlines())) == views


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (1, "4"),
        (1, "²"),
        (1, "9" * 5000),
        (2, "0"),
        (2, "2 AD"),
        (2, "2 AD AD"),
        (2, "1 8D"),
        (3, "-1"),
        (4, "X"),
        (5, "0 AS X 2S X"),
        (5, "0 AS X X X"),
        (5, "2 AS 2S 3S 4S"),
        (6, "H"),
        (7, "2 0 AC 2C KC 5C"),
        (7, "1 0 AC 2C KC X"),
        (8, "15"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_line_is_named(line, text):
    with pytest.raises(PositionError, match=f"^line {line}: "):
        list(read_positions([*EXAMPLE[: line - 1], text, *EXAMPLE[line:]]))


def test_half_a_position_is_an_error():
    with pytest.raises(PositionError, match="ends after 3"):
        list(read_positions(EXAMPLE[:3]))


@pytest.mark.parametrize("level", Level)
def test_a_history_that_could_not_have_happened_still_gets_a_legal_card(level, caplog):
    rng = random.Random(1)
    for _ in range(40):
        pack, turned, done = rng.sample(PACK, 40), rng.choice(PACK), rng.randrange(9)
        tricks = tuple(Trick(rng.randrange(4), tuple(pack[4 * n : 4 * n + 4]), suit_of(turned)) for n in range(done))
        trick = Trick(rng.randrange(4), tuple(pack[4 * done : 4 * done + rng.randrange(4)]), suit_of(turned))
        view = SeatView(trick.turn, sort_hand(pack[30 + done :]), rng.randrange(4), turned, tricks, trick)
        (read,) = read_positions(write_position(view).splitlines())
        assert choose(level, read, seed=1, patience=math.inf) in view.legal
    assert not caplog.records
