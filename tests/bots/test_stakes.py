"""Master plays for the table's house rules and the match score."""

import math

import numpy as np
import pytest

from games.bots import Level, choose, master
from games.bots.network.bits import holdings_of
from games.bots.search.stakes import game_points, match_stakes
from games.rules import CLASSIC, PRESETS, HouseRules, Score, Tie
from tests.bots.positions import view_after


def test_one_game_point_from_the_match_only_61_matters():
    stakes = match_stakes(CLASSIC, Score((3, 3)), 0)
    assert [stakes[points, 5] for points in (10, 59, 60, 61, 91)] == pytest.approx([-0.5, -0.5, 0, 0.5, 0.5])


def test_a_pair_two_from_the_target_values_91_as_much_as_a_sweep():
    stakes = match_stakes(CLASSIC, Score((0, 2)), 1)
    assert stakes[61, 5] < stakes[91, 5] == stakes[120, 10]


def test_an_empty_trick_stops_a_sweep_only_where_tricks_count():
    classic, bandeira = (game_points(PRESETS[name], Score(), 1) for name in ("classic", "bandeira"))
    assert (classic[0, 1], bandeira[0, 1], bandeira[0, 0]) == (-4, -2, -4)


def test_ties_raise_the_stakes_but_not_past_the_target():
    worth = game_points(HouseRules(tie=Tie.DOUBLE, target=10), Score((7, 0), ties=1), 0)
    assert [worth[points, 5] for points in (20, 50, 60, 70, 100)] == [-4, -2, 0, 2, 3]


@pytest.mark.parametrize(
    ("preset", "games", "card"), [("classic", (0, 0), "7H"), ("bandeira", (0, 0), "QH"), ("classic", (3, 0), "QH")]
)
def test_master_risks_its_seven_for_120_points_only_where_they_are_a_sweep_that_it_needs(
    preset, games, card, no_opinions, monkeypatch
):
    view = view_after(
        "AD 2D JD 4D / 2S 3S AS 6S / AC 2C 7C KC / JC 5C 3C 3D / 5D 7D 2H QD / 6C 4S 4C 6D / 4H 5S 3H 5H /"
        "QS 6H KS QC / JH KD",
        hand="7H QH",
        turned="5H",
    )
    # The seven gains only if partner has the ace of trumps, which is taken to be one chance in four.
    layouts = [["KH", "JS", "7H QH", "AH 7S"], ["AH", "JS", "7H QH", "KH 7S"]]
    deals = np.array([[holdings_of(hand.split(), "H") for hand in layout] for layout in layouts])
    monkeypatch.setattr(master, "likely_deals", lambda *args: (deals, None, np.array([0.75, 0.25])))
    assert (view.points, view.tricks_won) == ((73, 0), (7, 1))
    assert choose(Level.MASTER, view, PRESETS[preset], Score(games), seed=1, patience=math.inf) == card
