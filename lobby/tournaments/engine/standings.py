"""Ranking entries by their results. The desk and `sueca standings` both end here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct


class By(StrEnum):
    POINTS = "points"
    WINS = "wins"


class TieBreak(StrEnum):
    HEAD_TO_HEAD = "head_to_head"
    WINS = "wins"
    SCORED = "scored"
    CONCEDED = "conceded"
    DIFFERENCE = "difference"
    BEST = "best"
    GAME_POINTS = "game_points"
    # These two always come last.
    PLAY_OFF = "play_off"
    RULING = "ruling"


SHEET_TIEBREAKS = tuple(TieBreak)[:6]
DESK_TIEBREAKS = (*SHEET_TIEBREAKS, TieBreak.GAME_POINTS)


class Ranking(Struct, frozen=True):
    by: By = By.POINTS
    win: int = 3
    draw: int = 1
    loss: int = 0
    no_show: int = 0
    tiebreaks: tuple[TieBreak, ...] = (TieBreak.HEAD_TO_HEAD, TieBreak.WINS, TieBreak.BEST)


class Result(Struct, frozen=True, omit_defaults=True):
    """Each figure is (first entry, second entry)."""

    entries: tuple[int, int]
    scores: tuple[int, int]
    games: tuple[int, int] | None = None  # the game points of a series
    absent: tuple[bool, bool] = (False, False)
    through: int | None = None  # the side that goes on from a level knockout encounter

    @property
    def winning_side(self) -> int | None:
        if True in self.absent:
            return None if all(self.absent) else self.absent.index(False)
        return self.through if self.scores[0] == self.scores[1] else int(self.scores[1] > self.scores[0])

    def seen_from(self, first: int) -> "Result":
        """The same result, with that entry's figures first."""
        if self.entries[0] == first:
            return self
        through = None if self.through is None else 1 - self.through
        games = self.games and self.games[::-1]
        return Result(self.entries[::-1], self.scores[::-1], games, self.absent[::-1], through)


class Step(NamedTuple):
    tiebreak: TieBreak
    figure: int


@dataclass(slots=True)
class Standing:
    entry: int
    place: int = 0
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    scored: int = 0
    conceded: int = 0
    best: int = 0
    game_points: int = 0
    adjustment: int = 0
    points: int = 0  # the ranking figure
    steps: list[Step] = field(default_factory=list)  # the tie-breaks that placed it
    shared: bool = False  # another entry has the same place


def rank(
    entries: Iterable[int],
    results: Iterable[Result],
    ranking: Ranking,
    *,
    adjustments: Mapping[int, int] | None = None,
    play_offs: Sequence[Result] = (),
    rulings: Sequence[Sequence[int]] = (),
) -> list[Standing]:
    """The entries' standings, by place. Tied entries stay in the order of `entries`."""
    standings = {entry: Standing(entry) for entry in entries}
    earned: dict[int, dict[int, int]] = {entry: defaultdict(int) for entry in standings}  # by opponent
    for result in results:
        winner, (first, second) = result.winning_side, result.entries
        earned[first][second] += _count(standings[first], result, 0, winner, ranking)
        earned[second][first] += _count(standings[second], result, 1, winner, ranking)
    for entry, standing in standings.items():
        standing.adjustment = adjustments.get(entry, 0) if adjustments else 0
        standing.points = sum(earned[entry].values()) + standing.adjustment

    sets = _split(list(standings.values()), {entry: standing.points for entry, standing in standings.items()})
    steps: list[tuple[TieBreak, list[Result]]] = [(tiebreak, []) for tiebreak in ranking.tiebreaks]
    steps += ((TieBreak.PLAY_OFF, played) for played in _one_after_another(play_offs))
    for tiebreak, play_off in (*steps, (TieBreak.RULING, [])):
        sets = [part for level in sets for part in _break(level, tiebreak, earned, play_off, rulings)]
    ranked: list[Standing] = []
    for level in sets:
        for standing in level:
            standing.place, standing.shared = len(ranked) + 1, len(level) > 1
        ranked += level
    return ranked


def _one_after_another(play_offs: Sequence[Result]) -> list[list[Result]]:
    """Split repeated play-offs, so that a later one does not change what an earlier one settled."""
    met, found = Counter[frozenset[int]](), defaultdict(list)
    for result in play_offs:
        met[frozenset(result.entries)] += 1
        found[met[frozenset(result.entries)]].append(result)
    return list(found.values())


def _count(standing: Standing, result: Result, side: int, winner: int | None, ranking: Ranking) -> int:
    """Add a result to the standing, and return what it earned."""
    score = result.scores[side]
    standing.played += 1
    standing.scored += score
    standing.conceded += result.scores[1 - side]
    if score > standing.best:  # much quicker than `max`, and a large league has 8,128 results
        standing.best = score
    if result.games:
        standing.game_points += result.games[side]
    if winner == side:
        standing.won += 1
        worth = ranking.win
    elif winner is None and not result.absent[side]:
        standing.drawn += 1
        worth = ranking.draw
    else:
        standing.lost += 1
        worth = ranking.no_show if result.absent[side] else ranking.loss
    return score if ranking.by is By.POINTS else worth


def _break(
    level: list[Standing],
    tiebreak: TieBreak,
    earned: Mapping[int, Mapping[int, int]],
    play_off: Sequence[Result],
    rulings: Sequence[Sequence[int]],
) -> list[list[Standing]]:
    if len(level) == 1:
        return [level]
    among = {standing.entry for standing in level}
    if tiebreak is TieBreak.HEAD_TO_HEAD:
        figures = {entry: sum(earned[entry].get(other, 0) for other in among) for entry in among}
    elif tiebreak is TieBreak.PLAY_OFF:
        figures = dict.fromkeys(among, 0)
        for result in play_off:
            if among.issuperset(result.entries) and (side := result.winning_side) is not None:
                figures[result.entries[side]] += 1
    elif tiebreak is TieBreak.RULING:
        order = next((ruling for ruling in reversed(rulings) if among.issubset(ruling)), None)
        figures = {entry: order.index(entry) + 1 if order else 0 for entry in among}
    else:
        figures = {standing.entry: _own_figure(standing, tiebreak) for standing in level}
    sign = -1 if tiebreak in (TieBreak.CONCEDED, TieBreak.RULING) else 1
    parts = _split(level, {entry: sign * figure for entry, figure in figures.items()})
    for standing in level if len(parts) > 1 else ():
        standing.steps.append(Step(tiebreak, figures[standing.entry]))
    return parts


def _own_figure(standing: Standing, tiebreak: TieBreak) -> int:
    return {
        TieBreak.WINS: standing.won,
        TieBreak.SCORED: standing.scored,
        TieBreak.CONCEDED: standing.conceded,
        TieBreak.DIFFERENCE: standing.scored - standing.conceded,
        TieBreak.BEST: standing.best,
        TieBreak.GAME_POINTS: standing.game_points,
    }[tiebreak]


def _split(standings: list[Standing], figures: Mapping[int, int]) -> list[list[Standing]]:
    """Split entries into sets with the same figure, the highest first."""
    ordered = sorted(standings, key=lambda standing: -figures[standing.entry])
    return [list(same) for _figure, same in groupby(ordered, key=lambda standing: figures[standing.entry])]
