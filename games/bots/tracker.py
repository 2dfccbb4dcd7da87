"""What a player who remembers the cards can tell from one seat."""

from games.rules import SUITS, Card, SeatView, next_seat, partner_of, rank_of, strength, suit_of


class CardTracker:
    """Plain facts about the position of the seat to play."""

    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.trump = view.trump
        self.trick = view.trick
        self.voids = view.voids
        self.partner = partner_of(view.seat)
        self.opponents = (next_seat(view.seat), next_seat(view.seat, 3))
        self.opponents_to_play = (self.opponents, self.opponents[:1], self.opponents[:1], ())[len(view.trick.cards)]
        self.partner_is_winning = bool(view.trick.cards) and view.trick.winner == self.partner
        self.unseen: dict[str, list[Card]] = {suit: [] for suit in SUITS}  # high to low
        for card in view.unseen:
            self.unseen[suit_of(card)].append(card)

    def held(self, suit: str) -> list[Card]:
        return [card for card in self.view.hand if suit_of(card) == suit]

    def is_top(self, card: Card) -> bool:
        """No other hand holds a higher card of its suit."""
        others = self.unseen[suit_of(card)]
        return not others or strength(card) > strength(others[0])

    def is_exposed_seven(self, card: Card) -> bool:
        return rank_of(card) == "7" and not self.is_top(card)

    def may_hold(self, seat: int, suit: str) -> bool:
        return bool(self.unseen[suit]) and suit not in self.voids[seat]

    def may_trump(self, seat: int, suit: str) -> bool:
        """The seat is known to be out of this plain suit, and not known to be out of trumps."""
        return suit != self.trump and not self.may_hold(seat, suit) and self.may_hold(seat, self.trump)

    def may_be_beaten(self, card: Card, scarce: int) -> bool:
        """Whether an opponent still to play may beat the card.

        With `scarce` or fewer cards of the suit led unseen, an opponent is taken to be out of it.
        """
        led, suit = self.trick.led or suit_of(card), suit_of(card)
        for seat in self.opponents_to_play:
            is_out = not self.may_hold(seat, led) or len(self.unseen[led]) <= scarce
            if (suit == led or is_out) and self.may_hold(seat, suit) and not self.is_top(card):
                return True
            if is_out and suit != self.trump and self.may_hold(seat, self.trump):
                return True
        return False

    def wins_trick(self, card: Card) -> bool:
        """With this card the trick goes to our pair, however the unseen cards lie."""
        if self.trick.would_win(card):
            return not self.may_be_beaten(card, scarce=10)
        return self.partner_is_winning and not self.may_be_beaten(self.trick.best, scarce=10)

    def loses_trick(self, card: Card) -> bool:
        """With this card the trick goes to the opponents, however the unseen cards lie."""
        if self.partner_is_winning or self.trick.would_win(card):
            return False
        return len(self.trick.cards) > 1 or (suit_of(self.trick.best) == self.trump and self.is_top(self.trick.best))
