"""The network's inputs. Released weights read them, so flags may be added in new words but never changed."""

from typing import NamedTuple

import numpy as np

from .batch import Public
from .bits import ABOVE, BEATING, HIGHEST, LENGTH, LOWEST, NO_CARD, NO_SUIT, QUEEN, SMALL, Floats, Ints
from .flags import MARK_BITS, PAST_BITS, Mark

SUIT_INPUTS = 128
TABLE_INPUTS = 80


class Features(NamedTuple):
    suits: Ints  # (deals, suit, 2): 64 flags for each suit's present state, and 64 for its past
    table: Ints  # (deals,): 64 flags about the trick and the turned card
    scores: Floats  # (deals, 16): how far each pair is from the scores that matter

    def take(self, rows: Ints | slice) -> "Features":
        return Features(self.suits[rows], self.table[rows], self.scores[rows])

    def inputs(self) -> tuple[Floats, Floats]:
        """As (suit, deals, SUIT_INPUTS) and (deals, TABLE_INPUTS)."""
        return unpack(self.suits.swapaxes(0, 1)), np.concatenate([unpack(self.table[:, None]), self.scores], axis=1)


def unpack(words: Ints) -> Floats:
    octets = np.ascontiguousarray(words, "<i8").view(np.uint8)
    return np.unpackbits(octets, bitorder="little").reshape(*words.shape[:-1], -1).astype(np.float32)


def at_least(count: Ints, most: int) -> Ints:
    """A count as `most` flags: at least one, at least two, and so on."""
    return (1 << np.minimum(count, most)) - 1


def _score_inputs() -> Floats:
    points = np.arange(121)[:, None]
    nearness = np.clip((points - np.array([0, 10, 31, 46, 61, 76])) / np.array([1, 20, 20, 15, 20, 15]), 0, 1)
    return np.concatenate([points / 60, points >= 61, nearness], axis=1).astype(np.float32)


_HOLDINGS = np.arange(1024)
_OWN = _HOLDINGS >> QUEEN | at_least(LENGTH, 5) << 5 | (_HOLDINGS & SMALL > 0) << 10
_UNSEEN = (_HOLDINGS >> QUEEN | at_least(LENGTH, 6) << 5) << 11
_TOPS = at_least(LENGTH, 3) << 22
_SECOND = ABOVE[_HOLDINGS ^ HIGHEST] ^ ABOVE
_ROLE = np.array([[(suit == 0) << 26 | (suit == led) << 27 for suit in range(4)] for led in range(NO_SUIT + 1)])
_BEST = np.array([1 << max(card % 10 - 4, 0) | (card < 10) << 6 for card in range(NO_CARD)] + [0])
_BEST_SUIT = np.array([card // 10 for card in range(NO_CARD)] + [0])
_POT = np.array([sum(1 << i for i, step in enumerate((1, 3, 5, 10, 13, 20)) if pot >= step) for pot in range(45)])
_SCORES = _score_inputs()
_OTHER_SEATS = (1 << 3 * MARK_BITS) - 1
_OVER_EMPTY = ABOVE[_HOLDINGS & SMALL] & SMALL * (_HOLDINGS & SMALL > 0)
_UNDER_EMPTY = np.maximum(HIGHEST[_HOLDINGS & SMALL] - 1, 0)
_UP_TO_TWO = at_least(LENGTH, 2)
_VOID_FLAGS = sum(Mark.VOID.value << seat * MARK_BITS for seat in range(3))


def features_of(hand: Ints, public: Public) -> Features:
    """The position as the seat to play sees it. Other seats are listed from the next one on."""
    rows = np.arange(len(hand))
    unseen = public.live ^ hand
    marks = _from_next_seat(public.marks, MARK_BITS, public.turn)
    beating = BEATING[public.best]
    winning = hand & beating * (public.best != NO_CARD)[:, None]
    suits = (
        _OWN[hand]
        | _UNSEEN[unseen]
        | _TOPS[hand & ABOVE[unseen]]
        | (hand & _SECOND[unseen] > 0) << 25
        | _ROLE[public.led]
        | (marks & _OTHER_SEATS) << 28
        | (winning >> QUEEN | (winning & LOWEST[hand & SMALL] > 0) << 5) << 58
    )
    past = (
        _from_next_seat(public.past, PAST_BITS, public.turn)
        | _UP_TO_TWO[unseen & _OVER_EMPTY[hand]] << 52
        | _UP_TO_TWO[unseen & _UNDER_EMPTY[hand]] << 54
        | marks >> 3 * MARK_BITS << 56
    )

    following = public.led != NO_SUIT
    led = public.led & 3
    voids = marks[rows, led] * following & _VOID_FLAGS
    threats = (unseen & beating)[rows, _BEST_SUIT[public.best]] * following
    turned_is_held = public.live[:, 0] >> public.turned & 1
    ours, theirs = public.points[rows, public.turn & 1], public.points[rows, ~public.turn & 1]
    table = (
        1 << (public.played & 3)
        | at_least(public.played >> 2, 8) << 4
        | public.partner_wins << 12
        | _BEST[public.best] << 13
        | _POT[public.pot] << 20
        | at_least(LENGTH[threats], 3) << 26
        | (voids & 1 | voids >> MARK_BITS - 1 & 2 | voids >> 2 * MARK_BITS - 2 & 4) << 29
        | at_least(LENGTH[unseen[rows, led]] * following, 7) << 32
        | (1 << ((public.dealer - public.turn) & 3) | _BEST[public.turned] % 64 << 4) * turned_is_held << 39
        | at_least(LENGTH[unseen[:, 0]], 9) >> 6 << 49
        | _crossings(ours, public.pot) << 52
        | _crossings(theirs, public.pot) << 58
    )
    scores = np.concatenate([_SCORES.take(ours, axis=0), _SCORES.take(theirs, axis=0)], axis=1)
    return Features(np.stack([suits, past], axis=2), table, scores)


def _from_next_seat(flags: Ints, bits: int, turn: Ints) -> Ints:
    shift = (bits * ((turn + 1) & 3))[:, None]
    rotated: Ints = (flags >> shift | flags << 4 * bits - shift) & (1 << 4 * bits) - 1
    return rotated


_MILESTONES = np.array([(points >= 30) | (points >= 61) << 1 | (points >= 91) << 2 for points in range(200)])


def _crossings(points: Ints, pot: Ints) -> Ints:
    """The scores that a pair would have reached with this trick, and with a seven on top."""
    crossings: Ints = _MILESTONES[points + pot] | _MILESTONES[points + pot + 10] << 3
    return crossings
