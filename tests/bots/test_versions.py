"""Par rests on club giving one answer to a position, on every machine and in every later release."""

import hashlib

import numpy as np
import pytest

from games.bots import CLUB_VERSION, Level, choose, master
from games.bots.network.batch import History
from games.bots.network.options import Options
from games.bots.network.policy import ExactNetwork, Network, load
from games.bots.search import endgame
from games.rules import CLASSIC, Count, HouseRules
from tests.bots.positions import random_positions

VERSIONS = range(1, CLUB_VERSION + 1)
VIEWS = [deal.view(deal.turn) for deal in random_positions(600, seed=5)]
FOR_POINTS = HouseRules(deals=8, count=Count.POINTS)
# The cards that each released version plays in VIEWS, for games and for card points. Never edit a line: add one.
RELEASED = {
    1: ("2f9f0525041fad09", "2f9f0525041fad09"),
    2: ("8acd158ea21d9f50", "711461789f727aaa"),
}


def logits_of(network, view, rows=1):
    history = History.of(view)
    hand, now = np.tile(history.hand, (rows, 1)), history.now(rows)
    return network.logits(hand, now, Options(hand, now).open)[-1]


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_version_plays_as_it_always_did(version):
    for rules, digest in zip((CLASSIC, FOR_POINTS), RELEASED[version], strict=True):
        cards = " ".join(choose(Level.CLUB, view, rules, club_version=version) for view in VIEWS)
        assert hashlib.sha256(cards.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("version", VERSIONS)
def test_the_order_of_adding_up_never_changes_a_logit(version):
    layers = load(version)
    order = np.random.default_rng(1).permutation(len(layers["table.bias"]))
    shuffled = layers | {name: layers[name][..., order] for name in ("suit.weight", "table.weight", "table.bias")}
    shuffled["local.weight"] = layers["local.weight"][order]
    shuffled["pool.weight"] = layers["pool.weight"][np.concatenate([order, len(order) + order])]

    def differences(kind):
        one, other = kind(layers), kind(shuffled)
        return sum((logits_of(one, view) != logits_of(other, view, rows=3)).any() for view in VIEWS[:100])

    assert differences(ExactNetwork) == 0
    assert differences(Network) > 0


@pytest.mark.parametrize("version", VERSIONS)
def test_exact_logits_are_those_that_searches_use(version):
    exact, quick = ExactNetwork(load(version)), Network(load(version))
    for view in VIEWS[:50]:
        assert logits_of(exact, view) == pytest.approx(logits_of(quick, view), abs=0.05)


@pytest.mark.parametrize("version", VERSIONS)
def test_until_it_counts_club_plays_for_card_points_as_it_does_for_games(version):
    for view in (view for view in VIEWS if len(view.hand) > endgame.TRICKS):
        card = choose(Level.CLUB, view, club_version=version)
        assert choose(Level.CLUB, view, FOR_POINTS, club_version=version) == card


@pytest.mark.parametrize("version", VERSIONS)
def test_a_failing_master_gives_way_to_the_version_asked_for(version, monkeypatch):
    monkeypatch.setattr(master, "choose", lambda *args: None)
    for view in VIEWS[:50]:
        assert choose(Level.MASTER, view, club_version=version) == choose(Level.CLUB, view, club_version=version)


@pytest.mark.parametrize("version", [0, CLUB_VERSION + 1, "1", None])
def test_an_unknown_version_is_refused(version):
    with pytest.raises(ValueError, match="versions are 1 to"):
        choose(Level.CLUB, VIEWS[0], club_version=version)
