"""The last tricks counted out, since the network is poor at sums.

Each card is tried in a few likely deals, with all four playing on as if their hands were open. Nothing is drawn by
chance and every figure is a whole number, so that the answer is the same on every machine.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from .batch import History
from .bits import BEATS, NO_CARD, NO_SUIT, POINTS, Floats, Ints
from .sampling import ImpossibleHistoryError, unseen_of

TRICKS = 3
DEALS = 19  # a prime, or even steps through the deals would keep meeting the same pattern
GAME_POINT = 300  # beside which a card point is worth one
POINT_ALONE = 16  # where only card points count

# A card's odds of being in a hand, for each half a logit that it is believed less than the likeliest hand.
_ODDS = np.array([40, 24, 15, 9, 6, 4, 2, 1])
_BITS = 1 << np.arange(40)
_SUITS = np.array([1023 << 10 * suit for suit in range(4)] + [0])
_LEADS = np.arange(121) - 60
_GAME_POINTS = np.sign(_LEADS) * (1 + (abs(_LEADS) > 30) + 2 * (abs(_LEADS) == 60))
_WORTHS = (GAME_POINT * _GAME_POINTS + _LEADS, POINT_ALONE * _LEADS)


class _Lines(NamedTuple):
    """Ways of playing on, one in each row, that have all seen the same number of cards."""

    deal: Ints
    live: Ints  # a bit for each card
    turn: Ints
    led: Ints
    best: Ints
    winner: Ints
    pot: Ints
    points: Ints  # of the pair that asks


def is_worth_counting(history: History, for_points: bool) -> bool:
    first, second = history.now().points[0]
    is_open = for_points or _GAME_POINTS[first] != _GAME_POINTS[120 - second]
    return len(history.cards) >= 4 * (10 - TRICKS) and bool(is_open)


def worths_of(cards: list[int], history: History, beliefs: Floats, for_points: bool) -> list[float]:
    """On average, for the seat's pair. `beliefs` are `Network.beliefs`."""
    hands, shares = _likely_deals(history, beliefs)
    now, rows = history.now(), len(cards) * len(hands)
    pair, live = int(now.turn[0]) & 1, int(np.bitwise_or.reduce(hands[0]))
    start = (live, now.turn[0], now.led[0], now.best[0], now.winner[0], now.pot[0], now.points[0, pair])
    lines = _Lines(np.arange(rows) % len(hands), *(np.full(rows, figure) for figure in start))
    counter = _Counter(hands, np.flatnonzero(_BITS & live), pair, _WORTHS[for_points])
    worths = counter.after(lines, np.repeat(cards, len(hands)), len(history.cards))
    return [total / DEALS for total in (worths.reshape(len(cards), -1) @ shares).tolist()]


class _Counter(NamedTuple):
    hands: Ints  # (deal, seat), a bit for each card
    cards: Ints  # those in the hands
    pair: int
    worths: Ints  # by the pair's card points

    def after(self, lines: _Lines, cards: Ints, count: int) -> Ints:
        """What each line comes to once its card, with `count` before it, is played."""
        deal, live, turn, led, best, winner, pot, points = lines
        wins = BEATS[best, cards]
        best, winner, pot = np.where(wins, cards, best), np.where(wins, turn, winner), pot + POINTS[cards]
        turn = (turn + 1) & 3
        if count % 4 == 0:
            led = cards // 10
        elif count % 4 == 3:
            points, pot = points + pot * (winner & 1 == self.pair), np.zeros_like(pot)
            turn, led, best = winner, pot + NO_SUIT, pot + NO_CARD
        if count == 39:
            return self.worths[points]
        return self._at_best(_Lines(deal, live ^ _BITS[cards], turn, led, best, winner, pot, points), count + 1)

    def _at_best(self, lines: _Lines, count: int) -> Ints:
        hand = self.hands[lines.deal, lines.turn] & lines.live
        if count >= 36:
            return self.after(lines, _BITS.searchsorted(hand), count)
        following = hand & _SUITS[lines.led]
        rows, places = np.nonzero(np.where(following, following, hand)[:, None] & _BITS[self.cards])
        worths = self.after(_Lines(*(column[rows] for column in lines)), self.cards[places], count)
        side = np.where(lines.turn & 1 == self.pair, 1, -1)
        best: Ints = side * np.maximum.reduceat(side[rows] * worths, rows.searchsorted(np.arange(len(hand))))
        return best


def _likely_deals(history: History, beliefs: Floats) -> tuple[Ints, Ints]:
    """Different deals as (deal, seat), and how many each stands for, taken at even steps through all by their odds."""
    cards, seats, possible, room = unseen_of(history)
    doubts = np.rint(2 * (beliefs[cards].max(axis=1, keepdims=True) - beliefs[cards]))
    odds = possible * _ODDS[np.minimum(doubts, len(_ODDS) - 1).astype(np.int64)]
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
