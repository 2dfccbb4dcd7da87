"""Who is connected and who hosts: what has to be put right whenever a table's people change."""

from functools import partial

from django.db import connection
from django.utils import timezone
from msgspec.structs import replace

from games.common.text import told_apart
from games.tables import archive, line
from games.tables.duties import GRACE
from games.tables.state import Person, TableState


def settle(table: TableState, newcomer: int | None = None) -> None:
    """Read who is connected, and let absence, the host, names and any claim follow from it."""
    forget_future_times(table)
    was_empty = not table.present
    sockets = _read_sockets(table)
    connected, now = set(sockets) - table.elsewhere, timezone.now()
    returned = connected & table.absent.keys()
    table.absent = {player: table.absent.get(player, now) for player in table.people if player not in connected}
    if table.line.people or table.line.resting:
        line.serve(table)
    _choose_host(table)
    tell_namesakes_apart(table, newcomer)
    people = table.people
    table.absent = {player: since for player, since in table.absent.items() if player in people}
    table.watchers = sockets.count(None) + len(connected - people.keys() - {None})
    for seat in table.seats:
        if seat.person and seat.person.id in returned and not seat.timeouts:
            seat.away = False  # the bot only stood in while they were disconnected
    if table.claim:
        owner, claimant = table.seats[table.claim.seat].person, table.claim.person.id
        if owner is None or owner.id in connected or claimant not in connected or table.place_of(claimant) is not None:
            table.claim = None
    if table.running and was_empty and table.present:
        table.running.since = now  # the table stood still


def forget_future_times(table: TableState) -> None:
    """After the clock is set back, whatever counts from a time in the future counts from now."""
    now = timezone.now()
    table.absent = {player: min(since, now) for player, since in table.absent.items()}
    if table.claim:
        table.claim.since = min(table.claim.since, now)
    if match := table.match:
        match.since = min(match.since, now)
        if match.shuffle and match.shuffle.sealed_at:
            match.shuffle.sealed_at = min(match.shuffle.sealed_at, now)


def _read_sockets(table: TableState) -> list[int | None]:
    """Whose each is. Without the ORM, since every table asks at once after an outage."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT player_id, node_id FROM games_presence WHERE table_id = %s", [table.id])
        rows = cursor.fetchall()
    table.nodes = sorted({node for _player, node in rows})
    return [player for player, _node in rows]


def _choose_host(table: TableState) -> None:
    """Someone stands in for a host who is disconnected, such as one off sharing the link, until they are back."""
    if not table.policy.hosted:
        return
    if table.owner and table.owner.id not in table.absent:
        table.host = table.owner
    elif table.host is None or table.host.id in table.elsewhere:
        table.host = next(iter(table.present or table.people.values()), None)
    elif table.present and timezone.now() - table.absent.get(table.host.id, timezone.now()) >= GRACE:
        table.host = table.present[0]
    table.owner = table.owner or table.host


def tell_namesakes_apart(table: TableState, newcomer: int | None = None) -> None:
    """The newcomer gets the number, unless the other has neither a seat nor a socket, as when it is their own ghost."""

    def turn(person: Person) -> tuple[bool, bool]:
        return person.id in table.absent and table.place_of(person.id) is None, person.id == newcomer

    people = sorted(table.people.values(), key=turn)
    names = told_apart((person.id, person.name) for person in people)
    for person in people:
        if (name := names[person.id, person.name]) != person.name:
            substitute(table, person.id, replace(person, name=name))
            if table.running:
                table.writes.append(partial(archive.rename, table.running.id, person.id, name))


def substitute(table: TableState, player_id: int, person: Person) -> None:
    """Put `person` wherever the player is: the same player renamed, or the same human under another id."""

    def swapped(who: Person | None) -> Person | None:
        return person if who and who.id == player_id else who

    for seat in table.seats:
        seat.person, seat.waiting = swapped(seat.person), swapped(seat.waiting)
    table.host, table.owner = swapped(table.host), swapped(table.owner)
    if table.claim:
        table.claim.person = swapped(table.claim.person) or table.claim.person
    if player_id in table.barred and person.id not in table.barred:
        table.barred.append(person.id)
    if table.lent_by and player_id in table.lent_by and person.id not in table.lent_by:
        table.lent_by.append(person.id)
    if player_id in table.absent:
        table.absent[person.id] = table.absent.pop(player_id)
    table.line.people = [swapped(waiting) or waiting for waiting in table.line.people]
    pass_on_results(table, player_id, person.id)
    deal = table.running.deal if table.running else None
    if deal and player_id in deal.seen:
        deal.seen.setdefault(person.id, deal.seen[player_id])


def pass_on_results(table: TableState, player_id: int, heir_id: int) -> None:
    """The tally and the turns follow a person to their new id."""

    def swapped(who: int) -> int:
        return heir_id if who == player_id else who

    turns = table.line
    table.tally_pairs = {swapped(who): pair for who, pair in table.tally_pairs.items()}
    turns.tickets = {swapped(who): ticket for who, ticket in turns.tickets.items()}
    turns.resting, turns.winners = list(map(swapped, turns.resting)), list(map(swapped, turns.winners))
    turns.partnered = [(swapped(one), swapped(other)) for one, other in turns.partnered]
