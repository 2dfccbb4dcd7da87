"""The one gate: load a table, run an action on it, write it if nobody else has, and only then announce it."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import clock
from games.clock import failures
from games.common.database_errors import unavailable
from games.common.refusals import RefusedError
from games.models import Membership, Player, Table
from games.runtime import events

from . import hooks
from .duties import Duty, next_duty
from .policy import POLICIES
from .state import TableState, decode, encode

logger = logging.getLogger(__name__)

TICK = "table"
_ATTEMPTS = 30
_MOST_REMEMBERED = 4000
_AT_ONCE = timedelta(milliseconds=400)

# A card is the hot path, and the ORM would cost more than the rest of it together.
_LOAD = "SELECT revision, state, set_aside FROM games_table WHERE id = %s"
_SAVE = "UPDATE games_table SET revision = revision + 1, {} WHERE {}"
_UNCHANGED = "id = %s AND revision = %s"
_UNCHANGED_AND_FREE = f"id = (SELECT id FROM games_table WHERE {_UNCHANGED} FOR NO KEY UPDATE SKIP LOCKED)"


class TableBusyError(OperationalError):
    """Another transaction holds the table's row. Nothing was changed."""


class _Outline(NamedTuple):
    """The parts of the state that are copied to columns, for queries."""

    columns: dict[str, Any]
    people: set[int]
    duty: Duty | None

    @property
    def due_at(self) -> datetime | None:
        return self.duty.at if self.duty else None


class Snapshot(NamedTuple):
    revision: int
    text: str
    # The decoded state, only in the process that wrote or read it. It is shared, so never change it.
    table: TableState | None = None
    outline: _Outline | None = None


_latest: dict[str, Snapshot] = {}


def last_known(table_id: str) -> Snapshot | None:
    """The latest state that this process wrote or heard of. If there is a newer one, the gate will find out."""
    return _latest.get(table_id)


def remember(table_id: str, snapshot: Snapshot) -> None:
    known = _latest.get(table_id)
    if known is None and len(_latest) >= _MOST_REMEMBERED:
        _latest.clear()
    if known is None or known.revision < snapshot.revision:
        _latest[table_id] = Snapshot(snapshot.revision, snapshot.text, None, snapshot.outline)


def forget(table_id: str) -> None:
    _latest.pop(table_id, None)


def no_such_table() -> RefusedError:
    return RefusedError("unknown", _("There is no such table. Check the link, or ask for a new one."), status=404)


def table_closed() -> RefusedError:
    return RefusedError("closed", _("This table has closed."), status=410)


def table_set_aside() -> RefusedError:
    text = _("This table has a fault on our side, and the site's admin has been told. Please play at another for now.")
    return RefusedError("set_aside", text, status=409)


def load(table_id: str) -> Snapshot:
    with connection.cursor() as cursor:
        cursor.execute(_LOAD, [table_id])
        row = cursor.fetchone()
    if row is None or row[2]:
        raise table_set_aside() if row else no_such_table()
    return Snapshot(row[0], row[1])


def load_readable(table_id: str) -> Snapshot:
    revision, text, *_ = load(table_id)
    return Snapshot(revision, text, *_read(table_id, text))


def read_table(table_id: str) -> TableState:
    """The table as it stands, unless it is unknown, closed or set aside."""
    table, _outline = _read(table_id, load(table_id).text)
    if table.closed:
        raise table_closed()
    return table


def state_of(row: Table) -> TableState:
    if row.set_aside:
        raise table_set_aside()
    return _read(row.id, row.state)[0]


def readable_state(row: Table) -> TableState | None:
    """The table's state, or None if it is set aside."""
    try:
        return state_of(row)
    except RefusedError:
        return None


def states_of(rows: Iterable[Table]) -> Iterator[tuple[Table, TableState]]:
    """Each row with its state, leaving out tables that are set aside."""
    return ((row, table) for row in rows if (table := readable_state(row)))


def insert(table: TableState) -> None:
    outline = _outline(table)
    with transaction.atomic():
        Table.objects.create(id=table.id, state=encode(table), due_at=outline.due_at, **outline.columns)
        _store_the_rest(table, set(), table.kind)


def change_table(table_id: str, action: Callable[[TableState], object], *, wait: bool = True) -> TableState:
    """Run an action through the gate. Returns the table as the action left it."""
    table = pass_gate(table_id, action, wait=wait).table
    assert table is not None
    return table


