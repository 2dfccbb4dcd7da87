"""Finding puzzles in seeded deals. Each deal stands alone, so a run can be cut up, stopped and taken up again."""

import random
import time
import zlib
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from games.bots import Reason, beginner, club
from games.bots.bits import Floats
from games.bots.hints import why_not
from games.bots.reading import Reading
from games.bots.stakes import game_points
from games.rules import CLASSIC, PACK, SEATS, Deal, Score, SeatView, card_points, next_seat

from .puzzle import Puzzle, Solution
from .solving import holds, looks_promising, solve

T = TypeVar("T")

# One version plays the deals for good, so that a seed leads to the same positions, and ids, under any later weights.
PLAYED_BY = 1
# The share of positions that is looked at, by the cards in hand: early ones cost the most and are seldom clear.
SHARES = {7: 0.12, 6: 0.35, 5: 0.8, 4: 1.0, 3: 1.0, 2: 0.3}
# And of those, where the natural card is also `club`'s: any, or one of a theme that would otherwise be rare.
EASY_SHARE, EASY_BUT_RARE_SHARE = 0.03, 0.3


def puzzle_in(seed: int, number: int) -> Puzzle | None:
    """At most one in a deal, since playing it out shows all its cards."""
    for position in _candidates(random.Random(f"puzzles {seed} {number}")):
        view, draws = position.view(0), np.random.default_rng([seed, number, len(position.played)])
        solution = solve(view, _worth(), draws) if looks_promising(view, _worth(), draws) else None
        if solution and solution.theme and _stands(solution, view, draws):
            return Puzzle.at(position, solution, (seed, number))
    return None


def confirmed(seed: int, puzzle: Puzzle) -> Puzzle | None:
    """The puzzle unchanged, if its answer holds with today's weights."""
    draws = np.random.default_rng([seed, zlib.crc32(puzzle.id.encode())])
    return puzzle if _stands(puzzle.solution, puzzle.position.view(0), draws) else None


def timed(work: Callable[[T], Puzzle | None], task: T) -> tuple[Puzzle | None, float]:
    """With its seconds of CPU, which only the process that does the work can count."""
    started = time.process_time()
    return work(task), time.process_time() - started


def _stands(solution: Solution, view: SeatView, draws: np.random.Generator) -> bool:
    """A puzzle that the coach cannot explain teaches nothing."""
    reason = why_not(view, solution.tempting, solution.accepted[0], CLASSIC)[0]
    return reason.kind is not Reason.JUDGEMENT and holds(solution, view, _worth(), draws)


def _worth() -> Floats:
    return game_points(CLASSIC, Score(), 0)


def _candidates(lot: random.Random) -> list[Deal]:
    """Those where the natural card is not `club`'s come first."""
    deal, found = Deal.from_pack(lot.sample(PACK, len(PACK)), lot.randrange(4)), []
    for _ in range(36):
        view = deal.view(deal.trick.turn)
        card = view.legal[0] if len(view.legal) == 1 else club.choose(view, PLAYED_BY)
        if len(view.legal) > 1 and lot.random() < SHARES.get(len(view.hand), 0):
            is_natural, is_rare = card == beginner.choose(view), _is_rare(view)
            if not is_natural or lot.random() < (EASY_BUT_RARE_SHARE if is_rare else EASY_SHARE):
                found.append(((is_natural, not is_rare, -len(view.hand)), deal))
        deal = deal.play(view.seat, card)
    return [_from_seat_0(position) for _, position in sorted(found, key=lambda each: each[0])]


def _is_rare(view: SeatView) -> bool:
    reading = Reading(view)
    may_load = reading.partner_is_winning and any(card_points(card) >= 10 for card in view.legal)
    return may_load or (len(view.tricks) >= 5 and 0 in view.points) or any(map(reading.is_exposed_seven, view.legal))


def _from_seat_0(deal: Deal) -> Deal:
    turn = deal.trick.turn
    hands = [deal.hands[next_seat(turn, seat)] for seat in SEATS]
    return Deal.from_hands(hands, next_seat(deal.dealer, -turn), deal.turned).play_all(deal.played)
