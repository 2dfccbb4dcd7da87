"""The cards that games/bots/conventions.py rules out, for a whole batch, so that the policy learns within them."""

from typing import Any

import numpy as np

from benchmarks.strength.playout import compiled
from games.bots.conventions import ENDING_TRICKS, FEW_TRUMPS, OPENING_TRICKS
from games.bots.network.batch import Public
from games.bots.network.bits import ABOVE, ACE, BEATING, LENGTH, QUEEN, SEVEN, Bools, Ints
from games.bots.network.flags import MARK_BITS, PAST_BITS, Past
from games.bots.network.options import FIRST_WITH_POINTS, HIGHER, OPTIONS, OPTIONS_A_SUIT, Options

_TRUMPED = Past.TRUMPED.value
_BIG = 3 << SEVEN


def conventional_options(hand: Ints, public: Public, options: Options) -> Bools:
    if not len(hand) or 10 - public.played[0] // 4 <= ENDING_TRICKS:
        return options.open
    return _kept(hand, public, options.open, options.low, options.higher)


@compiled
def _kept(hands: Ints, public: Public, is_open: Bools, low: Ints, higher: Ints) -> Bools:
    """Rows are read into tuples, since numba counts references to every array that it passes on."""
    kept = is_open.copy()
    turns, played, led, best, winners, _, dealers, turned, live, marks, past, _, _ = public
    offences = np.zeros(OPTIONS, np.int64)
    for row in range(len(hands)):
        turn = turns[row]
        facts = (_row(hands, row), _row(live, row), _row(marks, row), _row(past, row), turn)
        if played[row] & 3 and winners[row] ^ turn == 2:
            continue
        partner_has_the_ace = turned[row] == ACE and dealers[row] == turn ^ 2
        offended = 0
        for option in range(OPTIONS):
            if is_open[row, option]:
                suit, kind = divmod(option, OPTIONS_A_SUIT)
                empty = higher[row, suit] if kind else low[row, suit]
                bit = 1 << QUEEN + kind - FIRST_WITH_POINTS if kind > HIGHER else empty
                if played[row] & 3:
                    offences[option] = _feeds_a_lost_trick(facts, played[row] & 3, led[row], best[row], suit, bit)
                else:
                    offences[option] = _bad_lead(facts, played[row] // 4, partner_has_the_ace, suit, bit)
                offended |= offences[option]
        for rule in range(4):
            if offended >> rule & 1:
                left = kept[row] & (offences >> rule & 1 == 0)
                if left.any():
                    kept[row] = left
    return kept


@compiled
def _row(suits: Ints, row: int) -> tuple[int, int, int, int]:
    return suits[row, 0], suits[row, 1], suits[row, 2], suits[row, 3]


@compiled
def _feeds_a_lost_trick(facts: Any, place: int, led: int, best: int, suit: int, bit: int) -> int:
    """For a trick that the opponents are winning."""
    hand, live = facts[:2]
    if not bit & _BIG or BEATING[best, suit] & bit:
        return 0
    if place == 1 and not (best < 10 and ABOVE[live[0] ^ hand[0]] >> best & 1):
        return 0
    spares = hand[led] if hand[led] else hand[1] | hand[2] | hand[3] | (0 if suit else hand[0])
    return 1 if spares & ~_BIG else 0


@compiled
def _may_hold(facts: Any, steps: int, suit: int) -> bool:
    hand, live, marks, _, turn = facts
    return live[suit] != hand[suit] and not marks[suit] >> MARK_BITS * ((turn + steps) & 3) & 1


@compiled
def _may_trump(facts: Any, steps: int, suit: int) -> bool:
    return suit != 0 and not _may_hold(facts, steps, suit) and _may_hold(facts, steps, 0)


@compiled
def _is_trumping(facts: Any, steps: int, suit: int) -> bool:
    hand, live, _, past, turn = facts
    has_trumped = past[suit] >> PAST_BITS * ((turn + steps) & 3) & _TRUMPED != 0
    return has_trumped and _may_trump(facts, steps, suit) and LENGTH[live[0] ^ hand[0]] >= 3


@compiled
def _bad_lead(facts: Any, tricks: int, partner_has_the_ace: bool, suit: int, bit: int) -> int:
    """A flag for each kind of bad lead, in the order in which they are ruled out."""
    hand, live = facts[:2]
    is_top = ABOVE[live[suit] ^ hand[suit]] & bit != 0
    for_partner = _may_trump(facts, 2, suit)
    aces = wanted = 0
    for plain in range(1, 4):
        aces += live[plain] == 1023 and hand[plain] >> ACE != 0 and LENGTH[hand[plain]] <= 4
        goes_round = (
            LENGTH[live[plain] ^ hand[plain]] >= 4 and _may_hold(facts, 1, plain) and _may_hold(facts, 3, plain)
        )
        if hand[plain] and goes_round and _is_trumping(facts, 2, plain):
            wanted |= 1 << plain
    exposes = bit == 1 << SEVEN and not is_top and not (partner_has_the_ace and suit == 0) and not for_partner
    offers = bit & _BIG != 0 and (_is_trumping(facts, 1, suit) or _is_trumping(facts, 3, suit))
    is_a_winner = suit != 0 and is_top
    should_cash = aces > 0 and tricks < OPENING_TRICKS and LENGTH[hand[0]] <= FEW_TRUMPS
    neglects = should_cash and not is_a_winner and not for_partner
    ignores = wanted != 0 and not wanted >> suit & 1 and not is_a_winner
    return exposes + 2 * offers + 4 * neglects + 8 * ignores
