"""Seating the next players, at a friends' table and at its second one."""

from random import Random

from games.tables.actions import matches
from games.tables.actions.guards import require_allowed, require_host
from games.tables.policy import Right
from games.tables.state import Person, Seat, TableState
from games.tables.store import read_table, table_closed

from . import rotation
from .second_table import Tables, both_tables, can_fill, main_id_of, wants_second
from .waiting import is_ready, latest_partnerships, with_tickets


def rotate(table_id: str, host: Person) -> None:
    """Seat the next match's players at this table, and at the other if it too is between matches."""
    with both_tables(main_id_of(read_table(table_id))) as tables:
        main = tables.main
        asked_at = next((table for table in tables.open if table.id == table_id), None)
        if asked_at is None:
            raise table_closed()
        require_host(asked_at, host)
        require_allowed(asked_at, Right.ROTATE)
        matches.require_between_matches(asked_at)
        _open_or_close_second(tables)
        _rotate(main, [table for table in tables.open if not table.running])


def _open_or_close_second(tables: Tables) -> None:
    main, second = tables.main, tables.second
    if second is None:
        if wants_second(main):
            tables.open_second()
    elif not second.running and not (main.line.second_table and can_fill(main, second)):
        _gather(main, [second])
        main.line.people += [seat.person for seat in second.seats if seat.person]
        tables.close_second()


def _gather(main: TableState, tables: list[TableState]) -> None:
    """Copy to the main table what a rotation needs to know about the people at the other."""
    for table in (table for table in tables if table is not main):
        main.line.resting = sorted({*main.line.resting, *table.line.resting})
        main.line.partnered = latest_partnerships([*main.line.partnered, *table.line.partnered])
        table.line.partnered = []
        main.absent = {player: since for player, since in main.absent.items() if not table.has_turn(player)}
        main.absent |= {player: since for player, since in table.absent.items() if table.has_turn(player)}


def _rotate(main: TableState, free: list[TableState]) -> None:
    _gather(main, free)
    people = {person.id: person for table in (main, *free) for person in table.people.values()}
    seats = [[seat.person.id if seat.person else None for seat in table.seats] for table in free]
    seated = [player for each in seats for player in each if player is not None]
    waiting = [person.id for person in main.line.people]
    ended = [table for table in free if table.match]
    tickets = {player: ticket for table in free for player, ticket in table.line.tickets.items() if player in seated}
    played = [player for table in ended for player in table.line.tickets if player in seated]
    evening = rotation.Evening(
        rotation=main.line.rotation,
        tables=seats,
        line=waiting,
        unready={player for player in (*seated, *waiting) if not is_ready(main, people[player])},
        played=sorted(played, key=tickets.__getitem__),
        winners={player for table in ended for player in table.line.winners},
        partnered=main.line.partnered,
    )
    # The same random seed until another card is played, so that asking twice gives the same draw.
    seats, waiting_now = rotation.rotate(evening, Random(f"{main.id} {[table.version for table in free]}"))
    seated_now = [player for player in (*evening.played, *seated, *waiting) if player not in waiting_now]
    tickets = with_tickets(tickets, list(dict.fromkeys(seated_now)))
    main.line.people = [people[player] for player in waiting_now]
    for table, players in zip(free, seats, strict=True):
        table.seats = [
            Seat(bot=seat.bot) if player is None else Seat(people[player])
            for seat, player in zip(table.seats, players, strict=True)
        ]
        table.line.tickets = {player: tickets[player] for player in players if player is not None}
        table.match = table.claim = None
