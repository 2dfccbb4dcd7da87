"""The default bot: the network's first choice, checked by an exact search in the last tricks.

It plays the same card on every machine. Par depends on that, so nothing that it calls may change what a released
version plays.
"""

import math
from contextlib import suppress

import numpy as np

from games.rules import CLASSIC, Card, HouseRules, SeatView

from .conventions import conventional
from .network.batch import History
from .network.bits import CARDS, NUMBERS
from .network.options import Options
from .network.policy import CLUB_VERSION, exact_network, odds_of
from .search import endgame
from .search.sampling import ImpossibleHistoryError
from .tracker import CardTracker

POLICY_WEIGHT = 15  # the bonus for a card that the network is sure of, on the scale of `endgame.GAME_POINT`


def choose(view: SeatView, version: int = CLUB_VERSION, rules: HouseRules = CLASSIC) -> Card:
    history, for_points = History.of(view), rules.counts_card_points
    chances = preferences(view, history, version)
    if version > 1 and len(chances) > 1 and endgame.is_worth_searching(history, for_points):
        beliefs = exact_network(version).beliefs(history.hand[None], history.now())
        with suppress(ImpossibleHistoryError):
            values = endgame.values_of([NUMBERS[view.trump][card] for card in chances], history, beliefs, for_points)
            chances = {card: POLICY_WEIGHT * chances[card] + value for card, value in zip(chances, values, strict=True)}
    return max(chances, key=chances.__getitem__)


def preferences(view: SeatView, history: History, version: int = CLUB_VERSION) -> dict[Card, float]:
    """The cards worth considering, best first, with the policy's chance of playing each."""
    hand, now = history.hand[None], history.now()
    options = Options(hand, now)
    offered = np.flatnonzero(options.open[0])
    cards = [CARDS[view.trump][card] for card in options.cards(offered, np.zeros_like(offered)).tolist()]
    naturals = conventional(CardTracker(view), cards)
    liked = dict.fromkeys(naturals.values(), 0.0)
    if len(liked) == 1:
        return dict.fromkeys(liked, 1.0)
    chances = _chances(exact_network(version).logits(hand, now, options.open)[0, 0, offered].tolist())
    for card, chance in zip(cards, chances, strict=True):
        if card in naturals:
            liked[naturals[card]] += chance
    return dict(sorted(liked.items(), key=lambda item: -item[1]))


def _chances(logits: list[float]) -> list[float]:
    top = max(logits)
    odds = [odds_of(logit - top) for logit in logits]
    total = math.fsum(odds)
    return [each / total for each in odds]
