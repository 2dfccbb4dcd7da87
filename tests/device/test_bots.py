"""The phone's bots choose the very cards that the server's do."""

import random
from itertools import count, islice

import numpy as np
import pytest

from games.bots import CLUB_VERSION, beginner, club
from games.bots.network.batch import History
from games.bots.network.options import OPTIONS
from games.bots.network.policy import exact_network
from games.rules import CLASSIC, PACK, Count, Deal, HouseRules
from games.rules.values import rules_view
from tests.device.node import on_the_phone

FOR_POINTS = HouseRules(deals=8, count=Count.POINTS)


def choices(seed):
    """Positions with a choice, in deals played by a mix of both bots and random cards, and each bot's card there."""
    chance = random.Random(seed)
    for number in count():
        pack, rules = chance.sample(PACK, len(PACK)), chance.choice([CLASSIC, FOR_POINTS])
        deal = Deal.from_pack(pack, number % 4)
        while not deal.is_over:
            view = deal.view(deal.turn)
            cards = list(view.legal)
            if len(cards) > 1:
                cards = [beginner.choose(view), club.choose(view, rules=rules)]
                yield view, [{"dealer": deal.dealer, "pack": pack, "played": deal.played}, rules_view(rules)], cards
            deal = deal.play(deal.turn, chance.choice([*cards, chance.choice(view.legal)]))


@pytest.mark.parametrize("positions", [400, pytest.param(10_000, marks=pytest.mark.long)])
def test_both_bots_choose_the_servers_card(positions):
    _, questions, cards = zip(*islice(choices(seed=positions), positions), strict=True)
    script = """
        const ask = ([deal, rules], level) => phone.choose(level, phone.positionOf(deal), rules);
        return Promise.all(given.map(async (each) => [await ask(each, "beginner"), await ask(each, "club")]));
    """
    assert on_the_phone(script, questions) == list(cards)


def test_the_network_gives_the_servers_figures_to_the_last_bit():
    views, questions, _ = zip(*islice(choices(seed=1), 400), strict=True)
    script = """
        await phone.choose("club", phone.positionOf(given[0][0]), given[0][1]);
        const layers = await loading;
        return [CLUB_VERSION, given.map(([deal]) => {
          const { held, turn, ...rest } = phone.positionOf(deal);
          return think(layers, trackerOf(positionOf({ hand: held[turn], ...rest })));
        })];
    """
    version, thoughts = on_the_phone(script, questions)
    assert version == CLUB_VERSION
    network = exact_network(version)
    for view, suits in zip(views, thoughts, strict=True):
        history = History.of(view)
        position = history.hand[None], history.now()
        logits = network.logits(*position, np.ones((1, OPTIONS), bool))
        assert [logit for suit in suits for logit in suit["options"]] == logits.ravel().tolist()
        from_the_six_up = network.beliefs(*position).reshape(4, 10, 3)[:, 4:].transpose(0, 2, 1)
        assert [logit for suit in suits for logit in suit["beliefs"]] == from_the_six_up.ravel().tolist()
