"""Running each online encounter's table: opening, seating, starting, no-shows and the end.

Each step follows from the stored encounter and table, so a restart or a repeated job changes nothing.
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
from lobby.models import Entrant, OnlineEncounter, Tournament
from lobby.tournaments import alerts, store
from lobby.tournaments.engine.regulation import Contest
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.online_encounters import SUPERVISE, Status, as_json, deadline_of, regulation_of

from . import collecting, duplicate, tables

logger = logging.getLogger(__name__)

PLAY_OUT = "tournament bots"
_STEPS_AT_ONCE = 8  # then other tables' cards get their turn
_BETWEEN_MATCHES = timedelta(seconds=15)
_LEAST_PATIENCE = timedelta(minutes=2)  # before bots finish a match that everyone has left
PUT_OFF = timedelta(seconds=15)

Step = Callable[[], object]


def wake_due() -> None:
    due = OnlineEncounter.objects.filter(due_at__lte=timezone.now()).order_by().values_list("tournament_id", flat=True)
    for tournament_id in due.distinct():
        clock.wake(SUPERVISE, tournament_id)


def supervise(tournament_id: str) -> None:
    due = OnlineEncounter.objects.filter(tournament_id=tournament_id, due_at__lte=timezone.now())
    if _supervise(_Supervisor(tournament_id, wait=False), list(due.select_related("table"))):
        clock.wake(SUPERVISE, tournament_id)


def supervise_now(tournament_id: str, person: int) -> None:
    """Bring one entrant's table up to date at once, because they are on their way to it."""
    live = OnlineEncounter.objects.filter(tournament_id=tournament_id, status__in=OnlineEncounter.LIVE).select_related(
        "table"
    )
    _supervise(_Supervisor(tournament_id, wait=True), [online for online in live if person in online.seats])


def play_out(online_id: str) -> None:
    """Bots finish a match that nobody is at. They think before any transaction begins."""

    def finish(table: TableState) -> None:
        if table.running and not table.present and not table.paused:
            playing.play_out(table, table.running)

    rows = OnlineEncounter.objects.filter(pk=online_id, status=Status.PLAYING)
    if (online := rows.first()) and online.table_id:
        with suppress(RefusedError):  # closed meanwhile
            change_table(online.table_id, finish)
        rows.update(due_at=timezone.now())
        clock.wake(SUPERVISE, online.tournament_id)


def _supervise(supervisor: "_Supervisor", online_encounters: list[OnlineEncounter]) -> int:
    """Returns the number of steps taken. A locked row is left for the next run."""
    tournament_id, steps = supervisor.tournament_id, 0
    for seen in online_encounters:
        try:
            if steps < _STEPS_AT_ONCE and supervisor.next_step(seen):
                with transaction.atomic():
                    online = (
                        OnlineEncounter.objects.select_for_update(skip_locked=not supervisor.wait)
                        .filter(pk=seen.pk)
                        .first()
                    )
                    if online and (step := supervisor.next_step(online)):
                        step()
                        steps += 1
        except TableBusyError:
            continue
        except OUTAGES:
            raise
        except Exception as error:  # such as a moderator's stop to new matches
            if not isinstance(error, RefusedError):
                logger.exception("%s is put off", seen)
            OnlineEncounter.objects.filter(pk=seen.pk).update(due_at=timezone.now() + PUT_OFF)
    # Outside the transactions, since the gate locks a tournament before its online_encounters.
    if supervisor.ended:
        collecting.ask_to_collect(tournament_id)
    elif supervisor.news:
        store.announce(tournament_id)
    return steps


