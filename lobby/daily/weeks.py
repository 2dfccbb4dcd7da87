"""What days add up to: a week's result, and a streak."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import cache

from games.clock import uptime
from games.common.days import today
from games.models import Player
from lobby.models import Week

from . import days

# Most people are under par. A plain total would rank them by how little they played, and reward dropping a bad day.
FOR_A_DAY = 100
_ENOUGH_TO_PLAY = timedelta(hours=1)  # of the site running, in a day


def worth_of(results: Iterable[int]) -> int:
    return sum(max(FOR_A_DAY + result, 0) for result in results)


def add_up(player: Player, monday: date) -> None:
    counted = player.attempts.filter(practice=False, result__isnull=False, day__gte=monday)
    results = [each.result or 0 for each in counted.filter(day__lte=monday + 6 * days.A_DAY)]
    if results:
        figures = {"result": worth_of(results), "days": len(results), "listed": player.is_account}
        Week.objects.update_or_create(player=player, monday=monday, defaults=figures)
    else:
        player.weeks.filter(monday=monday).delete()


def streak_of(player: Player) -> int:
    """How many days in a row the player has played. Neither today nor a day on which the site was off breaks it."""
    counted = player.attempts.filter(practice=False, result__isnull=False)
    played, day, streak = set(counted.values_list("day", flat=True)), today(), 0
    runs = cache(uptime.runs)
    for _ in range((day - min(played, default=day)).days + 1):
        if day in played:
            streak += 1
        elif day != today() and not _was_off(day, runs()):
            break
        day -= days.A_DAY
    return streak


def _was_off(day: date, runs: list[tuple[datetime, datetime]]) -> bool:
    start, end = days.start_of(day), days.start_of(day + days.A_DAY)
    ran = sum(
        (min(until, end) - max(since, start) for since, until in runs if since < end and until > start), timedelta()
    )
    return bool(runs) and runs[0][0] < start and ran < _ENOUGH_TO_PLAY
