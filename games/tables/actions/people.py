"""Who is connected and who hosts: what has to be put right whenever a table's people change."""

from functools import partial

from django.db import connection
from django.utils import timezone
from msgspec.structs import replace

from games.clock.uptime import cutoff
from games.common.text import told_apart
from games.tables import archive, hooks
from games.tables.duties import ANOTHER_DAY, GONE_HOME, GRACE
from games.tables.state import Person, TableState


def settle(table: TableState, newcomer: int | None = None) -> None:
    """Read who is connected, and update what depends on it: absences, the line, the host, names and any claim."""
    forget_future_times(table)
    _pause_if_left_over(table)
    was_empty = not table.present
    sockets = _read_sockets(table)
    connected, now = set(sockets) - table.elsewhere, timezone.now()
    returned = connected & table.absent.keys()
    arrived = {newcomer} | {who for who, since in table.absent.items() if who in returned and now - since >= GONE_HOME}
    table.absent = {player: table.absent.get(player, now) for player in table.people if player not in connected}
    hooks.lobby.line.serve(table)
    if table.policy.family:
        hooks.lobby.members.seat(table)
    _choose_host(table)
    tell_namesakes_apart(table, newcomer)
    people = table.people
    table.absent = {player: since for player, since in table.absent.items() if player in people}
    table.watchers = sockets.count(None) + len(connected - people.keys() - {None})
    for seat in table.seats:
        if seat.person and seat.person.id in returned and not seat.timeouts:
            seat.away = False  # the bot only stood in while they were disconnected
    if table.claim:
        sitter, claimant = table.seats[table.claim.seat].person, table.claim.person.id
        if (
            sitter is None
            or sitter.id in connected
            or claimant not in connected
            or table.place_of(claimant) is not None
        ):
            table.claim = None
    if table.running and was_empty and table.present:
        table.running.since = now  # the table stood still
    if table.policy.family and not table.other and len(table.present) == 1 and table.present[0].id in arrived:
        table.writes.append(partial(hooks.lobby.members.first_to_sit, table.id, table.present[0].id))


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


def is_from_another_day(table: TableState) -> bool:
    """Whether a family's running match is marked as left over, or by the clock should be."""
    match = table.running
    return bool(match and table.policy.family and (match.left_over or timezone.now() - match.since >= ANOTHER_DAY))


def _pause_if_left_over(table: TableState) -> None:
    """The clock may be wrong, so it only pauses the match, and does not even do that to people who are playing."""
    match = table.running
    if match is None or match.left_over or not is_from_another_day(table):
        return
    if not table.present or match.since < cutoff(ANOTHER_DAY):
        match.left_over = table.paused = True


def _read_sockets(table: TableState) -> list[int | None]:
    """The player of each socket at the table. Raw SQL, since every table asks at once after an outage."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT player_id, node_id FROM games_presence WHERE table_id = %s", [table.id])
        rows = cursor.fetchall()
    table.nodes = sorted({node for _player, node in rows})
    return [player for player, _node in rows]


def _choose_host(table: TableState) -> None:
    """Choose the host: an owner if one is there, or else the usual host. Someone stands in while they are away."""
    if not table.policy.hosted:
        return
    owners = [person for person in table.present if person.id in table.owners]
    if owners and table.usual_host not in owners:
        table.usual_host = owners[0]
    if table.usual_host and table.usual_host.id not in table.absent:
        table.host = table.usual_host
    elif table.host is None or table.host.id in table.elsewhere:
        table.host = next(iter(table.present or table.humans), None)
    elif table.present and timezone.now() - table.absent.get(table.host.id, timezone.now()) >= GRACE:
        table.host = table.present[0]
    table.usual_host = table.usual_host or table.host


def tell_namesakes_apart(table: TableState, newcomer: int | None = None) -> None:
    """Number people who share a name. The newcomer gets the number, unless the other has no seat and is offline."""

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
    table.host, table.usual_host = swapped(table.host), swapped(table.usual_host)
    if table.claim:
        table.claim.person = swapped(table.claim.person) or table.claim.person
    if player_id in table.barred and person.id not in table.barred:
        table.barred.append(person.id)
    if table.lent_by and player_id in table.lent_by and person.id not in table.lent_by:
        table.lent_by.append(person.id)
    if player_id in table.absent:
        table.absent[person.id] = table.absent.pop(player_id)
    pass_on_turn(table, player_id, person)
    table.owners = [person.id if owner == player_id else owner for owner in table.owners]
    deal = table.running.deal if table.running else None
    if deal and player_id in deal.seen:
        deal.seen.setdefault(person.id, deal.seen[player_id])


def pass_on_turn(table: TableState, player_id: int, heir: Person) -> None:
    """Give `heir` a player's part in the tally, the line and the rotation."""
    table.tally_pairs = {heir.id if who == player_id else who: pair for who, pair in table.tally_pairs.items()}
    hooks.lobby.line.replace(table, player_id, heir)
