"""Form: a player's average against par over their latest deals, and how far to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.bots import Level
from games.models import Par, Player

DEALS = 100
FEWEST_DEALS = 20  # with fewer, the margin is wider than the gap from beginner to master
# From `python -m benchmarks.form`: a deal's standard deviation against par, and each level's form.
SPREAD = 10.5
BOT_FORMS = {Level.BEGINNER: -3.4, Level.CLUB: 0.0, Level.MASTER: 0.6}
_STANDARD_ERRORS = 1.96


class Counted(NamedTuple):
    deal: Par
    worth: float  # against par


class Estimate(NamedTuple):
    average: float
    margin: float
    deals: int

    @classmethod
    def of(cls, worths: Sequence[float]) -> "Estimate":
        """The spread is at least `SPREAD`, because a few deals may be close together by chance."""
        spread = max(SPREAD, float(np.std(worths)))
        return cls(fmean(worths), _STANDARD_ERRORS * spread / sqrt(len(worths)), len(worths))

    def compared_with(self, figure: float) -> int:
        """1 if clearly above that figure, -1 if clearly below, and 0 if these deals cannot tell."""
        if self.deals < FEWEST_DEALS or abs(self.average - figure) <= self.margin:
            return 0
        return 1 if self.average > figure else -1


@dataclass(frozen=True)
class Form:
    counted: list[Counted]  # oldest first; up to twice as many as the estimate uses, for the graph

    @property
    def estimate(self) -> Estimate:
        return self.after(len(self.counted))

    def after(self, deals: int) -> Estimate:
        return Estimate.of([each.worth for each in self.counted[:deals][-DEALS:]])


def form_of(player: Player) -> Form | None:
    """None until the player has a deal that counts and that they did not leave."""
    played = _in_order([*_latest(player, Par.Outcome.PLAYED), *_latest(player, Par.Outcome.HINTED)])
    if not played:
        return None
    usual = fmean(each.worth for each in played[-DEALS:])
    # A deal that was left counts as par at best, less the player's usual shortfall, so that leaving never pays.
    left = [Counted(deal, min(worth, 0) + min(usual, 0)) for deal, worth in _latest(player, Par.Outcome.LEFT)]
    return Form(_in_order([*played, *left])[-2 * DEALS :])


def _latest(player: Player, outcome: Par.Outcome) -> list[Counted]:
    rows = player.pars.filter(for_form=True, outcome=outcome, own_points__isnull=False).order_by("-dealt_at", "-id")
    return [
        Counted(row, (row.own_points or 0) - (row.par or 0))
        for row in rows.only("player", "outcome", "dealt_at", "par", "own_points")[: 2 * DEALS]
    ]


def _in_order(deals: Sequence[Counted]) -> list[Counted]:
    return sorted(deals, key=lambda each: (each.deal.dealt_at, each.deal.pk))
