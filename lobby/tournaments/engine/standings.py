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
        if any(self.absent):
            return None if all(self.absent) else self.absent.index(False)
        return self.through if self.scores[0] == self.scores[1] else int(self.scores[1] > self.scores[0])


class Step(NamedTuple):
    tiebreak: TieBreak
    figure: int


@dataclass(slots=True)
class Line:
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
    steps: list[Step] = field(default_factory=list)  # the tie-breaks that told it from others on the same points
    shared: bool = False  # its place


def rank(
    entries: Iterable[int],
    results: Iterable[Result],
    ranking: Ranking,
    *,
    adjustments: Mapping[int, int] | None = None,
    play_offs: Sequence[Result] = (),
    rulings: Sequence[Sequence[int]] = (),
) -> list[Line]:
    """In order of place. Those who share one stay in the order of `entries`."""
    lines = {entry: Line(entry) for entry in entries}
    earned: dict[int, dict[int, int]] = {entry: defaultdict(int) for entry in lines}  # by opponent
    for result in results:
        winner = result.winning_side
        for side in (0, 1):
            entry = result.entries[side]
            earned[entry][result.entries[1 - side]] += _count(lines[entry], result, side, winner, ranking)
    for entry, line in lines.items():
        line.adjustment = adjustments.get(entry, 0) if adjustments else 0
        line.points = sum(earned[entry].values()) + line.adjustment

    sets = _split(list(lines.values()), {entry: line.points for entry, line in lines.items()})
    steps: list[tuple[TieBreak, list[Result]]] = [(tiebreak, []) for tiebreak in ranking.tiebreaks]
    steps += ((TieBreak.PLAY_OFF, played) for played in _one_after_another(play_offs))
    for tiebreak, play_off in (*steps, (TieBreak.RULING, [])):
        sets = [part for level in sets for part in _break(level, tiebreak, earned, play_off, rulings)]
    ranked: list[Line] = []
    for level in sets:
        for line in level:
            line.place, line.shared = len(ranked) + 1, len(level) > 1
        ranked += level
    return ranked


def _one_after_another(play_offs: Sequence[Result]) -> list[list[Result]]:
    """Entries that a play-off left level meet again in another, which must not disturb what the first settled."""
    met, found = Counter[frozenset[int]](), defaultdict(list)
    for result in play_offs:
        met[frozenset(result.entries)] += 1
        found[met[frozenset(result.entries)]].append(result)
    return list(found.values())


def _count(line: Line, result: Result, side: int, winner: int | None, ranking: Ranking) -> int:
    """Add a result to the line, and return what it earned."""
    score = result.scores[side]
    line.played += 1
    line.scored += score
    line.conceded += result.scores[1 - side]
    line.best = max(line.best, score)
    line.game_points += result.games[side] if result.games else 0
    if winner == side:
        line.won += 1
        worth = ranking.win
    elif winner is None and not result.absent[side]:
        line.drawn += 1
        worth = ranking.draw
    else:
        line.lost += 1
        worth = ranking.no_show if result.absent[side] else ranking.loss
    return score if ranking.by is By.POINTS else worth


def _break(
    level: list[Line],
    tiebreak: TieBreak,
    earned: Mapping[int, Mapping[int, int]],
    play_off: Sequence[Result],
    rulings: Sequence[Sequence[int]],
) -> list[list[Line]]:
    if len(level) == 1:
        return [level]
    among = {line.entry for line in level}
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
        figures = {line.entry: _own_figure(line, tiebreak) for line in level}
    sign = -1 if tiebreak in (TieBreak.CONCEDED, TieBreak.RULING) else 1
    parts = _split(level, {entry: sign * figure for entry, figure in figures.items()})
    for line in level if len(parts) > 1 else ():
        line.steps.append(Step(tiebreak, figures[line.entry]))
    return parts


def _own_figure(line: Line, tiebreak: TieBreak) -> int:
    return {
        TieBreak.WINS: line.won,
        TieBreak.SCORED: line.scored,
        TieBreak.CONCEDED: line.conceded,
        TieBreak.DIFFERENCE: line.scored - line.conceded,
        TieBreak.BEST: line.best,
        TieBreak.GAME_POINTS: line.game_points,
    }[tiebreak]


def _split(lines: list[Line], figures: Mapping[int, int]) -> list[list[Line]]:
    """Into sets with the same figure, the highest first."""
    ordered = sorted(lines, key=lambda line: -figures[line.entry])
    return [list(same) for _figure, same in groupby(ordered, key=lambda line: figures[line.entry])]
