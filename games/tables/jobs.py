"""A table's duties, carried out by the clock."""

from datetime import timedelta

from django.utils import timezone

from games import clock
from games.clock import uptime
from games.common.refusals import RefusedError
from games.models import Ending, Table
from games.runtime import metrics

from .actions import absence, lending, matches, playing
from .actions.people import settle
from .duties import Duty, Task, next_duty
from .policy import WhenEmpty
from .state import MatchState, TableState
from .store import TICK, Snapshot, TableBusyError, last_known, pass_gate

_EARLY = timedelta(milliseconds=5)  # timers and the wall clock differ a little
_OVERDUE = timedelta(milliseconds=250)  # by then its own timer should have fired
_LATE = timedelta(seconds=1)
_WHEN_BUSY = timedelta(milliseconds=150)

_BOTS_CARDS = metrics.CARDS.labels("bot")


def tick(table_id: str) -> None:
    done: list[Duty | None] = []  # one for each attempt; only the last was stored
    try:
        pass_gate(table_id, lambda table: done.append(_do_duty(table)), known=_left_for_a_bot(table_id), wait=False)
    except TableBusyError:
        clock.wake(TICK, table_id, timezone.now() + _WHEN_BUSY)
    except RefusedError:  # closed or gone
        return
    else:
        _count(done[-1])


def wake_overdue_tables() -> None:
    for table_id in Table.objects.filter(due_at__lte=timezone.now() - _OVERDUE).values_list("id", flat=True):
        clock.wake(TICK, table_id)


def _left_for_a_bot(table_id: str) -> Snapshot | None:
    """The last known state, if a bot is to play in it. People seldom act then, so it saves a read."""
    known = last_known(table_id)
    duty = known and known.outline and known.outline.duty
    return known if duty and duty.task is Task.BOT_CARD else None


def _count(duty: Duty | None) -> None:
    if duty and duty.task in (Task.BOT_CARD, Task.TIME_OUT, Task.DEAL):
        _BOTS_CARDS.inc(duty.task is not Task.DEAL)
        metrics.CLOCK_LATENESS.observe(max((timezone.now() - duty.at).total_seconds(), 0))


def _do_duty(table: TableState) -> Duty | None:
    duty = next_duty(table)
    if duty is None or duty.at > timezone.now() + _EARLY:
        return None
    if duty.task is Task.PASS_HOST:
        settle(table)
    elif duty.task is Task.DECIDE_CLAIM:
        absence.grant_claim_if_agreed(table)
    elif duty.task is Task.GIVE_UP:
        _give_up(table)
    elif table.running:
        _move_match(table, table.running, duty)
    return duty


def _move_match(table: TableState, match: MatchState, duty: Duty) -> None:
    if duty.task is Task.BOT_CARD:
        playing.play_bot_card(table, match, hurried=timezone.now() - duty.at > _LATE)
    elif duty.task is Task.DEAL:
        matches.deal_cards(table, match)
    elif duty.task is Task.SEAL and match.shuffle:
        match.shuffle.sealed_at = timezone.now()
    elif (outage := uptime.last_outage()) and outage > match.since:
        match.since = outage  # the site was down, so the turn starts again
    else:
        playing.time_out(table, match)


def _give_up(table: TableState) -> None:
    """End the match or close the table, because nobody came back in time."""
    when_empty, wait = table.policy.when_empty, table.policy.wait
    outage = uptime.last_outage() if when_empty is WhenEmpty.CLOSE else None
    if outage and table.absent and outage > max(table.absent.values()):
        table.absent = dict.fromkeys(table.absent, outage)
    elif table.absent and max(table.absent.values()) > uptime.cutoff(wait) + wait * uptime.SEEN_SHARE:
        # The site has only just come back, or its clock is wrong. The last part of the wait starts again.
        table.absent = dict.fromkeys(table.absent, timezone.now() - wait * (1 - uptime.SEEN_SHARE))
    elif table.lent_by is not None:
        lending.give_back(table)
    elif table.running and when_empty is WhenEmpty.END_MATCH:
        matches.end_match(table, table.running, Ending.ABANDONED)
    else:
        if table.running and table.running.rated:
            playing.play_out(table, table.running)
        matches.close_table(table, Ending.ABANDONED)
