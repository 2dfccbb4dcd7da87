"""Who meets whom: the arithmetic of draws, on bare numbers."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

NOBODY = 0  # the opponent of an entry with a bye

Meeting = tuple[int, int]


class Place(NamedTuple):
    group: int
    place: int


def all_play_all(entries: Sequence[int]) -> list[list[Meeting]]:
    """Rounds by the circle method. With an odd number, each entry rests once."""
    circle = [*entries, NOBODY] if len(entries) % 2 else list(entries)
    rounds = []
    for number in range(len(circle) - 1):
        meetings = [(circle[at], circle[-1 - at]) for at in range(len(circle) // 2)]
        rounds.append([(b, a) if number % 2 else (a, b) for a, b in meetings if NOBODY not in (a, b)])
        circle.insert(1, circle.pop())
    return rounds


def into_groups(entries: Sequence[int], size: int) -> list[list[int]]:
    """Split entries into groups near that size, never of one. Seeds are spread in snake order."""
    count = max(1, min((2 * len(entries) + size) // (2 * size), len(entries) // 2))
    groups: list[list[int]] = [[] for _ in range(count)]
    for at, entry in enumerate(entries):
        lap, group = divmod(at, count)
        groups[-1 - group if lap % 2 else group].append(entry)
    return groups


def bracket_order(count: int) -> list[int]:
    """Seeds from 1, top to bottom of the smallest bracket that holds them. The byes go to the best, one each.

    >>> bracket_order(6)
    [1, 0, 4, 5, 2, 0, 3, 6]
    """
    order = [1, 2]
    while len(order) < count:
        order = [seed for top in order for seed in (top, 2 * len(order) + 1 - top)]
    return [seed if seed <= count else NOBODY for seed in order]


def bracket_of_places(seeds: Sequence[Place]) -> list[Place | None]:
    """Group places in bracket order, arranged so that entries of one group meet as late as possible."""
    slots = [seeds[seed - 1] if seed else None for seed in bracket_order(len(seeds))]

    def closeness(at: int) -> int:
        own = slots[at]
        mates = (other for other, slot in enumerate(slots) if own and slot and slot.group == own.group and other != at)
        return sum(1 << 8 * (8 - (at ^ other).bit_length()) for other in mates)

    def alike(one: int, other: int) -> bool:
        first, second = slots[one], slots[other]
        same_bye = (slots[one ^ 1] is None) == (slots[other ^ 1] is None)
        return first is not None and second is not None and first.place == second.place and same_bye

    exchanges = [pair for pair in combinations(range(len(slots)), 2) if alike(*pair)]
    improved = True
    while improved:
        improved = False
        for one, other in exchanges:
            before = closeness(one) + closeness(other)
            slots[one], slots[other] = slots[other], slots[one]
            if closeness(one) + closeness(other) < before:
                improved = True
            else:
                slots[one], slots[other] = slots[other], slots[one]
    return slots
