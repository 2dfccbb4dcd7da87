"""The network's first thought, checked by counting in the last tricks. It is the same on every machine.

Par rests on it, so nothing that it calls may change what a released version plays.
"""

import math
from contextlib import suppress

import numpy as np

from games.rules import CLASSIC, Card, HouseRules, SeatView

from . import ending
from .batch import History
from .bits import CARDS, NUMBERS
from .manners import mannerly
from .network import CLUB_VERSION, exact_network, odds_of
from .options import Options
from .reading import Reading
from .sampling import ImpossibleHistoryError

TRUST = 15  # what the network's whole liking is worth, on the scale of `ending.GAME_POINT`


def choose(view: SeatView, version: int = CLUB_VERSION, rules: HouseRules = CLASSIC) -> Card:
    history, for_points = History.of(view), rules.counts_card_points
    chances = preferences(view, history, version)
    if version > 1 and len(chances) > 1 and ending.is_worth_counting(history, for_points):
        beliefs = exact_network(version).beliefs(history.hand[None], history.now())
        with suppress(ImpossibleHistoryError):
            worths = ending.worths_of([NUMBERS[view.trump][card] for card in chances], history, beliefs, for_points)
            chances = {card: TRUST * chances[card] + worth for card, worth in zip(chances, worths, strict=True)}
    return max(chances, key=chances.__getitem__)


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
