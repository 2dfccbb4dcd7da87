"""Many deals played side by side in arrays: the rules again, for training and playouts."""

import struct
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from games.rules import SeatView

from .bits import BEATS, NO_CARD, NO_SUIT, NUMBERS, POINTS, Ints, holdings_of
from .flags import CLEARED, COUNTED, MARK_BITS, MARKS, PAST_BITS, SET, past_after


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
    past: Ints  # (deals, suit): seat 0 in the lowest bits
    points: Ints  # (deals, pair)
    tricks: Ints  # (deals, pair)

    def take(self, rows: Ints) -> "Public":
        return Public(*(column.take(rows, axis=0) for column in self))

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
        return cls(hands, Public(*opening, suits + 1023, suits, suits, pairs, pairs))

    @property
    def count(self) -> int:
        return int(self.public.played[0])

    @property
    def hand(self) -> Ints:
        """The hand of the seat to play."""
        return self.hands[np.arange(len(self.hands)), self.public.turn]

    def play(self, cards: Ints) -> None:
        """Play one card, trusted to be legal, in each deal."""
        turn, played, led, best, winner, pot, *fixed, live, marks, past, points, tricks = self.public
        gone = _AS_HOLDINGS.take(cards, axis=0)
        self.hands[np.arange(len(cards)), turn] ^= gone
        marks = marks | MARKS[led, best, self.public.partner_wins, cards] << (MARK_BITS * turn)[:, None]
        past = past_after(past, turn, led, cards)
        wins = BEATS[best, cards]
        best, winner, pot = np.where(wins, cards, best), np.where(wins, turn, winner), pot + POINTS[cards]
        turn = (turn + 1) & 3
        if self.count % 4 == 0:
            led = cards // 10
        elif self.count % 4 == 3:
            taken = _AS_PAIR[winner]
            points, tricks = points + taken * pot[:, None], tricks + taken
            pot = np.zeros_like(pot)
            turn, led, best = winner, pot + NO_SUIT, pot + NO_CARD
        self.public = Public._make(
            (turn, played + 1, led, best, winner, pot, *fixed, live ^ gone, marks, past, points, tricks)
        )


_AS_HOLDINGS = np.array([[(suit == card // 10) << card % 10 for suit in range(4)] for card in range(40)])
_AS_PAIR = np.array([[1, 0], [0, 1], [1, 0], [0, 1]])


class History(NamedTuple):
    """A `SeatView` as arrays."""

    hand: Ints  # (suit,)
    cards: Ints  # in the order played
    public: Public  # a row from before each card played, and a last row for now

    @classmethod
    def of(cls, view: SeatView) -> "History":
        """Packs the four suits into one Python integer, which for a single deal is much faster than `Batch.play`."""
        numbers = NUMBERS[view.trump]
        rows: list[bytes] = []
        cards: list[int] = []
        live, marks, past, points, tricks = _side_by_side([1023] * 4), 0, 0, [0, 0], [0, 0]
        fixed = (view.dealer, numbers[view.turned])
        for trick in (*view.tricks, view.trick):
            led, best, winner, pot = NO_SUIT, NO_CARD, trick.leader, 0
            for place in range(4):
                turn = (trick.leader + place) % 4
                rows.append(_SCALARS.pack(turn, len(cards), led, best, winner, pot, *fixed, *points, *tricks))
                rows.append((live | marks << 256 | past << 512).to_bytes(96, "little"))
                if place == len(trick.cards):
                    break
                card = numbers[trick.cards[place]]
                cards.append(card)
                gone, marked, cleared, new, counted, wins, worth = _effects(led, best, winner ^ turn == 2, card)
                shift = PAST_BITS * turn
                live, marks = live & ~gone, marks | marked << MARK_BITS * turn
                past = past & ~(cleared << shift) | new << shift | (past & counted << shift) << 1
                if wins:
                    best, winner = card, turn
                led, pot = led if place else card // 10, pot + worth
            points[winner % 2] += pot
            tricks[winner % 2] += 1
        columns = np.frombuffer(b"".join(rows), "<i8").reshape(-1, 24)
        by_suit = (columns[:, 12:16], columns[:, 16:20], columns[:, 20:])
        public = Public._make([*columns[:, :8].T, *by_suit, columns[:, 8:10], columns[:, 10:12]])
        return cls(np.array(holdings_of(view.hand, view.trump)), np.array(cards, np.int64), public)

    def now(self, rows: int = 1) -> Public:
        if rows == 1:
            return Public._make([column[-1:] for column in self.public])
        return self.public.take(np.full(rows, -1))


_SCALARS = struct.Struct("<12q")


def _side_by_side(suits: list[int]) -> int:
    return sum(flags << 64 * suit for suit, flags in enumerate(suits))


@cache
def _effects(led: int, best: int, partner_wins: bool, card: int) -> tuple[int, ...]:
    """The changes that `Batch.play` makes when seat 0 plays this card, packed into integers."""
    past = (table[0, led, card] for table in (CLEARED, SET, COUNTED))
    flags = (_AS_HOLDINGS[card], MARKS[led, best, int(partner_wins), card], *past)
    return *(_side_by_side(suits.tolist()) for suits in flags), int(BEATS[best, card]), int(POINTS[card])
