"""The one gate: load a table, run an action on it, write it if nobody else has, and only then announce it."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import clock, events
from games.models import Membership, Player, Table
from games.refusals import RefusedError

from . import hooks
from .duties import next_duty
from .policy import POLICIES
from .state import TableState, decode, encode

TICK = "table"
_ATTEMPTS = 30

# A card is the hot path, and the ORM would cost more than the rest of it together.
_LOAD = "SELECT revision, state FROM games_table WHERE id = %s"
_SAVE = "UPDATE games_table SET revision = revision + 1, state = %s, due_at = %s WHERE id = %s AND revision = %s"


class Snapshot(NamedTuple):
    revision: int
    text: str


class _Outline(NamedTuple):
    """What is repeated outside the state, for queries."""

    columns: dict[str, Any]
    people: set[int]


def no_such_table() -> RefusedError:
    return RefusedError("unknown", _("There is no such table. Check the link, or ask for a new one."), status=404)


def table_closed() -> RefusedError:
    return RefusedError("closed", _("This table has closed."), status=410)


def unavailable() -> RefusedError:
    return RefusedError("unavailable", _("The site is having trouble. Please try again."), status=503)


def load(table_id: str) -> Snapshot:
    with connection.cursor() as cursor:
        cursor.execute(_LOAD, [table_id])
        row = cursor.fetchone()
    if row is None:
        raise no_such_table()
    return Snapshot(*row)


def read_table(table_id: str) -> TableState:
    """The table as it stands, unless it is unknown or closed."""
    table = decode(load(table_id).text)
    if table.closed:
        raise table_closed()
    return table


def insert(table: TableState) -> None:
    with transaction.atomic():
        Table.objects.create(id=table.id, state=encode(table), due_at=_due_at(table), **_outline(table).columns)
        _store_the_rest(table, set(), table.kind)


def change_table(
    table_id: str, action: Callable[[TableState], object], *, known: Snapshot | None = None, always: bool = False
) -> TableState:
    """Run an action, again from the start whenever someone else wrote first, and return the table that it left.

    `known` saves the read when it is still current. `always` writes even if nothing changed, so that a racing
    action which looked at other rows has to look again.
    """
    for _attempt in range(_ATTEMPTS):
        before, trusted, known = known or load(table_id), known is None, None
        table = decode(before.text)
        outline, due_at = _outline(table), _due_at(table)
        try:
            if table.closed:
                raise table_closed()
            action(table)
        except RefusedError:
            if trusted:
                raise
            continue
        text = encode(table)
        if text == before.text and not table.writes and not always:
            if trusted:
                return table
        elif _save(table, Snapshot(before.revision + 1, text), outline, due_at):
            return table
    raise unavailable()


def _save(table: TableState, after: Snapshot, was: _Outline, was_due_at: datetime | None) -> bool:
    outline, due_at = _outline(table), _due_at(table)
    if outline == was and not table.writes:
        with connection.cursor() as cursor:
            deadline = connection.ops.adapt_datetimefield_value(due_at)
            cursor.execute(_SAVE, [after.text, deadline, table.id, after.revision - 1])
            if not cursor.rowcount:
                return False
    else:
        with transaction.atomic():
            if not Table.objects.filter(id=table.id, revision=after.revision - 1).update(
                revision=after.revision, state=after.text, due_at=due_at, used_at=timezone.now(), **outline.columns
            ):
                return False
            _store_the_rest(table, was.people, was.columns["kind"])
    events.publish(events.table_group(table.id), {"type": "table", "revision": after.revision, "state": after.text})
    if due_at and due_at != was_due_at:
        clock.wake(TICK, table.id, due_at)
    return True


def _store_the_rest(table: TableState, people_before: set[int], kind_before: str) -> None:
    people = set(table.people)
    if gone := people_before - people:
        Membership.objects.filter(table_id=table.id, player_id__in=gone).update(involved=False)
    if come := people - people_before:
        Membership.objects.bulk_create(
            [
                Membership(table_id=table.id, player=player, involved=True)
                for player in Player.objects.filter(pk__in=come)
            ],
            update_conflicts=True,
            unique_fields=["table", "player"],
            update_fields=["involved"],
        )
    for write in table.writes:
        write()
    for tell in hooks.lobby.table_changed:
        tell(table, POLICIES[kind_before])


def _outline(table: TableState) -> _Outline:
    people = set(table.people)
    columns = {
        "kind": table.kind,
        "closed": table.closed,
        "live": not people <= table.absent.keys(),
        "playing": table.running is not None,
        "free_seats": len(table.free_seats),
    }
    return _Outline(columns, people)


def _due_at(table: TableState) -> datetime | None:
    duty = next_duty(table)
    return duty.at if duty else None
