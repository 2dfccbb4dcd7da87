"""The critic's inputs: the policy's, with all four hands in place of the past, and how each seat plays."""

import numpy as np

from benchmarks.strength.playout import compiled
from games.bots.network.bits import ABOVE, LENGTH, QUEEN, Ints
from games.bots.network.features import Features, at_least

_HOLDING = np.arange(1024) >> QUEEN | at_least(LENGTH, 6) << 5
_UP_TO_TWO = at_least(LENGTH, 2)
_STYLES = np.eye(3, dtype=np.float32)[:, 1:]


def critic_inputs(seen: Features, hands: Ints, styles: Ints) -> Features:
    """`hands` and `styles` list the seats from the one to play on."""
    suits = np.stack([seen.suits[:, :, 0], _flags(hands)], axis=2)
    return Features(suits, seen.table, np.concatenate([seen.scores, _STYLES[styles].reshape(len(hands), -1)], axis=1))


@compiled
def _flags(hands: Ints) -> Ints:
    flags = np.empty((len(hands), 4), np.int64)
    for row in range(len(hands)):
        for suit in range(4):
            ours, theirs = hands[row, 0, suit] | hands[row, 2, suit], hands[row, 1, suit] | hands[row, 3, suit]
            word = _UP_TO_TWO[ours & ABOVE[theirs]] << 52 | _UP_TO_TWO[theirs & ABOVE[ours]] << 54
            place = 56
            for seat in range(4):
                held = hands[row, seat, suit]
                word |= (_HOLDING[held] | _UP_TO_TWO[held & ABOVE[(ours | theirs) ^ held]] << 11) << 13 * seat
                for other in range(seat):
                    word |= (held > hands[row, other, suit]) << place
                    place += 1
            flags[row, suit] = word
    return flags
