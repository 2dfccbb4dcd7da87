"""Sueca once more, for the checker. It imports nothing of the site's, so that no mistake is shared with it."""

RANKS = "23456QJK7A"
PACK = [rank + suit for suit in "SHDC" for rank in RANKS]
VALUES = {"A": 11, "7": 10, "K": 4, "J": 3, "Q": 2}


def value(*cards):
    return sum(VALUES.get(card[0], 0) for card in cards)


def height(card):
    return RANKS.index(card[0])


class Table:
    """A deal in progress. `truth` is where the cards really are; all else is what the seat to play has seen."""

    def __init__(self, dealt, dealer, turned, played, sweep_by_tricks=False):
        self.dealer, self.turned, self.trump, self.sweep_by_tricks = dealer, turned, turned[1], sweep_by_tricks
        self.truth = [[card for card in hand if card not in played] for hand in dealt]
        self.played, self.trick, self.points, self.tricks = list(played), [], [0, 0], [0, 0]
        self.failed = set()  # (seat, suit)
        seat = (dealer + 1) % 4
        for card in played:
            assert card in dealt[seat]
            if self.trick and card[1] != self.trick[0][1][1]:
                self.failed.add((seat, self.trick[0][1][1]))
            self.trick.append((seat, card))
            seat = (seat + 1) % 4
            if len(self.trick) == 4:
                seat = self.winner(self.trick)
                self.points[seat % 2] += value(*dict(self.trick).values())
                self.tricks[seat % 2] += 1
                self.trick = []
        self.me, self.partner, self.opponents = seat, (seat + 2) % 4, [(seat + 1) % 4, (seat + 3) % 4]
        self.hand = self.truth[seat]
        self.unseen = [card for card in PACK if card not in played and card not in self.hand]
        self.after_me = [(seat + step) % 4 for step in range(1, 4 - len(self.trick))]
        self.legal = self.playable(self.hand, self.trick)

    def winner(self, trick):
        led = trick[0][1][1]
        return max(trick, key=lambda play: (play[1][1] == self.trump, play[1][1] == led, height(play[1])))[0]

    @staticmethod
    def playable(hand, trick):
        return [card for card in hand if trick and card[1] == trick[0][1][1]] or list(hand)

    def world(self, seat, card, without=None):
        """Hands that fit all that was seen, with this card in this seat and none of the suit `without`; or None."""
        chairs = [other for other in range(4) if other != self.me for _ in self.truth[other]]
        sitting = {}

        def fits(each, holder):
            if (holder, each[1]) in self.failed or (each == self.turned and holder != self.dealer):
                return False
            return holder == seat if each == card else not (holder == seat and each[1] == without)

        def place(each, tried):
            for chair in sorted(range(len(chairs)), key=sitting.__contains__):
                if chair not in tried and fits(each, chairs[chair]):
                    tried.add(chair)
                    if chair not in sitting or place(sitting[chair], tried):
                        sitting[chair] = each
                        return True
            return False

        if card not in self.unseen or not all(place(each, set()) for each in [card, *set(self.unseen) - {card}]):
            return None
        return {holder: [sitting[chair] for chair in sitting if chairs[chair] == holder] for holder in set(chairs)}

    def may_have(self, seat, suit):
        return any(self.world(seat, card) for card in self.unseen if card[1] == suit)

    def is_out(self, seat, suit):
        """For sure, and so in fact."""
        return not self.may_have(seat, suit) and all(card[1] != suit for card in self.truth[seat])

    def may_beat(self, seat, trick):
        """The cards with which a seat that has yet to play would be winning, in some deal that fits."""
        if seat in dict(trick):
            return []
        led, found = trick[0][1][1], []
        for card in self.unseen:
            hands = self.winner([*trick, (seat, card)]) == seat and self.world(
                seat, card, None if card[1] == led else led
            )
            if hands and card in self.playable(hands[seat], trick):
                found.append(card)
        return found

    def real_endings(self, trick):
        if len(trick) == 4:
            return [trick]
        seat = (trick[-1][0] + 1) % 4
        return [
            end for card in self.playable(self.truth[seat], trick) for end in self.real_endings([*trick, (seat, card)])
        ]

    def is_sure(self, trick, pair):
        """No deal that fits lets the other pair take it, and neither does the real one."""
        rivals = [seat for seat in range(4) if seat % 2 != pair]
        if self.winner(trick) % 2 != pair or any(self.may_beat(seat, trick) for seat in rivals):
            return False
        return all(self.winner(end) % 2 == pair for end in self.real_endings(trick))
