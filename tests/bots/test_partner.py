"""What a partner expects. `benchmarks.strength.partner` asks all of it of the shipped weights."""

import math

import pytest

from games.bots import Level, choose, club
from games.bots.network.batch import History
from tests.bots.expectations import EXPECTED
from tests.bots.positions import view_after

# What the conventions settle alone.
SETTLED = [
    "cash a plain ace early",
    "cash the ace before the seven",
    "lead no ace into an opponent's void",
    "lead no seven while its ace is out",
    "lead a suit that partner can trump",
    "of equal empty cards throw the lowest",
    "of equal honours give the opponents the smaller",
    "of equal honours give partner the bigger",
]


def assert_expected(expectation, level):
    played, hand, good = EXPECTED[expectation]
    view = view_after(played, hand)
    assert set(good.split()) < set(view.legal)
    assert choose(level, view, seed=1, patience=math.inf) in good.split()


@pytest.mark.parametrize("expectation", EXPECTED)
def test_beginner_does_what_a_partner_expects(expectation):
    assert_expected(expectation, Level.BEGINNER)


@pytest.mark.parametrize("level", [Level.CLUB, Level.MASTER])
def test_the_conventions_hold_whatever_the_network_prefers(level, any_weights):
    for expectation in SETTLED:
        assert_expected(expectation, level)


@pytest.mark.parametrize(
    ("expectation", "ruled_out"),
    [
        ("throw an empty card when out of the suit", {"AS", "7D"}),
        ("draw no trumps while partner is trumping", {"AH", "5H", "4H"}),
    ],
)
def test_a_rude_card_is_not_even_considered(expectation, ruled_out, any_weights):
    view = view_after(*EXPECTED[expectation][:2])
    assert ruled_out <= set(view.legal) - set(club.preferences(view, History.of(view)))
