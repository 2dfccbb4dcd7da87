"""The second table that opens under one link for eight people.

The main table keeps the link, the line and the settings. Each table holds a copy of who is at the other, which a job
brings up to date. People move between them only inside `both_tables`.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from msgspec import structs

from games import clock
from games.common.refusals import RefusedError
from games.models import Membership, Table
from games.players import limits
from games.tables.actions import hosting, matches, seating
from games.tables.actions.people import settle
from games.tables.duties import GONE_HOME
from games.tables.hooks import TablePurpose
from games.tables.opening import open_table
from games.tables.policy import PRIVATE, Policy, Right, WhenEmpty
from games.tables.state import Line, OtherTable, Person, Purpose, TableState
from games.tables.store import TableBusyError, change_table, no_such_table, read_table, state_of, states_of

from .waiting import is_ready, offline_in_line, ready_in_line

KEEP_IN_STEP = "second table"
_FOR_TWO_TABLES = 8
_WHEN_BUSY = timedelta(milliseconds=150)

_OF_SEATS = {Right.SIT, Right.CLAIM, Right.STAND, Right.PAUSE, Right.START, Right.BOT, Right.SWAP, Right.REMOVE}
SECOND = replace(
    PRIVATE,
    kind="second",
    rights=frozenset({*_OF_SEATS, Right.END, Right.ROTATE, Right.INVITE, Right.UNLISTED}),
    when_empty=WhenEmpty.CLOSE,
    wait=GONE_HOME,
    permanent=False,
)


class SecondTable(TablePurpose):
    name = "second"  # its key is the main table's id


def main_id_of(table: TableState) -> str:
    return table.main.id if table.main else table.id


def table_for(main: TableState, player_id: int | None) -> TableState:
    """The table, main or second, to which the invite leads this player."""
    if main.other and not main.has_turn(player_id):
        with suppress(RefusedError):  # closed meanwhile
            second = read_table(main.other.id)
            return second if second.has_turn(player_id) else main
    return main


def table_changed(table: TableState, _was: Policy) -> None:
    if table.other or wants_second(table):
        clock.wake(KEEP_IN_STEP, main_id_of(table))


def keep_all_in_step() -> None:
    """Check every crowded table, in case a job was lost or a change woke none (the eighth person reconnecting)."""
    main_ids = {main_id_of(second) for _row, second in states_of(Table.objects.filter(kind=SECOND.kind, live=True))}
    involved = Membership.objects.filter(involved=True, table__kind=PRIVATE.kind, table__live=True)
    crowded = involved.values("table").annotate(people=Count("pk")).filter(people__gte=_FOR_TWO_TABLES)
    for main_id in main_ids.union(crowded.values_list("table", flat=True)):
        clock.wake(KEEP_IN_STEP, main_id)


def keep_in_step(main_id: str) -> None:
    """Open or close the second table, fill its free seats from the line, and tell each table of the other."""
    try:
        with suppress(RefusedError), both_tables(main_id) as tables:  # gone meanwhile, or opened too often
            if tables.second and not any(seat.next_person for seat in tables.second.seats):
                tables.close_second()  # or the next to join the line would be sent to sit there alone
            elif wants_second(tables.main):
                tables.open_second()
            if tables.second:
                _fill(tables.second, tables.main)
    except TableBusyError:
        clock.wake(KEEP_IN_STEP, main_id, timezone.now() + _WHEN_BUSY)


def _fill(second: TableState, main: TableState) -> None:
    for seat, person in zip(second.free_seats, ready_in_line(main), strict=False):
        main.line.people.remove(person)
        seating.give_seat(second, person, seat)


def wants_second(main: TableState) -> bool:
    return main.line.second_table and main.other is None and len(ready_in_line(main)) >= 4 and can_fill(main)


def can_fill(main: TableState, second: TableState | None = None) -> bool:
    """Whether four would be left for a second table once the main one has its own."""
    ready = len(ready_in_line(main)) + (len(_ready_at(second)) if second else 0)
    return ready + (4 if main.running else len(_ready_at(main))) >= _FOR_TWO_TABLES


def _ready_at(table: TableState) -> list[Person]:
    return [seat.person for seat in table.seats if seat.person and is_ready(table, seat.person)]


class Tables:
    """Working copies of a main table and its second one."""

    def __init__(self, main: TableState, second: TableState | None) -> None:
        self.main, self.second = main, second
        self.closing: TableState | None = None

    @property
    def open(self) -> list[TableState]:
        return [table for table in (self.main, self.second) if table and not table.closed]

    def open_second(self) -> None:
        limits.spend(limits.Limit.TABLES, self.main.id)
        self.second = open_table(SECOND, [None] * 4, deals=None, purpose=Purpose(SecondTable.name, self.main.id))

    def close_second(self) -> None:
        self.closing, self.second = self.second, None


@contextmanager
def both_tables(main_id: str) -> Iterator[Tables]:
    """Lock both rows, or raise TableBusyError, and at the end store whatever was done to their copies."""
    with transaction.atomic():
        main = _locked(main_id)
        second = None
        if main.other:
            with suppress(RefusedError):  # cleared away, or set aside
                second = _locked(main.other.id)
        tables = Tables(main, second if second and not second.closed else None)
        main.other = main.other if tables.second else None
        if main.closed:
            tables.close_second()
        if tables.second:
            for player in filter(main.has_turn, tables.second.people):  # a guest has signed in to an account here
                seating.unseat(tables.second, player)
        yield tables
        _store(tables)


def _locked(table_id: str) -> TableState:
    rows = Table.objects.filter(id=table_id)
    row = rows.select_for_update(no_key=True, skip_locked=True).first()
    if row is None:
        raise TableBusyError if rows.exists() else no_such_table()
    return state_of(row)


def _store(tables: Tables) -> None:
    main, second = tables.main, tables.second
    main.other = _outline(second, is_main=False) if second else None
    if second:
        _follow(second, main)
    for table in tables.open:
        _write(table)
    if tables.closing:
        change_table(tables.closing.id, matches.close_table)


def _follow(second: TableState, main: TableState) -> None:
    second.other = _outline(main, is_main=True)
    second.rules, second.pace, second.level, second.news = main.rules, main.pace, main.level, main.news
    second.chosen_spectators, second.barred = main.chosen_spectators, main.barred
    if second.link != main.link:
        hosting.shut_out_visitors(second)
        second.link = main.link
    if not second.running:
        second.chosen_clock, second.chosen_hints = main.chosen_clock, main.chosen_hints
    if main.usual_host and second.has_turn(main.usual_host.id):
        second.usual_host = main.usual_host
    if second.usual_host and not second.has_turn(second.usual_host.id):
        second.usual_host = None
    if second.host and not second.has_turn(second.host.id):
        second.host = None


def _outline(table: TableState, *, is_main: bool) -> OtherTable:
    turns = table.line
    resting = [player for player in turns.resting if table.has_turn(player)]
    shown = Line(list(turns.people), resting, turns.rotation, turns.second_table)
    seats = tuple(seat.next_person for seat in table.seats)
    return OtherTable(table.id, is_main, seats, table.running is not None, shown, tuple(offline_in_line(table)))


def _write(copy: TableState) -> None:
    """Store a working copy through the gate. The row is locked, so nothing has changed since it was read."""

    def adopt(table: TableState) -> None:
        if table != copy:
            for name, value in structs.asdict(copy).items():
                setattr(table, name, value)
            table.writes.extend(copy.writes)
            settle(table)

    change_table(copy.id, adopt)
