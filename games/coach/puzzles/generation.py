"""Find puzzles in seeded deals. Deals are independent, so a run can be split up, stopped and resumed."""

import random
import time
import zlib
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from games.bots import beginner, club
from games.bots.network.batch import History
from games.bots.network.bits import Floats
from games.bots.search.stakes import game_points
from games.rules import CLASSIC, PACK, SEATS, Card, Deal, Score, SeatView, next_seat

from .puzzle import Puzzle
from .quota import Quota
from .solving import REFERENCE_CLUB, holds, looks_promising, solve, tempting_of
from .themes import themes_of

T = TypeVar("T")

# The share of positions that is looked at, by the cards in hand: early ones cost the most and are seldom clear.
SHARES = {7: 0.4, 6: 0.8, 5: 1.0, 4: 1.0, 3: 1.0, 2: 0.3}
# A further share for positions where `beginner` and `club` agree. These give the easy puzzles.
NATURAL_SHARE = 0.03
# A further share for positions where `club` is unsure. Few give a puzzle (1 in 70, against 1 in 12), but a hard one.
DOUBTFUL_SHARE, SURE = 0.25, 0.998


def puzzle_in(seed: int, quota: Quota, number: int) -> Puzzle | None:
    """The puzzle in one deal, if any. Never more than one, since playing it out shows all its cards."""
    for position in _candidates(random.Random(f"puzzles {seed} {number}"), quota):
        view, draws = position.view(0), np.random.default_rng([seed, number, len(position.played)])
        if looks_promising(view, _payoffs(), draws, quota):
            solution = solve(view, _payoffs(), draws, quota.themes)
            if solution and quota.fits(solution) and holds(solution, view, _payoffs(), draws):
                return Puzzle.at(position, solution, (seed, number))
    return None


def confirmed(seed: int, puzzle: Puzzle) -> Puzzle | None:
    """The puzzle unchanged, if the coach can explain it and its answer holds with today's weights."""
    solution, view = puzzle.solution, puzzle.position.view(0)
    draws = np.random.default_rng([seed, zlib.crc32(puzzle.id.encode())])
    has_its_theme = solution.theme in set(themes_of(view, solution.best, solution.tempting))
    return puzzle if has_its_theme and holds(solution, view, _payoffs(), draws) else None


def timed(work: Callable[[T], Puzzle | None], task: T) -> tuple[Puzzle | None, float]:
    """The work's result and its seconds of CPU, counted in the process that does it."""
    started = time.process_time()
    return work(task), time.process_time() - started


def _payoffs() -> Floats:
    return game_points(CLASSIC, Score(), 0)


def _candidates(rng: random.Random, quota: Quota) -> list[Deal]:
    """A deal's positions that may have a wanted theme, the scarcest theme first. This needs no playouts."""
    deal, found = Deal.from_pack(rng.sample(PACK, len(PACK)), rng.randrange(4)), []
    for _ in range(36):
        view = deal.view(deal.trick.turn)
        card, chance = _clubs_choice(view)
        if len(view.legal) > 1 and len(view.hand) in SHARES:
            is_natural = card == beginner.choose(view)
            share = SHARES[len(view.hand)] * (NATURAL_SHARE if is_natural else 1)
            if rng.random() < share * (1 if chance >= SURE else DOUBTFUL_SHARE):
                rival = tempting_of(view, [other for other in view.legal if other != card])
                ranks = [quota.themes.index(theme) for theme in themes_of(view, card, rival) if theme in quota.themes]
                found += [((is_natural, min(ranks), -len(view.hand)), deal)] if ranks else []
        deal = deal.play(view.seat, card)
    return [_from_seat_0(position) for _, position in sorted(found, key=lambda each: each[0])]


def _clubs_choice(view: SeatView) -> tuple[Card, float]:
    if len(view.legal) == 1:
        return view.legal[0], 1.0
    return next(iter(club.preferences(view, History.of(view), REFERENCE_CLUB).items()))


def _from_seat_0(deal: Deal) -> Deal:
    turn = deal.trick.turn
    hands = [deal.hands[next_seat(turn, seat)] for seat in SEATS]
    return Deal.from_hands(hands, next_seat(deal.dealer, -turn), deal.turned).play_all(deal.played)
