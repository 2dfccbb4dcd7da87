"""Who plays with whom, and in which seats. Nothing here touches the database."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice, permutations

from games.rules import SEATS
from games.tables.state import Person

# Bounds the search when many have blocked each other.
_COMPANIONS_TRIED = 30


@dataclass(frozen=True)
class Party:
    """Someone waiting alone, or two partners."""

    people: tuple[Person, ...]
    since: datetime
    strength: float = 0  # how far their ratings together are above those of newcomers
    avoids: frozenset[int] = frozenset()  # blocked by them, or blocking them
    pair_id: int | None = None
    wants_bots: bool = False
    will_watch: bool = False

    @property
    def ids(self) -> list[int]:
        return [person.id for person in self.people]

    def gets_on_with(self, player_ids: Iterable[int]) -> bool:
        return self.avoids.isdisjoint(player_ids)


def headcount(parties: Iterable[Party]) -> int:
    return sum(len(party.people) for party in parties)


def find_four(waiting: Sequence[Party]) -> list[Party] | None:
    """The parties that have waited longest and fill a table."""
    for place, first in enumerate(waiting):
        group = gather(first, waiting[place + 1 :])
        if headcount(group) == len(SEATS):
            return group
    return None


def gather(first: Party, waiting: Sequence[Party]) -> list[Party]:
    """The fullest table that `first` can have, with the earliest in `waiting` preferred."""
    companions = (party for party in waiting if party is not first and first.gets_on_with(party.ids))
    return _fullest([first], list(islice(companions, _COMPANIONS_TRIED)))


def _fullest(group: list[Party], candidates: list[Party]) -> list[Party]:
    best = group
    for place, party in enumerate(candidates):
        if headcount(best) == len(SEATS):
            break
        if headcount([*group, party]) <= len(SEATS) and all(party.gets_on_with(other.ids) for other in group):
            best = max(best, _fullest([*group, party], candidates[place + 1 :]), key=headcount)
    return best


def arrange(group: Sequence[Party]) -> list[Person | None]:
    """Players by seat, with None for a bot. Friends are partners, and the pairs are as even as possible."""
    places = [*(person for party in group for person in party.people), None, None, None][: len(SEATS)]
    party_of = {person: party for party in group for person in party.people}

    def unevenness(seats: tuple[Person | None, ...]) -> tuple[int, int, float]:
        one, other = ({party_of[person] for person in seats[pair::2] if person} for pair in (0, 1))
        strengths = [sum(party.strength for party in side) for side in (one, other)]
        return len(one & other), abs(headcount(one) - headcount(other)), abs(strengths[0] - strengths[1])

    return list(min(permutations(places), key=unevenness))


def seats_for(party: Party, free: Collection[int]) -> list[int] | None:
    """Which of a table's free seats a party would take: a side of its own if there is one."""
    whole_side = next(([seat, seat + 2] for seat in (0, 1) if seat in free and seat + 2 in free), None)
    seats = (whole_side or sorted(free)[:1])[: len(party.people)]
    return seats if len(seats) == len(party.people) else None
