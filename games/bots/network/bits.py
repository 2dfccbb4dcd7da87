"""Cards as numbers, for the arrays that the network and the search work on.

Suits are numbered with trumps as 0. A card is ``10 * suit + strength``, and a holding is
one suit of one hand as ten bits, the two lowest and the ace highest.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.rules import RANKS, SUITS, Card, card_points

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]
Bools: TypeAlias = NDArray[np.bool_]

QUEEN, KING, SEVEN, ACE = 5, 7, 8, 9
SMALL = (1 << QUEEN) - 1  # the five empty cards of a holding
NO_CARD = 40  # the best card of an empty trick
NO_SUIT = 4  # the suit led to an empty trick

CARDS: dict[str, tuple[Card, ...]] = {
    trump: tuple(rank + suit for suit in trump + SUITS.replace(trump, "") for rank in reversed(RANKS))
    for trump in SUITS
}
NUMBERS = {trump: {card: number for number, card in enumerate(cards)} for trump, cards in CARDS.items()}
POINTS = np.array([card_points(card) for card in CARDS["C"]])

# Indexed by a holding.
LENGTH = np.array([holding.bit_count() for holding in range(1024)])
LOWEST = np.array([holding & -holding for holding in range(1024)])
HIGHEST = np.array([1 << holding.bit_length() >> 1 for holding in range(1024)])
ABOVE = np.array([1024 - (1 << holding.bit_length()) for holding in range(1024)])
TOP_STRENGTH = np.array([max(holding.bit_length() - 1, 0) for holding in range(1024)])


def _beating(best: int, suit: int) -> int:
    if best == NO_CARD or (suit == 0 and best >= 10):
        return 1023
    return 1024 - (2 << best % 10) if suit == best // 10 else 0


# For the best card of a trick, the cards of each suit that would beat it.
BEATING = np.array([[_beating(best, suit) for suit in range(4)] for best in range(NO_CARD + 1)])
BEATS = (BEATING[:, np.arange(40) // 10] >> np.arange(40) % 10 & 1).astype(np.bool_)  # by the best card and another


def holdings_of(cards: Iterable[Card], trump: str) -> list[int]:
    holdings = [0, 0, 0, 0]
    for card in cards:
        suit, strength = divmod(NUMBERS[trump][card], 10)
        holdings[suit] |= 1 << strength
    return holdings


def hands_of(owners: Ints) -> Ints:
    """From the seat that owns each card (deals, 40) to holdings (deals, seat, suit). Other owners are dropped."""
    owned = owners.reshape(-1, 1, 4, 10) == np.arange(4).reshape(4, 1, 1)
    hands: Ints = owned @ (1 << np.arange(10))
    return hands
