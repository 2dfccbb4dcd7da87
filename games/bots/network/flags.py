"""The network's memory of the play so far, as flags for each seat in each suit.

`Mark` is what a seat's cards suggest about its hand, and `Past` is what it played. Empty cards are only counted, so
that the choice between them can never be a signal.
"""

from enum import IntFlag
from itertools import product

import numpy as np

from .bits import BEATING, KING, NO_CARD, NO_SUIT, QUEEN, SEVEN, Ints

MARK_BITS = 10
PAST_BITS = 13


class Mark(IntFlag):
    VOID = 1
    LED_LOW = 2
    LED_HIGH = 4
    SHED_EMPTY = 8
    SHED_POINTS = 16
    FED_LITTLE = 32
    FED_MUCH = 64
    WITHHELD = 128  # an empty card on partner's trick
    DUCKED = 256
    PASSED = 512  # on trumps, did not trump the opponents' trick; on a plain suit, loaded partner's


def _marks(led: int, best: int, partner_wins: int, card: int) -> list[int]:
    suit, strength = divmod(card, 10)
    wins = BEATING[best, suit] >> strength & 1
    marks = [0, 0, 0, 0]
    if led == NO_SUIT:
        marks[suit] = Mark.LED_HIGH if strength >= SEVEN else Mark.LED_LOW
    elif suit != led:
        marks[led] = Mark.VOID
        marks[suit] = Mark.SHED_POINTS if strength >= QUEEN else Mark.SHED_EMPTY
        if led and suit and not partner_wins:
            marks[0] = Mark.PASSED
    elif partner_wins:
        marks[suit] = Mark.WITHHELD if strength < QUEEN else Mark.PASSED if suit and strength < SEVEN else 0
    elif not wins and strength >= QUEEN:
        marks[suit] = Mark.FED_MUCH if strength >= KING else Mark.FED_LITTLE
    elif not wins and BEATING[best, suit]:
        marks[suit] = Mark.DUCKED
    return marks


def _marks_table() -> Ints:
    table = np.zeros((NO_SUIT + 1, NO_CARD + 1, 2, 40, 4), np.int64)
    tricks = [(led, best) for led in range(4) for best in range(40) if best // 10 in (0, led)]
    for (led, best), partner_wins, card in product([*tricks, (NO_SUIT, NO_CARD)], (0, 1), range(40)):
        table[led, best, partner_wins, card] = _marks(led, best, partner_wins, card)
    return table


# By suit led, best card, whether partner is winning and card played: the player's new marks in each suit.
MARKS = _marks_table()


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
