"""Who plays the next match, and with whom. It works on plain values, for one table or two."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from games.tables.state import Rotation

Seats = list[int | None]  # four players' ids, with None for a free seat
Pair = tuple[int | None, int | None]

_PAIR_BY_PAIR = (0, 2, 1, 3)  # so that two who come in together are partners


@dataclass(frozen=True, kw_only=True)
class Evening:
    rotation: Rotation
    tables: Sequence[Seats]  # only those that are between matches, the main one first
    line: Sequence[int]
    unready: Collection[int]  # sitting out, or disconnected
    played: Sequence[int]  # in the match just ended at one of those tables, the longest seated first
    winners: Collection[int]
    partnered: Sequence[tuple[int, int]]  # the lower id first, and the latest last


def rotate(evening: Evening, lot: Random) -> tuple[list[Seats], list[int]]:
    """The new seats of each table, and the new line."""
    came_from = {player: at for at, seats in enumerate(evening.tables) for player in seats if player is not None}
    rising = [player for player in came_from if player in evening.unready]
    rising += _whose_turn_is_over(evening, free=4 * len(evening.tables) - len(came_from) + len(rising))
    tables = [[None if player in rising else player for player in seats] for seats in evening.tables]
    # Of those who rise together, the one who has sat least is the first to sit again.
    line = [*evening.line, *(rising[::-1] if evening.rotation is Rotation.WINNERS else rising)]
    chairs = [(seats, seat) for seats in tables for seat in _PAIR_BY_PAIR if seats[seat] is None]
    coming = [player for player in line if player not in evening.unready][: len(chairs)]
    for (seats, seat), player in zip(chairs, _crossing_over(coming, came_from), strict=False):
        seats[seat] = player
    if evening.rotation is Rotation.DRAW:
        tables = _draw(tables, evening.partnered, lot)
    return tables, [player for player in line if player not in coming]


def _whose_turn_is_over(evening: Evening, free: int) -> list[int]:
    waiting = max(sum(player not in evening.unready for player in evening.line) - free, 0)
    played = [player for player in evening.played if player not in evening.unready]
    if evening.rotation is not Rotation.WINNERS or not evening.winners:
        return played[:waiting]
    losers = [player for player in played if player not in evening.winners]
    both_have_ended = len(played) > 4  # then the losers change tables, even if nobody waits
    return losers if both_have_ended else losers[:waiting]


def _crossing_over(coming: list[int], came_from: Mapping[int, int]) -> list[int]:
    """Order people so that they change tables: the main one is filled first, so those who left it go last."""
    return sorted(coming, key=lambda player: -came_from.get(player, 0.5))


def _draw(tables: list[Seats], partnered: Sequence[tuple[int, int]], lot: Random) -> list[Seats]:
    """Draw partners, repeating as few partnerships as possible, and then only the oldest."""
    players: Seats = [*sorted(player for seats in tables for player in seats if player is not None)]
    players += [None] * (4 * len(tables) - len(players))
    lot.shuffle(players)
    staleness: dict[frozenset[int | None], int] = {
        frozenset(pair): 1000 + order for order, pair in enumerate(partnered)
    }
    pairs = min(_pairings(players), key=lambda pairs: sum(staleness.get(frozenset(pair), 0) for pair in pairs))
    lot.shuffle(pairs)
    return [[one[0], other[0], one[1], other[1]] for one, other in zip(pairs[::2], pairs[1::2], strict=True)]


def _pairings(players: Seats) -> Iterator[list[Pair]]:
    if not players:
        yield []
    for at in range(1, len(players)):
        for rest in _pairings(players[1:at] + players[at + 1 :]):
            yield [(players[0], players[at]), *rest]
