"""Positions for the bots' tests."""

import random

from games.rules import SeatView, Trick, sort_hand, suit_of
from tests.playing import play_randomly, shuffled_deal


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
