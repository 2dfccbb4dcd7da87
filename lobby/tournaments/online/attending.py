"""Seeing each sitting's table through: opening, seating, starting, no-shows, and the end.

Each step follows from the sitting and its table as they are stored, so a restart or a repeated job changes nothing.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games import clock
from games.bots import Level
from games.clock import uptime
from games.common.database_errors import OUTAGES
from games.common.refusals import RefusedError
from games.models import Ending
from games.tables.actions import playing
from games.tables.opening import open_table
from games.tables.sources import FAIR_SHUFFLE, Source
from games.tables.state import Person, Purpose, TableState
from games.tables.store import TableBusyError, change_table, state_of
from lobby.models import Entrant, Sitting, Tournament
from lobby.tournaments import store
from lobby.tournaments.engine.regulation import Contest
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import entries_of
from lobby.tournaments.sittings import ATTEND, Status, as_json, deadline_of, regulation_of

from . import collecting, duplicate, tables

logger = logging.getLogger(__name__)

PLAY_OUT = "tournament bots"
_STEPS_AT_ONCE = 8  # then other tables' cards get their turn
_BETWEEN_MATCHES = timedelta(seconds=15)
_LEAST_PATIENCE = timedelta(minutes=2)  # with a table that everyone has left
PUT_OFF = timedelta(seconds=15)

Step = Callable[[], object]


def wake_due() -> None:
    due = Sitting.objects.filter(due_at__lte=timezone.now()).order_by().values_list("tournament_id", flat=True)
    for tournament_id in due.distinct():
        clock.wake(ATTEND, tournament_id)


def attend(tournament_id: str) -> None:
    due = Sitting.objects.filter(tournament_id=tournament_id, due_at__lte=timezone.now())
    if _attend(_Attendant(tournament_id, wait=False), list(due.select_related("table"))):
        clock.wake(ATTEND, tournament_id)


def attend_now(tournament_id: str, person: int) -> None:
    """For someone who is on their way to the table."""
    live = Sitting.objects.filter(tournament_id=tournament_id, status__in=Sitting.LIVE).select_related("table")
    _attend(_Attendant(tournament_id, wait=True), [sitting for sitting in live if person in sitting.seats])


def play_out(sitting_id: str) -> None:
    """Bots finish a match that nobody is at. They think before any transaction begins."""

    def finish(table: TableState) -> None:
        if table.running and not table.present and not table.paused:
            playing.play_out(table, table.running)

    rows = Sitting.objects.filter(pk=sitting_id, status=Status.PLAYING)
    if (sitting := rows.first()) and sitting.table_id:
        with suppress(RefusedError):  # closed meanwhile
            change_table(sitting.table_id, finish)
        rows.update(due_at=timezone.now())
        clock.wake(ATTEND, sitting.tournament_id)


def _attend(attendant: "_Attendant", sittings: list[Sitting]) -> int:
    """Returns the number of steps taken. A row that is locked is left for the next time."""
    tournament_id, steps = attendant.tournament_id, 0
    for seen in sittings:
        try:
            if steps < _STEPS_AT_ONCE and attendant.next_step(seen):
                with transaction.atomic():
                    sitting = (
                        Sitting.objects.select_for_update(skip_locked=not attendant.wait).filter(pk=seen.pk).first()
                    )
                    if sitting and (step := attendant.next_step(sitting)):
                        step()
                        steps += 1
        except TableBusyError:
            continue
        except OUTAGES:
            raise
        except Exception as error:  # such as a moderator's stop to new matches
            if not isinstance(error, RefusedError):
                logger.exception("%s is put off", seen)
            Sitting.objects.filter(pk=seen.pk).update(due_at=timezone.now() + PUT_OFF)
    # Outside the transactions, since the gate locks a tournament before its sittings.
    if attendant.ended:
        collecting.ask_to_collect(tournament_id)
    elif attendant.news:
        store.announce(tournament_id)
    return steps


class _Attendant:
    def __init__(self, tournament_id: str, *, wait: bool) -> None:
        self.tournament_id, self.wait, self.began = tournament_id, wait, timezone.now()
        self.news = self.ended = False

    @cached_property
    def people(self) -> dict[int | str, Person]:
        taken = Entrant.objects.filter(tournament_id=self.tournament_id, player__isnull=False).select_related("player")
        return {each.person: Person.of(each.player) for each in taken if each.player and not each.player.is_banned}

    @cached_property
    def outage(self) -> datetime | None:
        return uptime.last_outage()

    def next_step(self, sitting: Sitting) -> Step | None:
        if sitting.status == Status.STOPPING:
            return partial(self._cancel, sitting)
        if sitting.status not in Sitting.LIVE:
            return None
        if sitting.table is None:
            return partial(self._open, sitting)
        table = state_of(sitting.table)
        if table.match and not table.running and (result := _result_of(sitting)):
            taken = [deal.points[0] for deal in table.match.results]
            return partial(self._end, sitting, result=as_json(result), taken=taken)
        if table.closed:
            return partial(self._end, sitting)
        people = [self.people.get(who) for who in sitting.seats]
        if tables.misplaced(table, people) or (table.running and table.paused != sitting.paused):
            arrange = partial(tables.arrange, people=people, paused=sitting.paused)
            return partial(change_table, table.id, arrange, wait=self.wait)
        if sitting.paused:
            return partial(_save, sitting, due_at=None) if sitting.due_at else None
        return (self._before_play if sitting.status == Status.WAITING else self._in_play)(sitting, table)

    def _before_play(self, sitting: Sitting, table: TableState) -> Step | None:
        bots = {number for number, who in enumerate(sitting.seats) if isinstance(who, str)}
        here = bots | {at for at, seat in enumerate(table.seats) if seat.person and seat.person.id not in table.absent}
        if len(here) == len(table.seats):
            return partial(self._start, sitting, table)
        if not here.issubset(sitting.came):
            return partial(_save, sitting, came=sorted(here.union(sitting.came)))
        if self.outage and self.outage > sitting.since:  # our failure: the grace starts again from when it ended
            return partial(self._restart_grace, sitting) if self.outage < self.began else None  # or it goes on
        if timezone.now() < deadline_of(sitting):
            return None
        first, second = (not {side, side + 2}.intersection(sitting.came) for side in (0, 1))
        if not (first or second):
            return partial(self._start, sitting, table)
        result = regulation_of(sitting).no_show(entries_of(sitting.key), (first, second))
        return partial(self._end, sitting, result=as_json(result))

    def _in_play(self, sitting: Sitting, table: TableState) -> Step | None:
        now = timezone.now()
        if not table.running:  # between the matches of a series
            reading = (
                table.present and table.match and now - table.match.since < _BETWEEN_MATCHES * settings.PAUSE_SCALE
            )
            return None if reading else partial(self._start, sitting, table)
        if table.present:
            return None
        patience = max(timedelta(minutes=sitting.regulation["grace"]), _LEAST_PATIENCE)
        if table.absent and now - max(*table.absent.values(), sitting.since, self.outage or sitting.since) < patience:
            return None
        return partial(_leave_to_bots, sitting)

    def _open(self, sitting: Sitting) -> None:
        seats = [Level(who) if isinstance(who, str) else self.people.get(who) for who in sitting.seats]
        policy = tables.DUPLICATE if sitting.duplicate else tables.TOURNAMENT
        purpose = Purpose(tables.OPENER, str(sitting.pk))
        table = open_table(policy, seats, regulation_of(sitting).house_rules, deals=None, purpose=purpose)
        _save(sitting, table_id=table.id, status=Status.WAITING, since=timezone.now())
        self.news = True

    def _restart_grace(self, sitting: Sitting) -> None:
        _save(sitting, since=self.outage)
        self.news = True

    def _start(self, sitting: Sitting, table: TableState) -> None:
        regulation = regulation_of(sitting)
        deals: Source = FAIR_SHUFFLE
        if sitting.duplicate:
            tournament = Tournament.objects.only("secret").get(pk=self.tournament_id)
            deals = duplicate.packs_of(tournament, sitting.lot, regulation.deals)
        change_table(table.id, partial(tables.start, rules=regulation.house_rules, deals=deals), wait=self.wait)
        _save(sitting, status=Status.PLAYING)
        self.news = True

    def _end(self, sitting: Sitting, **outcome: Any) -> None:
        _save(sitting, status=Status.PLAYED, due_at=None, **outcome)
        self.ended = True

    def _cancel(self, sitting: Sitting) -> None:
        if sitting.table_id:
            with suppress(RefusedError):  # closed, or set aside
                change_table(sitting.table_id, tables.stop)
        _save(sitting, status=Status.CANCELLED, due_at=None)
        if sitting.duplicate:
            duplicate.open_replays(duplicate.field_of(sitting.tournament, sitting.lot) or [])
        self.ended = True


def _save(sitting: Sitting, **fields: Any) -> None:
    Sitting.objects.filter(pk=sitting.pk).update(**fields)


def _leave_to_bots(sitting: Sitting) -> None:
    _save(sitting, due_at=timezone.now() + PUT_OFF)
    clock.wake(PLAY_OUT, str(sitting.pk))


def _result_of(sitting: Sitting) -> Result | None:
    """None until enough matches have been played."""
    regulation, entries = regulation_of(sitting), entries_of(sitting.key)
    played = list(tables.matches_of([sitting]).filter(ending=Ending.WON))
    totals = sum(match.score_0 for match in played), sum(match.score_1 for match in played)
    if not regulation.series:
        return Result(entries, totals) if played else None
    wins = sum(match.winner == 0 for match in played), sum(match.winner == 1 for match in played)
    counted = max(wins) if regulation.contest is Contest.FIRST_TO else sum(wins)
    return Result(entries, wins, totals) if counted >= regulation.matches else None
