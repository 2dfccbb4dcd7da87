"""What is put right after the machine's clock has been set back: a time that lies in the future counts as now.

Only the times that something waits for are changed. History is left alone, since it may be the clock that is wrong.
"""

from contextlib import suppress
from datetime import timedelta

from axes.models import AccessAttempt
from django.db.models import Model, Q
from django.utils import timezone

from games.clock import failures, uptime
from games.coach import reviews
from games.coach.puzzles import own
from games.common.refusals import RefusedError
from games.models import Failure, Node, OwnPuzzle, Par, Receipt, Review, Table, Usage
from games.players import limits
from games.tables.actions.people import forget_future_times
from games.tables.policy import POLICIES
from games.tables.store import TableBusyError, change_table

from .models import Call, Member, OnlineEncounter, Push, Standby, Ticket
from .notifications import pushing
from .tables import calls
from .tournaments.online import supervising

_NOW = timedelta(0)
# Each column, and how far ahead it may rightly be.
_COLUMNS: tuple[tuple[type[Model], str, timedelta], ...] = (
    (AccessAttempt, "attempt_time", _NOW),
    (Failure, "retry_at", failures.LONGEST_WAIT),
    (Member, "seen_at", _NOW),
    (Node, "renewed_at", _NOW),
    (Call, "at", calls.SETTLING_IN),
    (OwnPuzzle, "due_at", own.AGAIN_AFTER),
    (Par, "due_at", _NOW),
    (Push, "due_at", pushing.LONGEST_WAIT),
    (Receipt, "taken_at", _NOW),
    (Review, "due_at", reviews.LEASE),
    (OnlineEncounter, "due_at", supervising.PUT_OFF),
    (OnlineEncounter, "since", _NOW),
    (Standby, "since", _NOW),
    (Ticket, "since", _NOW),
    (Usage, "resets_at", limits.HOUR),
)


def bring_back_future_times() -> None:
    now = timezone.now()
    for model, column, ahead in _COLUMNS:
        too_late = model._default_manager.filter(**{f"{column}__gt": now + ahead + uptime.GAP})
        if too_late.exists():  # a read, so that SQLite's one writer is not held up for nothing
            too_late.update(**{column: now})
    longest_wait = max(policy.wait for policy in POLICIES.values())
    tables = Table.objects.filter(Q(live=True) | Q(due_at__gt=now + longest_wait))
    for table_id in list(tables.values_list("id", flat=True)):
        with suppress(RefusedError, TableBusyError):
            change_table(table_id, forget_future_times, wait=False)
