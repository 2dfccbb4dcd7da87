"""Standings by person and by partnership, with the matches behind each figure."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from games.rules import pair_of

from .results import Result, Sitter


@dataclass
class Standing:
    people: tuple[int, ...]  # one, or two partners
    participants: list[int]  # theirs in some match, by which they can be found again
    rank: int = 0
    games: int = 0
    sweeps: int = 0
    # The ids of matches, the oldest first.
    played: list[int] = field(default_factory=list)
    won: list[int] = field(default_factory=list)
    scored: list[int] = field(default_factory=list)
    swept: list[int] = field(default_factory=list)
    streak: list[int] = field(default_factory=list)  # the longest, and of two the later
    running_streak: list[int] = field(default_factory=list)

    @property
    def merit(self) -> tuple[int, int, int]:
        return len(self.won), self.games, self.sweeps

    def add(self, result: Result, pair: int) -> None:
        self.played.append(result.match)
        self.games += result.games[pair]
        self.sweeps += result.sweeps[pair]
        if result.games[pair]:
            self.scored.append(result.match)
        if result.sweeps[pair]:
            self.swept.append(result.match)
        if result.winner != pair:
            self.running_streak = []
            return
        self.won.append(result.match)
        self.running_streak.append(result.match)
        if len(self.running_streak) >= len(self.streak):
            self.streak = self.running_streak


def by_person(results: Iterable[Result]) -> list[Standing]:
    return _ranked(
        (result, pair_of(seat), [sitter]) for result in results for seat, sitter in enumerate(result.sitters) if sitter
    )


def by_partnership(results: Iterable[Result]) -> list[Standing]:
    return _ranked(
        (result, pair, sorted([one, other]))
        for result in results
        for pair in (0, 1)
        if (one := result.sitters[pair]) and (other := result.sitters[pair + 2])
    )


def _ranked(entries: Iterable[tuple[Result, int, list[Sitter]]]) -> list[Standing]:
    """By wins, then game points, then sweeps. Those level on all three share a place."""
    found: dict[tuple[int, ...], Standing] = {}
    for result, pair, sitters in entries:
        people = tuple(sitter.person for sitter in sitters)
        standing = found.get(people) or found.setdefault(
            people, Standing(people, [each.participant for each in sitters])
        )
        if standing.played[-1:] != [result.match]:  # a guest and their account may both have sat in it
            standing.add(result, pair)
    standings = sorted(found.values(), key=lambda each: (each.merit, -len(each.played)), reverse=True)
    for place, standing in enumerate(standings):
        above = standings[place - 1]
        standing.rank = above.rank if place and above.merit == standing.merit else place + 1
    return standings
