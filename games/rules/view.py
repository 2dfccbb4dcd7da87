"""What one seat may know. Browsers, bots and hints get this, never the deal."""

from dataclasses import dataclass

from .cards import PACK, Card, suit_of
from .trick import Trick, points_by_pair, tricks_by_pair


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int
    hand: tuple[Card, ...]
    dealer: int
    turned: Card
    tricks: tuple[Trick, ...]  # the finished ones
    trick: Trick  # the one being played, perhaps still empty

    @property
    def trump(self) -> str:
        return suit_of(self.turned)

    @property
    def legal(self) -> tuple[Card, ...]:
        """The cards this seat may play now: none when it is not its turn."""
        return self.trick.legal(self.hand) if self.trick.turn == self.seat else ()

    @property
    def played(self) -> tuple[Card, ...]:
        return tuple(card for trick in (*self.tricks, self.trick) for card in trick.cards)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards in the other three hands, the turned card among them."""
        seen = {*self.hand, *self.played}
        return tuple(card for card in PACK if card not in seen)

    @property
    def voids(self) -> tuple[frozenset[str], ...]:
        """For each seat, the suits that it has failed to follow."""
        voids: list[set[str]] = [set(), set(), set(), set()]
        for trick in (*self.tricks, self.trick):
            for seat, card in trick.plays[1:]:
                led = suit_of(trick.cards[0])
                if suit_of(card) != led:
                    voids[seat].add(led)
        return tuple(map(frozenset, voids))

    @property
    def points(self) -> tuple[int, int]:
        return points_by_pair(self.tricks)

    @property
    def tricks_won(self) -> tuple[int, int]:
        return tricks_by_pair(self.tricks)
