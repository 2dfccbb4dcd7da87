"""What each seat has played, and in what order: thirteen flags for each seat in each suit.

Empty cards are only counted, so that which of them was played can never be a signal.
"""

from enum import IntFlag

import numpy as np

from .bits import NO_SUIT, QUEEN, SEVEN, Ints

PAST_BITS = 13


class Past(IntFlag):
    """The five lowest bits are the cards with points, queen to ace."""

    ONE_EMPTY = 1 << 5
    TWO_EMPTY = 1 << 6
    THREE_EMPTY = 1 << 7
    LATEST_CARD = 1 << 8
    LATEST_WAS_BIG = 1 << 9
    LATEST_LEAD = 1 << 10
    LATEST_DISCARD = 1 << 11
    TRUMPED = 1 << 12  # when this suit was last led


def _change(led: int, card: int, suit: int) -> tuple[int, int, int]:
    strength, is_its_suit = card % 10, suit == card // 10
    discards = card // 10 not in (0, led) and led != NO_SUIT
    latest = Past.LATEST_CARD | Past.LATEST_LEAD * (led == NO_SUIT) | Past.LATEST_DISCARD * discards
    cleared = latest | Past.LATEST_WAS_BIG | Past.TRUMPED * (suit == led)
    if not is_its_suit:
        return cleared, Past.TRUMPED * (suit == led and card < 10), 0
    if strength < QUEEN:
        return cleared, latest | Past.ONE_EMPTY, Past.ONE_EMPTY | Past.TWO_EMPTY
    return cleared, latest | 1 << strength - QUEEN | Past.LATEST_WAS_BIG * (strength >= SEVEN), 0


_CHANGES = np.array(
    [[[_change(led, card, suit) for suit in range(4)] for card in range(40)] for led in range(NO_SUIT + 1)]
)
# By seat, suit led, card and suit: the flags that the card clears, those it sets, and those it counts up from.
CLEARED, SET, COUNTED = (_CHANGES[..., part] << PAST_BITS * np.arange(4).reshape(4, 1, 1, 1) for part in range(3))


def past_after(past: Ints, seat: Ints, led: Ints, cards: Ints) -> Ints:
    rows = (seat * (NO_SUIT + 1) + led) * 40 + cards
    cleared, new, counted = (table.reshape(-1, 4).take(rows, axis=0) for table in (CLEARED, SET, COUNTED))
    after: Ints = past & ~cleared | new | (past & counted) << 1
    return after
