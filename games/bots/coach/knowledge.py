"""What one seat can be sure of, and what it cannot rule out.

Unlike `CardTracker`, which released bots depend on, this is exact: it allows for the turned card and for how many
cards each hand holds.
"""

from collections import Counter
from functools import cached_property

from games.rules import (
    Card,
    HouseRules,
    SeatView,
    Sweep,
    card_points,
    next_seat,
    pair_of,
    partner_of,
    rank_of,
    strength,
    suit_of,
)

SWEEP_TRICKS = 4  # the coach mentions a sweep only after so many tricks


class Knowledge:
    """What the seat to play knows."""

    def __init__(self, view: SeatView, rules: HouseRules) -> None:
        self.view, self.rules, self.trick, self.trump = view, rules, view.trick, view.trump
        self.partner = partner_of(view.seat)
        self.opponents = (next_seat(view.seat), next_seat(view.seat, 3))
        self.to_play = [next_seat(view.seat, steps) for steps in range(1, 4 - len(view.trick.cards))]
        self.pair = pair_of(view.seat)
        self.ours, self.theirs = view.points[self.pair], view.points[1 - self.pair]
        others, voids = (self.partner, *self.opponents), view.voids
        self._room = {seat: len(view.hand) - (seat not in self.to_play) for seat in others}
        self._holders = {
            card: frozenset(
                seat
                for seat in others
                if suit_of(card) not in voids[seat] and (card != view.turned or seat == view.dealer)
            )
            for card in view.unseen
        }
        self._answers: dict[tuple[int, frozenset[int], str, str | None], bool] = {}

    def out(self, suit: str) -> list[Card]:
        """The cards of a suit that are in the other three hands, from high to low."""
        return [card for card in self._holders if suit_of(card) == suit]

    def held(self, suit: str) -> list[Card]:
        return [card for card in self.view.hand if suit_of(card) == suit]

    def is_top(self, card: Card) -> bool:
        return all(strength(other) < strength(card) for other in self.out(suit_of(card)))

    def is_exposed_seven(self, card: Card) -> bool:
        return rank_of(card) == "7" and not self.is_top(card)

    def may_hold(self, seat: int, card: Card, without: str | None = None) -> bool:
        """Whether some way of dealing the unseen cards gives the seat this one, and none of the suit `without`."""
        question = (seat, self._holders[card], suit_of(card), without)
        if question not in self._answers:
            holders = {
                other: seats - {seat} if suit_of(other) == without else seats for other, seats in self._holders.items()
            }
            self._answers[question] = self._can_be_dealt({**holders, card: holders[card] & {seat}})
        return self._answers[question]

    def is_out_of(self, seat: int, suit: str) -> bool:
        return not any(self.may_hold(seat, card) for card in self.out(suit))

    def may_trump(self, seat: int, suit: str) -> bool:
        """The seat is known to be out of this plain suit, and may still have a trump."""
        return suit != self.trump and self.is_out_of(seat, suit) and not self.is_out_of(seat, self.trump)

    @property
    def they_have_no_trumps(self) -> bool:
        return all(self.is_out_of(seat, self.trump) for seat in self.opponents)

    def sweep_is_on(self, pair: int) -> bool:
        if self.rules.counts_card_points or len(self.view.tricks) < SWEEP_TRICKS:
            return False
        taken = self.view.tricks_won if self.rules.sweep is Sweep.TRICKS else self.view.points
        return not taken[1 - pair]

    def _can_be_dealt(self, holders: dict[Card, frozenset[int]]) -> bool:
        """Hall's theorem: no group of seats may have more cards that only they can hold than they have room for."""
        cards, everyone = Counter(holders.values()), frozenset(self._room)
        groups = [
            frozenset[int](),
            *(frozenset({seat}) for seat in everyone),
            *(everyone - {seat} for seat in everyone),
        ]
        return all(
            sum(count for seats, count in cards.items() if seats <= group) <= sum(map(self._room.__getitem__, group))
            for group in groups
        )


class Candidate:
    """A card that the seat could play, and what would become of the trick."""

    def __init__(self, known: Knowledge, card: Card) -> None:
        self.known, self.card, self.suit, self.points = known, card, suit_of(card), card_points(card)
        self.trick = known.trick._replace(cards=(*known.trick.cards, card))
        self.led = suit_of(self.trick.cards[0])
        self.is_trump = self.suit == known.trump
        self.is_best = self.trick.best == card
        self.is_ahead = pair_of(self.trick.winner) == known.pair

    def beaters(self, seat: int) -> list[Card]:
        """The cards that a seat still to play may have, and may play, that beat all so far."""
        return [
            card
            for card in self.known.view.unseen
            if self.trick.would_win(card)
            and self.known.may_hold(seat, card, without=None if suit_of(card) == self.led else self.led)
        ]

    @cached_property
    def threats(self) -> dict[int, list[Card]]:
        """Each opponent who may yet take the trick from our pair, and with what."""
        opponents = [seat for seat in self.known.to_play if seat != self.known.partner and self.is_ahead]
        return {seat: cards for seat in opponents if (cards := self.beaters(seat))}

    @property
    def is_won(self) -> bool:
        """Our pair takes the trick, however the unseen cards lie."""
        return self.is_ahead and not self.threats

    @cached_property
    def is_lost(self) -> bool:
        partner = self.known.partner
        return not self.is_ahead and not (partner in self.known.to_play and self.beaters(partner))

    def passes(self, points: int, score: int) -> bool:
        """Whether the trick as it stands would take a pair with these points past a score, where scores matter."""
        return not self.known.rules.counts_card_points and points <= score < points + self.trick.points

    @property
    def breaks_a_sweep(self) -> bool:
        """Whether taking this trick is sure to stop the other pair's sweep."""
        return self.known.rules.sweep is Sweep.TRICKS or self.trick.points > 0
