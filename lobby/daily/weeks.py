"""What days add up to: a week's result, and a streak."""

from collections.abc import Iterable
from datetime import date

from games.common.days import today
from games.models import Player
from lobby.models import Week

from . import days

# Most people are under par. A plain total would rank them by how little they played, and reward dropping a bad day.
FOR_A_DAY = 100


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
    """How many days in a row the player has played. Today does not break the streak until it is over."""
    counted = player.attempts.filter(practice=False, result__isnull=False)
    played, day, streak = set(counted.values_list("day", flat=True)), today(), 0
    if day not in played:
        day -= days.A_DAY
    while day in played:
        day, streak = day - days.A_DAY, streak + 1
    return streak
