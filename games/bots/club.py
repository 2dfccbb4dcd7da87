"""The network's first thought, which is the same on every machine.

Par rests on it, so nothing that it calls may change what a released version plays.
"""

import math

import numpy as np

from games.rules import CLASSIC, Card, HouseRules, SeatView

from .batch import History
from .bits import CARDS
from .manners import mannerly
from .network import CLUB_VERSION, exact_network, odds_of
from .options import Options
from .reading import Reading


def choose(view: SeatView, version: int = CLUB_VERSION, rules: HouseRules = CLASSIC) -> Card:
    return next(iter(preferences(view, History.of(view, rules.counts_card_points), version)))


def preferences(view: SeatView, history: History, version: int = CLUB_VERSION) -> dict[Card, float]:
    """The cards worth a thought, best first, with the policy's chance of playing each."""
    hand, now = history.hand[None], history.now()
    options = Options(hand, now)
    offered = np.flatnonzero(options.open[0])
    cards = [CARDS[view.trump][card] for card in options.cards(offered, np.zeros_like(offered)).tolist()]
    naturals = mannerly(Reading(view), cards)
    liked = dict.fromkeys(naturals.values(), 0.0)
    if len(liked) == 1:
        return dict.fromkeys(liked, 1.0)
    chances = _chances(exact_network(version).logits(hand, now, options.open)[0, offered].tolist())
    for card, chance in zip(cards, chances, strict=True):
        if card in naturals:
            liked[naturals[card]] += chance
    return dict(sorted(liked.items(), key=lambda item: -item[1]))


def _chances(logits: list[float]) -> list[float]:
    top = max(logits)
    odds = [odds_of(logit - top) for logit in logits]
    total = math.fsum(odds)
    return [each / total for each in odds]