class _Supervisor:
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

    def next_step(self, online: OnlineEncounter) -> Step | None:
        if online.status == Status.STOPPING:
            return partial(self._cancel, online)
        if online.status not in OnlineEncounter.LIVE:
            return None
        if online.table is None:
            return partial(self._open, online)
        table = state_of(online.table)
        if table.match and not table.running and (result := _result_of(online)):
            taken = [deal.points[0] for deal in table.match.results]
            return partial(self._end, online, result=as_json(result), taken=taken)
        if table.closed:
            return partial(self._end, online)
        people = [self.people.get(who) for who in online.seats]
        if tables.misplaced(table, people) or (table.running and table.paused != online.paused):
            arrange = partial(tables.arrange, people=people, paused=online.paused)
            return partial(change_table, table.id, arrange, wait=self.wait)
        if online.paused:
            return partial(_save, online, due_at=None) if online.due_at else None
        return (self._before_play if online.status == Status.WAITING else self._in_play)(online, table)

    def _before_play(self, online: OnlineEncounter, table: TableState) -> Step | None:
        bots = {number for number, who in enumerate(online.seats) if isinstance(who, str)}
        here = bots | {at for at, seat in enumerate(table.seats) if seat.person and seat.person.id not in table.absent}
        if len(here) == len(table.seats):
            return partial(self._start, online, table)
        if not here.issubset(online.came):
            return partial(_save, online, came=sorted(here.union(online.came)))
        if self.outage and self.outage > online.since:  # the site was down, so the grace starts again
            return partial(self._restart_grace, online) if self.outage < self.began else None  # the outage is not over
        if timezone.now() < deadline_of(online):
            return None
        first, second = (not {side, side + 2}.intersection(online.came) for side in (0, 1))
        if not (first or second):
            return partial(self._start, online, table)
        result = regulation_of(online).no_show(online.meeting, (first, second))
        return partial(self._end, online, result=as_json(result))

    def _in_play(self, online: OnlineEncounter, table: TableState) -> Step | None:
        now = timezone.now()
        if not table.running:  # between the matches of a series
            reading = (
                table.present and table.match and now - table.match.since < _BETWEEN_MATCHES * settings.PAUSE_SCALE
            )
            return None if reading else partial(self._start, online, table)
        if table.present:
            return None
        patience = max(timedelta(minutes=online.regulation["grace"]), _LEAST_PATIENCE)
        if table.absent and now - max(*table.absent.values(), online.since, self.outage or online.since) < patience:
            return None
        return partial(_leave_to_bots, online)

    def _open(self, online: OnlineEncounter) -> None:
        seats = [Level(who) if isinstance(who, str) else self.people.get(who) for who in online.seats]
        policy = tables.DUPLICATE if online.duplicate else tables.TOURNAMENT
        purpose = Purpose(tables.PURPOSE, str(online.pk))
        table = open_table(policy, seats, regulation_of(online).house_rules, deals=None, purpose=purpose)
        _save(online, table_id=table.id, status=Status.WAITING, since=timezone.now())
        alerts.online_table_ready(self.tournament_id, table.id, table.people)
        self.news = True

    def _restart_grace(self, online: OnlineEncounter) -> None:
        _save(online, since=self.outage)
        self.news = True

    def _start(self, online: OnlineEncounter, table: TableState) -> None:
        regulation = regulation_of(online)
        deals: Source = FAIR_SHUFFLE
        if online.duplicate:
            tournament = Tournament.objects.only("secret").get(pk=self.tournament_id)
            deals = duplicate.packs_of(tournament, online.lot, regulation.deals)
        change_table(table.id, partial(tables.start, rules=regulation.house_rules, deals=deals), wait=self.wait)
        _save(online, status=Status.PLAYING)
        self.news = True

    def _end(self, online: OnlineEncounter, **outcome: Any) -> None:
        _save(online, status=Status.PLAYED, due_at=None, **outcome)
        self.ended = True

    def _cancel(self, online: OnlineEncounter) -> None:
        if online.table_id:
            with suppress(RefusedError):  # closed, or set aside
                change_table(online.table_id, tables.stop)
        _save(online, status=Status.CANCELLED, due_at=None)
        if online.duplicate:
            duplicate.open_replays(duplicate.field_of(online.tournament, online.lot) or [])
        self.ended = True


def _save(online: OnlineEncounter, **fields: Any) -> None:
    OnlineEncounter.objects.filter(pk=online.pk).update(**fields)


def _leave_to_bots(online: OnlineEncounter) -> None:
    _save(online, due_at=timezone.now() + PUT_OFF)
    clock.wake(PLAY_OUT, str(online.pk))


def _result_of(online: OnlineEncounter) -> Result | None:
    """The encounter's result, or None until enough matches have been played."""
    regulation, entries = regulation_of(online), online.meeting
    played = list(tables.matches_of([online]).filter(ending=Ending.WON))
    totals = sum(match.score_0 for match in played), sum(match.score_1 for match in played)
    if not regulation.series:
        return Result(entries, totals) if played else None
    wins = sum(match.winner == 0 for match in played), sum(match.winner == 1 for match in played)
    counted = max(wins) if regulation.contest is Contest.FIRST_TO else sum(wins)
    return Result(entries, wins, totals) if counted >= regulation.matches else None
