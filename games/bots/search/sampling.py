"""Deal the unseen cards among the other three hands, in ways that fit what the seat has seen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.network.batch import History
from games.bots.network.bits import Bools, Floats, Ints
from games.bots.network.flags import MARK_BITS, Mark

PLAYED = 4  # the owner of a card that is in no hand


class ImpossibleHistoryError(ValueError):
    """No way of dealing the unseen cards fits the cards played."""


class Unseen(NamedTuple):
    cards: Ints
    seats: Ints  # the next three
    possible: Bools  # (card, one of those seats): not known to be elsewhere
    room: Ints  # how many cards each of those seats holds


def unseen_of(history: History) -> Unseen:
    now = history.now()
    seats = (now.turn[0] + np.arange(1, 4)) % 4
    cards = _cards_in(now.live[0] ^ history.hand)
    possible = now.marks[0, cards // 10, None] >> MARK_BITS * seats & Mark.VOID.value == 0
    possible[cards == now.turned[0]] &= seats == now.dealer[0]
    room = 10 - np.bincount(history.public.turn[:-1], minlength=4)[seats]
    if room.sum() != len(cards) or room.min() < 0:
        raise ImpossibleHistoryError
    return Unseen(cards, seats, possible, room)


def sample_owners(
    history: History, count: int, random: np.random.Generator, beliefs: Floats | None = None
) -> tuple[Ints, NDArray[np.float64]]:
    """Draw the seat that holds each card, as (count, 40).

    A deal's chance is in proportion to the product of `beliefs` (card, the next three seats), or
    uniform without them. The log of that product is returned for each deal.
    """
    now = history.now()
    unseen, seats, possible, room = unseen_of(history)
    weights = np.multiply(possible, 1 if beliefs is None else beliefs[unseen], dtype=np.float64)
    ways = _ways(weights)
    if not ways[-1, room[0] + 1, room[1] + 1]:
        raise ImpossibleHistoryError

    # A deal's state is the room left in the first two hands, as an index into a flattened layer of `ways`.
    ways = ways.reshape(len(ways), -1)
    steps = np.array([12, 1, 0])
    state = np.full(count, 12 * (room[0] + 1) + room[1] + 1)
    holders = np.empty((len(unseen), count), np.int64)
    draws = random.random(holders.shape)
    for card in reversed(range(len(unseen))):
        draw = draws[card] * ways[card + 1, state]
        first = weights[card, 0] * ways[card, state - 12]
        second = first + weights[card, 1] * ways[card, state - 1]
        holders[card] = (draw >= first).astype(np.int64) + (draw >= second)
        state -= steps[holders[card]]

    owners = np.full((count, 40), PLAYED)
    owners[:, _cards_in(history.hand)] = now.turn[0]
    owners[:, unseen] = seats[holders.T]
    return owners, np.log(weights[np.arange(len(unseen)), holders.T]).sum(axis=1)


def _cards_in(holdings: Ints) -> Ints:
    return np.flatnonzero(holdings[:, None] >> np.arange(10) & 1)


def _ways(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """[n, 1 + a, 1 + b]: the weight of all ways to give `a` of the first n cards to one hand and `b` to the next."""
    ways = np.zeros((len(weights) + 1, 12, 12))
    ways[0, 1, 1] = 1
    for card, (first, second, third) in enumerate(weights.tolist()):
        before = ways[card]
        ways[card + 1, 1:, 1:] = first * before[:-1, 1:] + second * before[1:, :-1] + third * before[1:, 1:]
    return ways
