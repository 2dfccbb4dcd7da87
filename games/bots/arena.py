"""Duplicate deals: each deal is played twice with the pairs swapped, so that the luck of the cards cancels."""

import math
import random
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from games.rules import CLASSIC, PACK, Card, Deal, SeatView, pair_of, score_deal

from .levels import Level, choose
from .position import write_position

Bot: TypeAlias = Callable[[SeatView, int], Card]  # from a view and a seed


class BotError(Exception):
    """A bot crashed, hung or played an illegal card."""


def bot_of(level: Level) -> Bot:
    """A built-in bot with no time limit, so that a busy machine cannot change a result."""
    return lambda view, seed: choose(level, view, seed=seed, patience=math.inf)


@dataclass
class Side:
    """A pair in the arena. With a `partner`, `bot` takes only one of its seats."""

    name: str
    bot: Bot
    partner: Bot | None = None
    clock: Callable[[], float] = time.perf_counter
    seconds: list[float] = field(default_factory=list)  # for each choice of `bot` that was not forced

    def play(self, view: SeatView, seed: int) -> Card:
        if self.partner and view.seat >= 2:
            return self.partner(view, seed)
        started = self.clock()
        try:
            card = self.bot(view, seed)
            if card not in view.legal:
                raise BotError(f"answered {card!r}, which is not one of {' '.join(view.legal)}")
        except BotError as error:
            raise BotError(f"{self.name} {error}. The position:\n{write_position(view).rstrip()}") from error
        if len(view.legal) > 1:
            self.seconds.append(self.clock() - started)
        return card


class Outcome(NamedTuple):
    """For the first side, as a mean of the two plays of one deal."""

    wins: float  # a 60-60 counts as half
    card_points: float
    game_points: float  # less the other side's, under Classic rules


def play_duplicate(first: Side, second: Side, seed: int, number: int) -> Outcome:
    """Play deal `number` of the series that `seed` fixes."""
    chance = random.Random(f"{seed} {number}")
    dealt = Deal.from_pack(chance.sample(PACK, len(PACK)), dealer=number % 4)
    seeds = [chance.getrandbits(32) for _ in PACK]
    plays = []
    for pair in (0, 1):
        deal = dealt
        for card_seed in seeds:
            seat = deal.trick.turn
            side = first if pair_of(seat) == pair else second
            deal = deal.play(seat, side.play(deal.view(seat), card_seed))
        result = score_deal(deal.points, deal.tricks_won, CLASSIC)
        won = 0.5 if result.winner is None else float(result.winner == pair)
        plays.append((won, result.points[pair], result.scored[pair] - result.scored[1 - pair]))
    return Outcome(*map(statistics.fmean, zip(*plays, strict=True)))


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    """The margin is 95%, by the normal approximation; one value has an infinite one."""
    spread = statistics.stdev(values) if len(values) > 1 else math.inf
    return statistics.fmean(values), 1.96 * spread / math.sqrt(len(values))


def report(first: Side, second: Side, outcomes: Sequence[Outcome]) -> str:
    wins, card_points, game_points = map(mean_and_margin, zip(*outcomes, strict=True))
    lines = [
        f"{first.name} against {second.name}",
        f"duplicate deals     {len(outcomes)} (figures are for the first bot, with 95% margins)",
        f"win rate            {wins[0]:.1%} +/- {wins[1]:.1%}",
        f"card points a deal  {card_points[0]:.2f} +/- {card_points[1]:.2f}",
        f"game points a deal  {game_points[0]:+.3f} +/- {game_points[1]:.3f}",
    ]
    for side in (first, second):
        if side.seconds:
            mean, most = 1000 * statistics.fmean(side.seconds), 1000 * max(side.seconds)
            lines.append(f"time a choice       {mean:.2f} ms, at most {most:.1f} ms: {side.name}")
    return "\n".join(lines)
