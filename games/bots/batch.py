"""Many deals played side by side in arrays: the rules again, for training and playouts."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from games.rules import SeatView

from .bits import BEATING, NO_CARD, NO_SUIT, NUMBERS, POINTS, Ints, holdings_of
from .marks import MARK_BITS, MARKS


class Public(NamedTuple):
    """What the whole table knows, one row for each deal."""

    turn: Ints
    played: Ints  # how many cards
    led: Ints
    best: Ints
    winner: Ints  # of the trick so far
    pot: Ints  # card points in the trick
    dealer: Ints
    turned: Ints
    live: Ints  # (deals, suit): the cards not yet played
    marks: Ints  # (deals, suit): seat 0 in the lowest bits
    points: Ints  # (deals, pair)
    tricks: Ints  # (deals, pair)

    def take(self, rows: Ints) -> "Public":
        return Public(*(column[rows] for column in self))

    @property
    def partner_wins(self) -> Ints:
        return np.asarray(self.winner ^ self.turn == 2, np.int64)


@dataclass
class Batch:
    """Deals that have all seen the same number of cards."""

    hands: Ints  # (deals, seat, suit)
    public: Public

    @classmethod
    def dealt(cls, hands: Ints, dealer: Ints, turned: Ints) -> Self:
        leader, zero = (dealer + 1) % 4, np.zeros_like(dealer)
        suits, pairs = np.zeros((len(hands), 4), np.int64), np.zeros((len(hands), 2), np.int64)
        opening = (leader, zero, zero + NO_SUIT, zero + NO_CARD, leader, zero, dealer, turned)
        return cls(hands, Public(*opening, suits + 1023, suits, pairs, pairs))

    @property
    def count(self) -> int:
        return int(self.public.played[0])

    @property
    def hand(self) -> Ints:
        """The hand of the seat to play."""
        return self.hands[np.arange(len(self.hands)), self.public.turn]

    def play(self, cards: Ints) -> None:
        """Play one card, trusted to be legal, in each deal."""
        turn, played, led, best, winner, pot, dealer, turned, live, marks, points, tricks = self.public
        gone = _AS_HOLDINGS[cards]
        self.hands[np.arange(len(cards)), turn] ^= gone
        marks = marks | MARKS[led, best, self.public.partner_wins, cards] << (MARK_BITS * turn)[:, None]
        wins = _WINS[best, cards]
        best, winner, pot = np.where(wins, cards, best), np.where(wins, turn, winner), pot + POINTS[cards]
        turn = (turn + 1) & 3
        if self.count % 4 == 0:
            led = cards // 10
        elif self.count % 4 == 3:
            taken = _AS_PAIR[winner]
            points, tricks = points + taken * pot[:, None], tricks + taken
            pot = np.zeros_like(pot)
            turn, led, best = winner, pot + NO_SUIT, pot + NO_CARD
        self.public = Public(
            turn, played + 1, led, best, winner, pot, dealer, turned, live ^ gone, marks, points, tricks
        )


_AS_HOLDINGS = np.array([[(suit == card // 10) << card % 10 for suit in range(4)] for card in range(40)])
_WINS = (BEATING[:, None] & _AS_HOLDINGS).any(axis=2)
_AS_PAIR = np.array([[1, 0], [0, 1], [1, 0], [0, 1]])


class History(NamedTuple):
    """One seat's view in numbers."""

    hand: Ints  # (suit,)
    cards: Ints  # in the order played
    public: Public  # a row from before each card played, and a last row for now

    @classmethod
    def of(cls, view: SeatView) -> "History":
        numbers = NUMBERS[view.trump]
        rows: list[tuple[int, ...]] = []
        cards: list[int] = []
        live, marks, points, tricks = [1023] * 4, [0] * 4, [0, 0], [0, 0]
        fixed = (view.dealer, numbers[view.turned])
        for trick in (*view.tricks, view.trick):
            led, best, winner, pot = NO_SUIT, NO_CARD, trick.leader, 0
            for place in range(4):
                turn = (trick.leader + place) % 4
                rows.append((turn, len(cards), led, best, winner, pot, *fixed, *live, *marks, *points, *tricks))
                if place == len(trick.cards):
                    break
                card = numbers[trick.cards[place]]
                cards.append(card)
                live[card // 10] &= ~(1 << card % 10)
                for suit, mark in enumerate(MARKS[led, best, int(winner ^ turn == 2), card].tolist()):
                    marks[suit] |= mark << MARK_BITS * turn
                if _WINS[best, card]:
                    best, winner = card, turn
                led, pot = led if place else card // 10, pot + int(POINTS[card])
            points[winner % 2] += pot
            tricks[winner % 2] += 1
        columns = np.array(rows)
        public = Public._make(
            [*columns[:, :8].T, columns[:, 8:12], columns[:, 12:16], columns[:, 16:18], columns[:, 18:20]]
        )
        return cls(np.array(holdings_of(view.hand, view.trump)), np.array(cards, np.int64), public)

    def now(self, rows: int = 1) -> Public:
        return self.public.take(np.full(rows, -1))
