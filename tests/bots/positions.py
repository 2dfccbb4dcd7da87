"""Positions for the bots' tests."""

import random

from games.rules import SeatView, Trick, sort_hand, suit_of
from tests.playing import play_randomly, shuffled_deal

# A record whose 7D throws the deal away wherever the unseen cards lie, so that any review must find a costly card.
THROWN_AWAY = """[Dealer "1"]
[Trump "3C"]
1. AC 2C 7C KC
2. 6C QC JS 3C
3. AH 7H QH 2H
4. 6H KS KH JH
5. JD 6D 3D 4D
6. 3H 4H 5H 3S
7. QS AS 4S 6S
8. 5S 2D 5C 2S
9. JC 4C AD 7D
10. KD 7S QD 5D
"""


def random_positions(count, seed=1, first=0, last=39):
    """Unfinished deals, reached by random cards."""
    rng = random.Random(seed)
    return [play_randomly(shuffled_deal(rng, number % 4), rng, rng.randint(first, last)) for number in range(count)]


def view_after(played, hand, turned="2H", dealer=3):
    """The view of the seat to play, from the cards in the order played."""
    tricks, trick = [], Trick((dealer + 1) % 4, (), suit_of(turned))
    for card in played.replace("/", " ").split():
        trick = trick._replace(cards=(*trick.cards, card))
        if trick.is_complete:
            tricks, trick = [*tricks, trick], Trick(trick.winner, (), trick.trump)
    view = SeatView(trick.turn, sort_hand(hand.split()), dealer, turned, tuple(tricks), trick)
    assert len(set(view.hand) - set(view.played)) == 10 - len(tricks)
    assert len(set(view.played)) == len(view.played)
    assert (turned in view.hand) == (view.seat == dealer and turned not in view.played)
    assert not {suit_of(card) for card in view.hand} & view.voids[view.seat]
    return view
