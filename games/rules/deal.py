"""A deal: ten tricks played from four hands. Playing a card returns the next deal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from .cards import PACK, Card, sort_hand, suit_of
from .seats import SEATS, next_seat
from .trick import Trick, points_by_pair, tricks_by_pair
from .view import SeatView


class PlayFault(StrEnum):
    DEAL_OVER = "deal_over"
    NOT_YOUR_TURN = "not_your_turn"
    NOT_IN_HAND = "not_in_hand"
    MUST_FOLLOW = "must_follow"


class IllegalPlayError(ValueError):
    def __init__(self, fault: PlayFault) -> None:
        super().__init__(fault.value)
        self.fault = fault


@dataclass(frozen=True, slots=True)
class Deal:
    """Make one with `from_pack` or `from_hands`.

    >>> deal = Deal.from_pack(PACK, dealer=3)
    >>> deal.turned, deal.turn
    ('2S', 0)
    >>> deal.play_all(["AC", "2D", "2H", "2S"]).points
    (0, 11)
    """

    dealer: int
    hands: tuple[tuple[Card, ...], ...]  # as dealt
    turned: Card
    tricks: tuple[Trick, ...]  # the finished ones
    trick: Trick  # the one being played, perhaps still empty

    @classmethod
    def from_pack(cls, pack: Sequence[Card], dealer: int) -> "Deal":
        """Ten cards each in one packet, the dealer last; the dealer's last card is turned."""
        packets = [(seat - dealer - 1) % 4 for seat in SEATS]
        return cls.from_hands([pack[10 * packet : 10 * packet + 10] for packet in packets], dealer, pack[-1])

    @classmethod
    def from_hands(cls, hands: Sequence[Sequence[Card]], dealer: int, turned: Card) -> "Deal":
        if [len(hand) for hand in hands] != [10] * 4 or set().union(*hands) != set(PACK):
            raise ValueError("four hands of ten must share out the pack")
        if dealer not in SEATS or turned not in hands[dealer]:
            raise ValueError("the dealer must hold the turned card")
        return cls(dealer, tuple(map(sort_hand, hands)), turned, (), Trick(next_seat(dealer), (), suit_of(turned)))

    @property
    def trump(self) -> str:
        return suit_of(self.turned)

    @property
    def is_over(self) -> bool:
        return len(self.tricks) == 10

    @property
    def turn(self) -> int | None:
        return None if self.is_over else self.trick.turn

    @property
    def played(self) -> tuple[Card, ...]:
        return tuple(card for trick in (*self.tricks, self.trick) for card in trick.cards)

    @property
    def points(self) -> tuple[int, int]:
        return points_by_pair(self.tricks)

    @property
    def tricks_won(self) -> tuple[int, int]:
        return tricks_by_pair(self.tricks)

    @property
    def legal(self) -> tuple[Card, ...]:
        """The cards that the seat to play may play."""
        return self.trick.legal(self.hand(self.trick.turn))

    def hand(self, seat: int) -> tuple[Card, ...]:
        """The cards that a seat still holds."""
        gone = {trick.cards[(seat - trick.leader) % 4] for trick in self.tricks}.union(self.trick.cards)
        return tuple(card for card in self.hands[seat] if card not in gone)

    def view(self, seat: int) -> SeatView:
        return SeatView(seat, self.hand(seat), self.dealer, self.turned, self.tricks, self.trick)

    def play(self, seat: int, card: Card) -> "Deal":
        if self.is_over:
            raise IllegalPlayError(PlayFault.DEAL_OVER)
        if seat != self.trick.turn:
            raise IllegalPlayError(PlayFault.NOT_YOUR_TURN)
        hand = self.hand(seat)
        if card not in hand:
            raise IllegalPlayError(PlayFault.NOT_IN_HAND)
        if card not in self.trick.legal(hand):
            raise IllegalPlayError(PlayFault.MUST_FOLLOW)
        tricks, trick = self.tricks, Trick(self.trick.leader, (*self.trick.cards, card), self.trump)
        if trick.is_complete:
            tricks, trick = (*tricks, trick), Trick(trick.winner, (), self.trump)
        return Deal(self.dealer, self.hands, self.turned, tricks, trick)

    def play_all(self, cards: Iterable[Card]) -> "Deal":
        """Play cards in order, each by the seat whose turn it is."""
        deal = self
        for card in cards:
            deal = deal.play(deal.trick.turn, card)
        return deal

    def rewind(self, count: int) -> "Deal":
        """The deal as it stood after its first `count` cards."""
        return Deal.from_hands(self.hands, self.dealer, self.turned).play_all(self.played[:count])
