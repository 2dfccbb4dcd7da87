"""The three standings: the day's, the week's, and the day's among the people of one's own tables."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.bots import Level
from games.models import Membership, Player
from games.tables.policy import Company, kinds_where
from lobby.matchmaking.avoiding import avoided_by
from lobby.models import Attempt, Day, Week

from . import days, weeks
from .field import bots_of

SHOWN = 20
FRIENDS_SHOWN = 50
PLACES = 10_000  # counting further would cost more than the rest of the page
# Building whole models would take longer than finding them.
_OF_A_PLAYER = ("result", "player__name", "player__user")
_OF_AN_ATTEMPT = (*_OF_A_PLAYER, "match__replay_id", "match__hidden")


@dataclass(frozen=True)
class Row:
    result: int
    player: Player | None = None
    level: Level | None = None
    place: int | None = None  # among the people listed
    days: int = 1
    replay_id: str = ""


def of_the_day(day: Day, reader: Player | None) -> list[Row]:
    listed = _attempts_at(day).filter(listed=True)
    top = _in_good_standing(listed).order_by("-result", "ended_at")[:SHOWN]
    own = _counted(day).filter(player=reader).first() if reader else None
    return _ranked(map(_row_of, top), _bots_on([day]), _placed_among(listed, _row_of(own)) if own else None)


def of_the_week(monday: date, reader: Player | None) -> list[Row]:
    def row_of(week: Week) -> Row:
        return Row(week.result, week.player, days=week.days)

    listed = Week.objects.filter(monday=monday, listed=True).select_related("player").only(*_OF_A_PLAYER, "days")
    top = _in_good_standing(listed).order_by("-result", "id")[:SHOWN]
    own = reader.weeks.filter(monday=monday).first() if reader else None
    week = Day.objects.filter(date__range=(monday, monday + 6 * days.A_DAY)).defer("field")
    return _ranked(map(row_of, top), _bots_on(week, weekly=True), _placed_among(listed, row_of(own)) if own else None)


def among_friends(day: Day, reader: Player | None) -> list[Row]:
    """The day's standings among people from the reader's tables. Guests are included."""
    if reader is None:
        return _ranked([], _bots_on([day]))
    kinds = kinds_where(lambda policy: policy.company is Company.FRIENDS)
    tables = reader.memberships.filter(table__kind__in=kinds, table__closed=False).values("table")
    friends = set(Membership.objects.filter(table__in=tables).values_list("player", flat=True))
    people = friends - set(avoided_by(reader)["blocked"]) | {reader.pk}
    found = _counted(day).filter(player__in=people).exclude(player__banned_until__gt=timezone.now())
    return _ranked(map(_row_of, found.order_by("-result", "ended_at")[:FRIENDS_SHOWN]), _bots_on([day]))


def _attempts_at(day: Day) -> QuerySet[Attempt]:
    return Attempt.objects.filter(day=day).select_related("player", "match").only(*_OF_AN_ATTEMPT)


def _counted(day: Day) -> QuerySet[Attempt]:
    return _attempts_at(day).filter(practice=False, result__isnull=False)


def _in_good_standing(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.exclude(player__banned_until__gt=timezone.now()).exclude(player__user__is_active=False)


def _row_of(attempt: Attempt) -> Row:
    return Row(attempt.result or 0, attempt.player, replay_id="" if attempt.match.hidden else attempt.match.replay_id)


def _placed_among(listed: QuerySet[Any], own: Row) -> Row:
    """A guest has a row that only they see, and no place."""
    if not (own.player and own.player.is_account):
        return own
    ahead = listed.filter(result__gt=own.result).values("result")[:PLACES].count()
    return replace(own, place=ahead + 1 if ahead < PLACES else None)


def _bots_on(played: Iterable[Day], *, weekly: bool = False) -> list[Row]:
    results: dict[Level, list[int]] = {}
    for day in played:
        for level, points in bots_of(day).items():
            results.setdefault(level, []).append(sum(points) - sum(day.par))
    add = weeks.worth_of if weekly else sum
    return [Row(add(each), level=level, days=len(each)) for level, each in reversed(results.items())]


def _ranked(people: Iterable[Row], bots: list[Row], own: Row | None = None) -> list[Row]:
    """Number the rows, which are sorted best first. Equal results share a place."""
    places: dict[int, int] = {}
    rows = [replace(row, place=places.setdefault(row.result, at)) for at, row in enumerate(people, 1)]
    if own and all(row.player != own.player for row in rows):
        rows.append(own)
    return sorted([*rows, *bots], key=lambda row: -row.result)
