"""An exact search of the last tricks, since the network is poor at adding up points.

Each card is tried by minimax in a few likely deals, as if all hands were open. Nothing is random and every figure is a
whole number, so that the answer is the same on every machine.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from games.bots.network.batch import History
from games.bots.network.bits import BEATS, NO_CARD, NO_SUIT, POINTS, Floats, Ints

from .sampling import ImpossibleHistoryError, unseen_of

TRICKS = 3
DEALS = 19  # a prime, or even steps through the deals would keep meeting the same pattern
GAME_POINT = 300  # a game point's value, where a card point's is 1
POINT_ALONE = 16  # a card point's value in a match that adds up card points

# The odds that a hand holds a card, indexed by how far its logit is below the likeliest hand's, in halves.
_ODDS = np.array([40, 24, 15, 9, 6, 4, 2, 1])
_BITS = 1 << np.arange(40)
_SUITS = np.array([1023 << 10 * suit for suit in range(4)] + [0])
_LEADS = np.arange(121) - 60
_GAME_POINTS = np.sign(_LEADS) * (1 + (abs(_LEADS) > 30) + 2 * (abs(_LEADS) == 60))
_VALUES = (GAME_POINT * _GAME_POINTS + _LEADS, POINT_ALONE * _LEADS)


class _Nodes(NamedTuple):
    """Nodes at one depth of the game tree, one in each row."""

    deal: Ints
    live: Ints  # a bit for each card
    turn: Ints
    led: Ints
    best: Ints
    winner: Ints
    pot: Ints
    points: Ints  # of the pair that is choosing a card


def is_worth_searching(history: History, for_points: bool) -> bool:
    first, second = history.now().points[0]
    is_open = for_points or _GAME_POINTS[first] != _GAME_POINTS[120 - second]
    return len(history.cards) >= 4 * (10 - TRICKS) and bool(is_open)


def values_of(cards: list[int], history: History, beliefs: Floats, for_points: bool) -> list[float]:
    """Each card's mean value for the seat's pair. `beliefs` come from `Network.beliefs`."""
    hands, shares = _likely_deals(history, beliefs)
    now, rows = history.now(), len(cards) * len(hands)
    pair, live = int(now.turn[0]) & 1, int(np.bitwise_or.reduce(hands[0]))
    start = (live, now.turn[0], now.led[0], now.best[0], now.winner[0], now.pot[0], now.points[0, pair])
    nodes = _Nodes(np.arange(rows) % len(hands), *(np.full(rows, figure) for figure in start))
    minimax = _Minimax(hands, np.flatnonzero(_BITS & live), pair, _VALUES[for_points])
    values = minimax.after(nodes, np.repeat(cards, len(hands)), len(history.cards))
    return [total / DEALS for total in (values.reshape(len(cards), -1) @ shares).tolist()]


class _Minimax(NamedTuple):
    hands: Ints  # (deal, seat), a bit for each card
    cards: Ints  # those in the hands
    pair: int
    values: Ints  # by the pair's card points

    def after(self, nodes: _Nodes, cards: Ints, count: int) -> Ints:
        """Each node's value once its card is played. `count` cards have been played before it."""
        deal, live, turn, led, best, winner, pot, points = nodes
        wins = BEATS[best, cards]
        best, winner, pot = np.where(wins, cards, best), np.where(wins, turn, winner), pot + POINTS[cards]
        turn = (turn + 1) & 3
        if count % 4 == 0:
            led = cards // 10
        elif count % 4 == 3:
            points, pot = points + pot * (winner & 1 == self.pair), np.zeros_like(pot)
            turn, led, best = winner, pot + NO_SUIT, pot + NO_CARD
        if count == 39:
            return self.values[points]
        return self._at_best(_Nodes(deal, live ^ _BITS[cards], turn, led, best, winner, pot, points), count + 1)

    def _at_best(self, nodes: _Nodes, count: int) -> Ints:
        hand = self.hands[nodes.deal, nodes.turn] & nodes.live
        if count >= 36:
            return self.after(nodes, _BITS.searchsorted(hand), count)
        following = hand & _SUITS[nodes.led]
        rows, places = np.nonzero(np.where(following, following, hand)[:, None] & _BITS[self.cards])
        values = self.after(_Nodes(*(column[rows] for column in nodes)), self.cards[places], count)
        side = np.where(nodes.turn & 1 == self.pair, 1, -1)
        best: Ints = side * np.maximum.reduceat(side[rows] * values, rows.searchsorted(np.arange(len(hand))))
        return best


def _likely_deals(history: History, beliefs: Floats) -> tuple[Ints, Ints]:
    """A systematic sample of deals by their odds, as (deal, seat), and how many times each was drawn."""
    cards, seats, possible, room = unseen_of(history)
    gaps = np.rint(2 * (beliefs[cards].max(axis=1, keepdims=True) - beliefs[cards]))
    odds = possible * _ODDS[np.minimum(gaps, len(_ODDS) - 1).astype(np.int64)]
    sharings = _sharings(*room.tolist())
    reach = odds[np.arange(len(cards)), sharings].prod(axis=1).cumsum()
    if not (total := int(reach[-1])):
        raise ImpossibleHistoryError
    steps = [total * (2 * step + 1) // (2 * DEALS) for step in range(DEALS)]
    taken, shares = np.unique(reach.searchsorted(steps, "right"), return_counts=True)
    hands = np.full((len(taken), 4), history.hand @ _BITS[::10])
    hands[:, seats] = (sharings[taken, None, :] == np.arange(3)[:, None]) @ _BITS[cards]
    return hands, shares


@cache
def _sharings(*room: int) -> Ints:
    """Every way to give so many cards to each of three hands, as the hand of each card."""
    ways = np.indices([3] * sum(room)).reshape(sum(room), -1).T
    fitting: Ints = ways[((ways == 0).sum(axis=1) == room[0]) & ((ways == 1).sum(axis=1) == room[1])]
    return fitting
