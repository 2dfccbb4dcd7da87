"""The field: everyone who has played a day, guests and bots too. It is kept as counts, so its size costs nothing."""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db import transaction

from games import clock
from games.bots import Level, choose
from games.coach.par.playouts import PAR_LEVEL
from games.rules import Deal
from lobby.models import Attempt, Day

from . import days

_ADDED_AT_ONCE = 100
_DAYS_WATCHED = 8


class Spread(NamedTuple):
    """The points that the others took."""

    counts: Counter[int]

    @property
    def size(self) -> int:
        return self.counts.total()

    @property
    def average(self) -> int:
        return round(sum(points * count for points, count in self.counts.items()) / self.size)

    @property
    def best(self) -> int:
        return max(self.counts)

    def below(self, points: int) -> int:
        return sum(count for theirs, count in self.counts.items() if theirs < points)


def bots_of(day: Day) -> dict[Level, list[int]]:
    """The bots that have finished the day, weakest first. `club` is par."""
    played = {PAR_LEVEL: day.par, **day.bots}
    return {level: played[level] for level in Level if len(played.get(level, ())) == len(day.par)}


def others_of(attempt: Attempt) -> list[Spread]:
    """The other players' points: for each deal, and then for the total."""
    day = attempt.day
    counts = _counts_of(day)
    for points in bots_of(day).values():
        _count(counts, points, 1)
    if attempt.counts and not attempt.awaits_field:
        _count(counts, attempt.points, -1)
    return [Spread(+each) for each in counts]


def bring_up_to_date(key: str) -> None:
    """Add new attempts and the bots' deals to a day's field, a short step at a time."""
    when = date.fromisoformat(key)
    if _add_people(when) | _play_bots(when):
        clock.wake(days.FIELD, key)


def wake_days_behind() -> None:
    latest = Day.objects.defer("field").order_by("-date")[:_DAYS_WATCHED]
    behind = {day.date for day in latest if day.bot_deals < len(day.par)}
    for when in behind.union(Attempt.objects.filter(awaits_field=True).values_list("day", flat=True).distinct()):
        clock.wake(days.FIELD, when.isoformat())


def take_out(attempt: Attempt) -> None:
    """Remove from the field an attempt that turned out to be a second try. Call it in a transaction."""
    day = Day.objects.select_for_update(no_key=True).get(date=attempt.day_id)
    if attempt.counts and not Attempt.objects.filter(pk=attempt.pk, awaits_field=True).update(awaits_field=False):
        _store(day, [attempt.points], -1)


def _add_people(when: date) -> bool:
    """Add a batch of finished attempts. Returns whether more may be waiting."""
    with transaction.atomic():
        day = Day.objects.select_for_update(no_key=True).get(date=when)
        waiting = dict(day.attempts.filter(awaits_field=True).values_list("pk", "points")[:_ADDED_AT_ONCE])
        if waiting:
            Attempt.objects.filter(pk__in=waiting).update(awaits_field=False)
            _store(day, list(waiting.values()), 1)
    return len(waiting) == _ADDED_AT_ONCE


def _play_bots(when: date) -> bool:
    """Play the bots' next deal. Returns whether there is another."""
    day = Day.objects.defer("field").get(date=when)
    if day.bot_deals == len(day.par):
        return False
    deal = days.deals_of(day)[day.bot_deals]
    levels = [level for level in Level if level is not PAR_LEVEL]
    bots = {level: [*day.bots.get(level, []), _points_of(level, deal, day)] for level in levels}
    Day.objects.filter(date=when, bot_deals=day.bot_deals).update(bots=bots, bot_deals=day.bot_deals + 1)
    return day.bot_deals + 1 < len(day.par)


def _points_of(level: Level, deal: Deal, day: Day) -> int:
    rules = days.rules_of(day)
    while (seat := deal.turn) is not None:
        sitting = level if seat == days.SEAT else PAR_LEVEL
        card = choose(sitting, deal.view(seat), rules, seed=0, patience=math.inf, club_version=day.club_version)
        deal = deal.play(seat, card)
    return deal.points[days.PAIR]


def _counts_of(day: Day) -> list[Counter[int]]:
    stored = day.field or [{}] * (len(day.par) + 1)
    return [Counter({int(points): count for points, count in each.items()}) for each in stored]


def _count(counts: list[Counter[int]], points: Sequence[int], step: int) -> None:
    for each, figure in zip(counts, (*points, sum(points)), strict=True):
        each[figure] += step


def _store(day: Day, attempts: Sequence[Sequence[int]], step: int) -> None:
    counts = _counts_of(day)
    for points in attempts:
        _count(counts, points, step)
    Day.objects.filter(date=day.date).update(field=[dict(+each) for each in counts])
