"""Joining the line for a seat, sitting out, and being taken out of the line."""

from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.tables import line
from games.tables.policy import Right
from games.tables.state import Person, TableState

from . import seating
from .guards import require_allowed, require_host, require_not_barred, require_not_elsewhere, require_seat
from .people import settle


def join_line(table: TableState, person: Person) -> None:
    require_allowed(table, Right.LINE)
    require_not_barred(table, person)
    require_not_elsewhere(table, person)
    if table.has_turn(person.id):
        return
    if line.is_full(table):
        text = _("Two tables and their line take %(count)d people. You can still watch.")
        raise RefusedError("line_full", text, status=409, count=line.MOST_PEOPLE)
    table.line.people.append(person)
    settle(table)


def sit_out(table: TableState, person: Person, *, out: bool) -> None:
    """It keeps a place in the line. Someone who is seated gets up at the next rotation."""
    require_allowed(table, Right.ROTATE)
    if not table.has_turn(person.id):
        require_seat(table, person)
    if out != (person.id in table.line.resting):
        (table.line.resting.append if out else table.line.resting.remove)(person.id)
        settle(table)


def remove_from_line(table: TableState, host: Person, player_id: int) -> None:
    require_host(table, host)
    require_allowed(table, Right.LINE)
    if not table.is_in_line(player_id):
        return
    if player_id == host.id:
        seating.stand(table, host)
    else:
        seating.unseat(table, player_id)
