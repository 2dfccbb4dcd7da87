"""The rule-based player of the baseline's playouts, on the holdings of games/bots/network/bits.py.

Frozen: it plays card for card as `beginner` did when the baseline was fixed. It is plain Python,
which numba compiles when it is installed.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from games.bots.network.bits import ABOVE, ACE, BEATING, LENGTH, NO_CARD, NO_SUIT, POINTS, SEVEN, TOP_STRENGTH, Ints

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    try:
        from numba import njit
    except ImportError:
        return function
    return cast(Function, njit(function))


@compiled
def _is_top(unseen: Any, card: int) -> bool:
    return bool(ABOVE[unseen[card // 10]] >> card % 10 & 1)


@compiled
def _may_hold(unseen: Any, voids: int, seat: int, suit: int) -> bool:
    return bool(unseen[suit] != 0 and not voids >> (4 * seat + suit) & 1)


@compiled
def _may_trump(unseen: Any, voids: int, seat: int, suit: int) -> bool:
    return suit != 0 and not _may_hold(unseen, voids, seat, suit) and _may_hold(unseen, voids, seat, 0)


@compiled
def _may_be_beaten(unseen: Any, voids: int, turn: int, place: int, led: int, card: int, scarce: int) -> bool:
    suit = card // 10
    for steps in range(1, 4 - place, 2):
        seat = (turn + steps) & 3
        is_out = not _may_hold(unseen, voids, seat, led) or LENGTH[unseen[led]] <= scarce
        if (suit == led or is_out) and _may_hold(unseen, voids, seat, suit) and not _is_top(unseen, card):
            return True
        if is_out and suit != 0 and _may_hold(unseen, voids, seat, 0):
            return True
    return False


@compiled
def _cost(hand: Any, unseen: Any, card: int) -> int:
    suit, strength = card // 10, card % 10
    cost = 10 * POINTS[card] + strength
    if suit == 0:
        return int(cost + 45)
    length = LENGTH[hand[suit]]
    bares_a_seven = length == 2 and strength != SEVEN and hand[suit] >> SEVEN & 1 and unseen[suit] >> ACE
    return int(cost + 2 * min(length, 4) + (12 if bares_a_seven else 0))


@compiled
def _lead_merit(hand: Any, unseen: Any, voids: int, turn: int, card: int) -> int:
    suit, strength = card // 10, card % 10
    right, partner, left = (turn + 1) & 3, (turn + 2) & 3, (turn + 3) & 3
    exposed = strength == SEVEN and not _is_top(unseen, card)
    if suit != 0:
        if POINTS[card] and not _may_be_beaten(unseen, voids, turn, 0, suit, card, 1):
            return int(3000 + 20 * strength + LENGTH[unseen[suit]])
        if _may_trump(unseen, voids, partner, suit) and not _may_trump(unseen, voids, left, suit) and not exposed:
            return int(2000 + 20 * POINTS[card] - strength)
    elif strength == TOP_STRENGTH[hand[0]] and _is_top(unseen, card):
        held = _may_hold(unseen, voids, right, 0) or _may_hold(unseen, voids, left, 0)
        if not (hand[1] or hand[2] or hand[3]) or (held and 2 * LENGTH[hand[0]] > LENGTH[unseen[0]]):
            return 1000
    trumped = _may_trump(unseen, voids, right, suit) or _may_trump(unseen, voids, left, suit)
    return -_cost(hand, unseen, card) - (25 if trumped else 0) - (200 if exposed else 0)


@compiled
def _gift(hand: Any, unseen: Any, card: int) -> int:
    if card < 10:
        return -100 - card
    if card % 10 == ACE and LENGTH[unseen[card // 10]] > 3:
        return 5
    return int(20 * POINTS[card] - _cost(hand, unseen, card))


@compiled
def _follow_merit(
    hand: Any, unseen: Any, voids: int, turn: int, place: int, led: int, best: int, pot: int, card: int
) -> int:
    if BEATING[best, card // 10] >> card % 10 & 1:
        is_safe = not _may_be_beaten(unseen, voids, turn, place, led, card, 1)
        if card >= 10 and is_safe:
            return int(2000 + 20 * POINTS[card] - card % 10)
        if card < 10 and is_safe and (pot > 0 or (led != 0 and place < 3)):
            return 2000 - card
        if card < 10 and pot >= 10 and POINTS[card] < 10:
            return 1000 - card
    return -_cost(hand, unseen, card)


@compiled
def rule_card(
    hand: Any, live: Any, voids: int, turn: int, place: int, led: int, best: int, winner: int, pot: int, trump: int
) -> int:
    """The card for `hand`. `voids` has bit 4 * seat + suit; `trump`, its place in the pack, only orders equal cards."""
    unseen = (live[0] ^ hand[0], live[1] ^ hand[1], live[2] ^ hand[2], live[3] ^ hand[3])
    follows = place > 0 and hand[led] != 0
    loads = place > 0 and winner ^ turn == 2 and not _may_be_beaten(unseen, voids, turn, place, led, best, 1)
    choice, most = -1, -10000
    for order in range(4):
        suit = 0 if order == trump else order + 1 if order < trump else order
        left = hand[suit] if suit == led or not follows else 0
        while left:
            card = 10 * suit + TOP_STRENGTH[left]
            left ^= 1 << card % 10
            if place == 0:
                merit = _lead_merit(hand, unseen, voids, turn, card)
            elif loads:
                merit = _gift(hand, unseen, card)
            else:
                merit = _follow_merit(hand, unseen, voids, turn, place, led, best, pot, card)
            if merit > most:
                choice, most = card, merit
    return int(choice)


@compiled
def play_out(hands: Ints, voids: int, state: Ints, first: int, trump: int) -> int:
    """Play `first`, finish the deal by rule, and return the card points that pair 0 takes from here on.

    `state` is the seat to play, the cards played, the suit led, the best card, its seat and the points in the trick.
    """
    turn, played, led, best, winner, pot = state[0], state[1], state[2], state[3], state[4], state[5]
    live = hands[0] | hands[1] | hands[2] | hands[3]
    card, points = first, 0
    for count in range(played, 40):
        if count > played:
            hand = (hands[turn, 0], hands[turn, 1], hands[turn, 2], hands[turn, 3])
            card = rule_card(hand, live, voids, turn, count & 3, led, best, winner, pot, trump)
        suit, bit = card // 10, 1 << card % 10
        hands[turn, suit] ^= bit
        live[suit] ^= bit
        if led == NO_SUIT:
            led = suit
        elif suit != led:
            voids |= 1 << (4 * turn + led)
        if BEATING[best, suit] & bit:
            best, winner = card, turn
        pot += POINTS[card]
        turn = (turn + 1) & 3
        if count & 3 == 3:
            points += 0 if winner & 1 else pot
            turn, led, best, pot = winner, NO_SUIT, NO_CARD, 0
    return points


@compiled
def rule_cards(hands: Ints, live: Ints, voids: Ints, states: Ints) -> Ints:
    """`rule_card` for each row of a batch."""
    cards = np.zeros(len(hands), np.int64)
    for row in range(len(hands)):
        turn, count, led, best, winner, pot = states[row]
        cards[row] = rule_card(hands[row], live[row], voids[row], turn, count & 3, led, best, winner, pot, 0)
    return cards


def voids_of(marks: Ints) -> Ints:
    """From a batch's marks to the bits that `rule_card` reads."""
    seats = np.arange(4)[:, None]
    voids: Ints = ((marks[:, None] >> 10 * seats & 1) << 4 * seats + np.arange(4)).sum(axis=(1, 2))
    return voids
