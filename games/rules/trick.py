"""One trick: up to four cards, and who takes them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .cards import Card, points_of, strength, suit_of
from .seats import next_seat, pair_of


class Trick(NamedTuple):
    """The cards of a trick in the order played.

    >>> Trick(leader=0, cards=("AC", "7C", "2D", "KC"), trump="D").winner
    2
    """

    leader: int
    cards: tuple[Card, ...]
    trump: str

    @property
    def led(self) -> str | None:
        return suit_of(self.cards[0]) if self.cards else None

    @property
    def is_complete(self) -> bool:
        return len(self.cards) == 4

    @property
    def turn(self) -> int:
        return next_seat(self.leader, len(self.cards))

    @property
    def plays(self) -> list[tuple[int, Card]]:
        """Each card with the seat that played it."""
        return [(next_seat(self.leader, place), card) for place, card in enumerate(self.cards)]

    @property
    def points(self) -> int:
        return points_of(self.cards)

    @property
    def best(self) -> Card:
        """The card that is winning so far."""
        best = self.cards[0]
        for card in self.cards[1:]:
            if self._beats(card, best):
                best = card
        return best

    @property
    def winner(self) -> int:
        """The seat that is winning so far."""
        return next_seat(self.leader, self.cards.index(self.best))

    def would_win(self, card: Card) -> bool:
        """Whether the card, played next, would be the best so far."""
        return not self.cards or self._beats(card, self.best)

    def legal(self, hand: Sequence[Card]) -> tuple[Card, ...]:
        """Follow suit if you can; if you cannot, play anything."""
        led = self.led
        return tuple(card for card in hand if suit_of(card) == led) or tuple(hand)

    def _beats(self, card: Card, best: Card) -> bool:
        if suit_of(card) == suit_of(best):
            return strength(card) > strength(best)
        return suit_of(card) == self.trump


def points_by_pair(tricks: Iterable[Trick]) -> tuple[int, int]:
    points = [0, 0]
    for trick in tricks:
        points[pair_of(trick.winner)] += trick.points
    return points[0], points[1]


def tricks_by_pair(tricks: Iterable[Trick]) -> tuple[int, int]:
    pairs = [pair_of(trick.winner) for trick in tricks]
    return pairs.count(0), pairs.count(1)
