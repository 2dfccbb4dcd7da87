"""The cards that the network chooses between: seven options in each suit.

Each of the five cards with points is an option. So is the lowest empty card, and a higher one where its rank matters.
So equal cards are played as a person plays them, and a pair of bots has no spare choice to use as a private signal.
"""

import numpy as np

from .batch import Public
from .bits import ABOVE, BEATING, HIGHEST, LOWEST, NO_SUIT, QUEEN, SMALL, TOP_STRENGTH, Bools, Ints

LOW, HIGHER, FIRST_WITH_POINTS = 0, 1, 2
OPTIONS_A_SUIT = 7
OPTIONS = 4 * OPTIONS_A_SUIT

_FOLLOWING = np.array([[1023 * (led in (suit, NO_SUIT)) for suit in range(4)] for led in range(NO_SUIT + 1)])
_IS_TRUMP = np.arange(4) == 0
_OPEN = (np.arange(128)[:, None] >> np.arange(OPTIONS_A_SUIT) & 1).astype(np.bool_)


class Options:
    """The options of the seat to play in each deal."""

    def __init__(self, hand: Ints, public: Public) -> None:
        following = hand & _FOLLOWING[public.led]
        legal = np.where(following.any(axis=1, keepdims=True), following, hand)
        unseen = public.live ^ hand
        self.low = LOWEST[legal & SMALL]
        winning = legal & SMALL & BEATING[public.best]
        enough, highest = LOWEST[winning], HIGHEST[winning]
        height_counts = (
            (unseen & (highest - enough) > 0)
            & (_IS_TRUMP | (highest & ABOVE[unseen] > 0))
            & (public.played & 3 < 3)[:, None]
        )
        self.higher = np.where(enough > self.low, enough, highest * height_counts)
        flags = (self.low > 0) | (self.higher > 0) << HIGHER | legal >> QUEEN << FIRST_WITH_POINTS
        self.open: Bools = _OPEN.take(flags, axis=0).reshape(-1, OPTIONS)

    def cards(self, chosen: Ints, rows: Ints | None = None) -> Ints:
        """The card behind one option of each deal, or of each of `rows`."""
        rows = np.arange(len(chosen)) if rows is None else rows
        suit, option = np.divmod(chosen, OPTIONS_A_SUIT)
        empty = np.where(option == LOW, self.low[rows, suit], self.higher[rows, suit])
        cards: Ints = 10 * suit + np.where(option > HIGHER, option - FIRST_WITH_POINTS + QUEEN, TOP_STRENGTH[empty])
        return cards