def pass_gate(
    table_id: str,
    action: Callable[[TableState], object],
    *,
    known: Snapshot | None = None,
    always: bool = False,
    wait: bool = True,
    caller_shows: bool = False,
) -> Snapshot:
    """Run an action, again from the start whenever someone else wrote first.

    `known` saves the read when it is still current. `always` writes even if nothing changed, so that a racing
    action which looked at other rows has to look again. A thread that other tables need must not `wait` for
    whoever holds the row, and gets TableBusyError instead. With `caller_shows`, the caller shows the result to this
    process's own sockets, and the gate does so too only if the clock could overtake it.
    """
    tried = None
    for _attempt in range(_ATTEMPTS):
        before, trusted, known = known or load(table_id), known is None, None
        if before.revision == tried:
            raise TableBusyError
        table, was = (decode(before.text), before.outline) if before.outline else _read(table_id, before.text)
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
                return Snapshot(before.revision, text, table, was)
        elif after := _save(table, before.revision, text, was, wait=wait, caller_shows=caller_shows):
            return after
        else:
            tried = before.revision
    raise unavailable()


def set_aside(table_id: str) -> None:
    """Take a broken table out of use and out of every list. Its state stays as it is, to be mended."""
    gone = {"due_at": None, "live": False, "playing": False, "free_seats": 0}
    Table.objects.filter(id=table_id).update(set_aside=True, revision=F("revision") + 1, **gone)
    events.publish(events.table_group(table_id), {"type": "set_aside"})


@transaction.atomic
def bring_back(table_id: str, instead: TableState | None = None) -> None:
    """Put a set-aside table back in use: with its stored state if that can now be read, or with `instead`."""
    with suppress(RefusedError):
        for row in Table.objects.filter(id=table_id, set_aside=True).select_for_update(no_key=True):
            table = instead or _read(table_id, row.state)[0]
            table.writes.append(lambda: Table.objects.filter(id=table_id).update(set_aside=False))
            involved = set(row.memberships.filter(involved=True).values_list("player_id", flat=True))
            _save(table, row.revision, encode(table), _Outline({"kind": table.kind}, involved, None))


def _read(table_id: str, text: str) -> tuple[TableState, _Outline]:
    try:
        table = decode(text)
        return table, _outline(table)
    except Exception as error:
        logger.exception("A stored state cannot be read, and is set aside table=%s", table_id)
        failures.record(TICK, table_id, error, hopeless=True)
        set_aside(table_id)
        raise table_set_aside() from None


def _save(
    table: TableState, revision: int, text: str, was: _Outline, *, wait: bool = True, caller_shows: bool = False
) -> Snapshot | None:
    """Write the state and announce it. Returns None if the row is no longer at that revision."""
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look for it at each use
    outline, stamp = _outline(table), database.ops.adapt_datetimefield_value
    columns = {"state": text, "due_at": stamp(outline.due_at)}
    if (outline.columns, outline.people) == (was.columns, was.people) and not table.writes:
        if not _update(database, table.id, revision, columns, wait=wait):
            return None
    else:
        with transaction.atomic():
            columns |= {"used_at": stamp(timezone.now()), **outline.columns}
            if not _update(database, table.id, revision, columns, wait=wait):
                return None
            _store_the_rest(table, was.people, was.columns["kind"])
    after, wakes = Snapshot(revision + 1, text, table, outline), outline.due_at not in (None, was.due_at)
    database.on_commit(partial(remember, table.id, after))
    # The clock's next change could reach the sockets before the caller shows this one, which would then be skipped.
    at_once = outline.due_at is not None and outline.due_at - timezone.now() < _AT_ONCE
    _announce(after, caller_shows=caller_shows and not at_once)
    if wakes:
        clock.wake(TICK, table.id, outline.due_at)
    return after


def _announce(after: Snapshot, *, caller_shows: bool) -> None:
    """Send a new state to every process with a socket at the table. The state lists those processes."""
    assert after.table is not None
    group = events.table_group(after.table.id)
    if after.table.closed or after.table.nodes != [events.NODE_ID]:
        # A closing takes the same way as the notice that says why, or it would overtake it.
        events.publish(group, {"type": "table", "revision": after.revision, "state": after.text})
    elif not caller_shows:
        events.publish_here(group, {"type": "snapshot", "snapshot": after})


def _update(
    database: BaseDatabaseWrapper, table_id: str, revision: int, columns: dict[str, Any], *, wait: bool
) -> bool:
    with database.cursor() as cursor:
        statement = _statement(tuple(columns), wait or database.vendor == "sqlite")
        cursor.execute(statement, [*columns.values(), table_id, revision])
        return bool(cursor.rowcount)


@cache
def _statement(columns: tuple[str, ...], waits: bool) -> str:
    return _SAVE.format(", ".join(f"{name} = %s" for name in columns), _UNCHANGED if waits else _UNCHANGED_AND_FREE)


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
    return _Outline(columns, people, next_duty(table))
