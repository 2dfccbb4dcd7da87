"""Standings by person and by partnership, with the results behind each figure."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast
from msgspec import Struct, json

# What `sides_in` reads of each `SeasonResult`. The lists come as text, which msgspec reads several times faster.
_LISTS = (Cast("seats", TextField()), Cast("walked_out", TextField()))
COLUMNS = ("id", *_LISTS, "winner", "games_0", "games_1", "sweeps_0", "sweeps_1")


class Side(Struct, gc=False):
    """One pair's part in one result."""

    result: int
    partners: tuple[int, ...]  # the members in its two seats, the lower id first
    walked_out: Sequence[int]
    won: bool
    games: int
    sweeps: int


class Standing:
    """One row: a member, or two partners. `played`, `won`, `scored`, `swept` and `streak` are ids of results."""

    def __init__(self, people: tuple[int, ...], sides: list[Side]) -> None:
        self.people, self.rank, self._sides = people, 0, sides
        self.played = [side.result for side in sides]
        self.won = [side.result for side in sides if side.won]
        self.games, self.sweeps = sum(side.games for side in sides), sum(side.sweeps for side in sides)

    @property
    def merit(self) -> tuple[int, int, int]:
        return len(self.won), self.games, self.sweeps

    @property
    def scored(self) -> list[int]:
        return [side.result for side in self._sides if side.games]

    @property
    def swept(self) -> list[int]:
        return [side.result for side in self._sides if side.sweeps]

    @property
    def streak(self) -> list[int]:
        """The longest run of wins, and of two the later."""
        runs = [list(run) for won, run in groupby(self._sides, key=lambda side: side.won) if won]
        return [side.result for side in max(reversed(runs), key=len, default=[])]

    @property
    def wins_running(self) -> int:
        return next((count for count, side in enumerate(reversed(self._sides)) if not side.won), len(self._sides))


def sides_in(results: Iterable[Any], members: Mapping[int, int]) -> list[Side]:
    """From rows of COLUMNS, oldest first. `members` gives the member that each stored id now belongs to."""

    @cache
    def members_in(*rows: int | None) -> tuple[int, ...]:
        return tuple(sorted(members[row] for row in rows if row is not None and row in members))

    sides = []
    for result, seats, walked_out, winner, *figures in results:
        rows, others = json.decode(seats), members_in(*json.decode(walked_out)) if walked_out else ()
        for pair in (0, 1):
            partners, won = members_in(rows[pair], rows[pair + 2]), winner == pair
            sides.append(Side(result, partners, () if won else others, won, figures[pair], figures[2 + pair]))
    return sides


def by_person(sides: list[Side]) -> list[Standing]:
    theirs = defaultdict(list)
    for side in sides:
        for member in (*side.partners, *side.walked_out):
            theirs[member].append(side)
    return _ranked(Standing((member,), theirs[member]) for member in sorted(theirs))


def by_partnership(sides: list[Side]) -> list[Standing]:
    theirs = defaultdict(list)
    for side in sides:
        if len(side.partners) == 2:
            theirs[side.partners].append(side)
    return _ranked(Standing(partners, theirs[partners]) for partners in sorted(theirs))


def _ranked(found: Iterable[Standing]) -> list[Standing]:
    """By wins, then game points, then sweeps. Those level on all three share a place."""
    standings = sorted(found, key=lambda each: (each.merit, -len(each.played)), reverse=True)
    for place, standing in enumerate(standings):
        above = standings[place - 1]
        standing.rank = above.rank if place and above.merit == standing.merit else place + 1
    return standings
