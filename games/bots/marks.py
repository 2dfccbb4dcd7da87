"""What each seat's past cards suggest about its hand: ten flags for each seat in each suit."""

from enum import IntFlag
from itertools import product

import numpy as np

from .bits import BEATING, KING, NO_CARD, NO_SUIT, QUEEN, SEVEN, Ints

MARK_BITS = 10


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


def _table() -> Ints:
    table = np.zeros((NO_SUIT + 1, NO_CARD + 1, 2, 40, 4), np.int64)
    tricks = [(led, best) for led in range(4) for best in range(40) if best // 10 in (0, led)]
    for (led, best), partner_wins, card in product([*tricks, (NO_SUIT, NO_CARD)], (0, 1), range(40)):
        table[led, best, partner_wins, card] = _marks(led, best, partner_wins, card)
    return table


# By suit led, best card, whether partner is winning and card played: the player's new marks in each suit.
MARKS = _table()
