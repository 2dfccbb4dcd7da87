"""Standings by person and by partnership, with the matches behind each figure."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .scorebook import BOT, UNKNOWN


class Sides(NamedTuple):
    """Each pair's part in each match, the oldest first: a side is one place in all of these."""

    match: NDArray[np.int64]
    # Its people, in the order of their ids. A bot, or someone whom nothing identifies, comes first.
    first: NDArray[np.int64]
    second: NDArray[np.int64]
    won: NDArray[np.bool_]
    games: NDArray[np.int32]
    sweeps: NDArray[np.int16]


class Standing:
    """Of one person, or two partners. `played`, `won`, `scored`, `swept` and `streak` are ids of matches, in order."""

    def __init__(self, people: tuple[int, ...], sides: Sides, theirs: NDArray[np.intp]) -> None:
        self.people, self.rank = people, 0
        self._won, self._games, self._sweeps = sides.won[theirs], sides.games[theirs], sides.sweeps[theirs]
        self.played = sides.match[theirs]
        self.won = self.played[self._won]
        self.games, self.sweeps = int(self._games.sum()), int(self._sweeps.sum())

    @property
    def merit(self) -> tuple[int, int, int]:
        return len(self.won), self.games, self.sweeps

    @property
    def scored(self) -> NDArray[np.int64]:
        return self.played[self._games.nonzero()]

    @property
    def swept(self) -> NDArray[np.int64]:
        return self.played[self._sweeps.nonzero()]

    @property
    def streak(self) -> NDArray[np.int64]:
        """The longest, and of two the later."""
        end = len(self.played) - int(self._wins_in_a_row[::-1].argmax())
        return self.played[end - int(self._wins_in_a_row.max()) : end]

    @property
    def wins_running(self) -> int:
        return int(self._wins_in_a_row[-1])

    @cached_property
    def _wins_in_a_row(self) -> NDArray[Any]:
        """After each match."""
        numbers = np.arange(1, len(self.played) + 1)
        return np.subtract(numbers, np.maximum.accumulate(np.where(self._won, 0, numbers)))


def sides_in(matches: NDArray[Any], people: NDArray[np.int64]) -> Sides:
    """With `people` by seat, for each of a scorebook's `matches`. One person's match among bots does not count."""
    counts = (people != BOT).sum(axis=1) >= 2
    people = people[counts]
    for seat in (1, 2, 3):  # a guest and their account may both have sat in it
        for earlier in range(seat):
            people[people[:, seat] == people[:, earlier], seat] = UNKNOWN
    ones, partners = people[:, :2].ravel(), people[:, 2:].ravel()
    figures = (matches[figure][counts].ravel() for figure in ("won", "games", "sweeps"))
    return Sides(matches["id"][counts].repeat(2), np.minimum(ones, partners), np.maximum(ones, partners), *figures)


def by_person(sides: Sides) -> list[Standing]:
    return _ranked(
        Standing((person,), sides, np.flatnonzero((sides.first == person) | (sides.second == person)))
        for person in _people_in(np.concatenate([sides.first, sides.second]))
    )


def by_partnership(sides: Sides) -> list[Standing]:
    with_partners = ((person, np.flatnonzero(sides.first == person)) for person in _people_in(sides.first))
    return _ranked(
        Standing((person, partner), sides, theirs[sides.second[theirs] == partner])
        for person, theirs in with_partners
        for partner in _people_in(sides.second[theirs])
    )


def _people_in(ids: NDArray[np.int64]) -> list[int]:
    return [person for person in np.unique(ids).tolist() if person not in (BOT, UNKNOWN)]


def _ranked(found: Iterable[Standing]) -> list[Standing]:
    """By wins, then game points, then sweeps. Those level on all three share a place."""
    standings = sorted(found, key=lambda each: (each.merit, -len(each.played)), reverse=True)
    for place, standing in enumerate(standings):
        above = standings[place - 1]
        standing.rank = above.rank if place and above.merit == standing.merit else place + 1
    return standings
