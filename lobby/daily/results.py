"""A finished attempt, deal by deal, and the text that shares it."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots import Level
from games.coach.par.comparison import signed
from lobby.models import Attempt

from .field import Spread, bots_of, others_of

_SQUARES = {1: "🟩", 0: "⬜", -1: "🟥"}


class DealResult(NamedTuple):
    number: int
    points: int
    par: int
    others: Spread
    bots: list[int]

    @property
    def difference(self) -> int:
        return self.points - self.par


@dataclass(frozen=True)
class Results:
    deals: list[DealResult]
    levels: list[Level]
    beaten: int  # of the whole field. Only the standings give a place, and they number accounts alone.
    others: int

    @property
    def worst_deal(self) -> int:
        return min(self.deals, key=lambda deal: deal.difference).number


def results_of(attempt: Attempt) -> Results:
    *by_deal, in_total = others_of(attempt)
    bots = bots_of(attempt.day)
    deals = [
        DealResult(at + 1, attempt.points[at], attempt.day.par[at], others, [each[at] for each in bots.values()])
        for at, others in enumerate(by_deal)
    ]
    return Results(deals, list(bots), in_total.below(sum(attempt.points)), in_total.size)


def text_to_share(attempt: Attempt, streak: int, link: str) -> str:
    """The squares are sorted, so that they do not tell in which deals par can be beaten."""
    signs = [(points > par) - (points < par) for points, par in zip(attempt.points, attempt.day.par, strict=True)]
    lines = [
        _("Sueca, deals of the day, %(date)s") % {"date": date_format(attempt.day.date, "MONTH_DAY_FORMAT")},
        _("%(result)s against par") % {"result": signed(attempt.result or 0)},
        "".join(_SQUARES[sign] for sign in sorted(signs, reverse=True)),
        ngettext("%(count)s day in a row", "%(count)s days in a row", streak) % {"count": streak} if streak > 1 else "",
        link,
    ]
    return "\n".join(filter(None, lines))
