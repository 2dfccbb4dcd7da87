"""Finding puzzles in seeded deals. Each deal stands alone, so a run can be cut up, stopped and taken up again."""

import random
import time
import zlib
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from games.bots import beginner, club
from games.bots.batch import History
from games.bots.bits import Floats
from games.bots.stakes import game_points
from games.rules import CLASSIC, PACK, SEATS, Card, Deal, Score, SeatView, next_seat

from .balance import Room
from .puzzle import Puzzle
from .solving import YARDSTICK, holds, looks_promising, solve, tempting_of
from .themes import themes_of

T = TypeVar("T")

# The share of positions that is looked at, by the cards in hand: early ones cost the most and are seldom clear.
SHARES = {7: 0.4, 6: 0.8, 5: 1.0, 4: 1.0, 3: 1.0, 2: 0.3}
# And of those, where the natural card is also `club`'s. Newcomers need some.
NATURAL_SHARE = 0.03
# And where `club` is in doubt. One in seventy of those is a puzzle, against one in twelve, but they are the hardest.
DOUBTFUL_SHARE, SURE = 0.25, 0.998


def puzzle_in(seed: int, room: Room, number: int) -> Puzzle | None:
    """At most one in a deal, since playing it out shows all its cards."""
    for position in _candidates(random.Random(f"puzzles {seed} {number}"), room):
        view, draws = position.view(0), np.random.default_rng([seed, number, len(position.played)])
        if looks_promising(view, _worth(), draws, room):
            solution = solve(view, _worth(), draws, room.themes)
            if solution and room.fits(solution) and holds(solution, view, _worth(), draws):
                return Puzzle.at(position, solution, (seed, number))
    return None


def confirmed(seed: int, puzzle: Puzzle) -> Puzzle | None:
    """The puzzle unchanged, if the coach can explain it and its answer holds with today's weights."""
    solution, view = puzzle.solution, puzzle.position.view(0)
    draws = np.random.default_rng([seed, zlib.crc32(puzzle.id.encode())])
    has_its_theme = solution.theme in set(themes_of(view, solution.best, solution.tempting))
    return puzzle if has_its_theme and holds(solution, view, _worth(), draws) else None


def timed(work: Callable[[T], Puzzle | None], task: T) -> tuple[Puzzle | None, float]:
    """With its seconds of CPU, which only the process that does the work can count."""
    started = time.process_time()
    return work(task), time.process_time() - started


def _worth() -> Floats:
    return game_points(CLASSIC, Score(), 0)


def _candidates(lot: random.Random, room: Room) -> list[Deal]:
    """Those that may have a theme with room, the scarcest first. Choosing them takes no playout."""
    deal, found = Deal.from_pack(lot.sample(PACK, len(PACK)), lot.randrange(4)), []
    for _ in range(36):
        view = deal.view(deal.trick.turn)
        card, chance = _clubs_choice(view)
        if len(view.legal) > 1 and len(view.hand) in SHARES:
            is_natural = card == beginner.choose(view)
            share = SHARES[len(view.hand)] * (NATURAL_SHARE if is_natural else 1)
            if lot.random() < share * (1 if chance >= SURE else DOUBTFUL_SHARE):
                rival = tempting_of(view, [other for other in view.legal if other != card])
                ranks = [room.themes.index(theme) for theme in themes_of(view, card, rival) if theme in room.themes]
                found += [((is_natural, min(ranks), -len(view.hand)), deal)] if ranks else []
        deal = deal.play(view.seat, card)
    return [_from_seat_0(position) for _, position in sorted(found, key=lambda each: each[0])]


def _clubs_choice(view: SeatView) -> tuple[Card, float]:
    if len(view.legal) == 1:
        return view.legal[0], 1.0
    return next(iter(club.preferences(view, History.of(view), YARDSTICK).items()))


def _from_seat_0(deal: Deal) -> Deal:
    turn = deal.trick.turn
    hands = [deal.hands[next_seat(turn, seat)] for seat in SEATS]
    return Deal.from_hands(hands, next_seat(deal.dealer, -turn), deal.turned).play_all(deal.played)
