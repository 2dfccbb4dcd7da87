"""Checks that several actions share. Each returns what it found, or refuses."""

from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.tables import hooks
from games.tables.policy import Right
from games.tables.state import MatchState, Person, TableState


def require_seat(table: TableState, person: Person) -> int:
    seat = table.seat_of(person.id)
    if seat is None:
        raise RefusedError("not_seated", _("You have no seat at this table."), status=403)
    return seat


def require_involved(table: TableState, person: Person) -> None:
    if person.id not in table.people:
        require_seat(table, person)


def require_host(table: TableState, person: Person) -> None:
    if table.host is None or table.host.id != person.id:
        raise RefusedError("not_host", _("Only the host can do that."), status=403)


def not_owner() -> RefusedError:
    return RefusedError("not_owner", _("Only an owner of the table can do that."), status=403)


def require_one_place(table: TableState, person: Person) -> None:
    if table.policy.family:
        hooks.lobby.members.require_one_place(table, person.id)


def require_allowed(table: TableState, right: Right) -> None:
    if not table.allows(right):  # the code is part of the protocol
        raise RefusedError("not_private", _("That is not possible at this table."))


def require_match(table: TableState) -> MatchState:
    if table.running is None:
        raise RefusedError("no_match", _("No match is being played."))
    return table.running


def require_no_match(table: TableState) -> None:
    if table.running:
        raise RefusedError("in_match", _("That has to wait until the match is over."))


def require_not_elsewhere(table: TableState, person: Person) -> None:
    if person.id in table.elsewhere:
        raise RefusedError("other_table", _("You already have a place at the other table."), status=409)


def friends_only() -> RefusedError:
    return RefusedError("program", _("A program may play only at a friends' table that is private."), status=403)


def require_not_barred(table: TableState, person: Person) -> None:
    if person.is_program and not table.policy.family:
        raise friends_only()
    if person.id in table.barred:
        raise RefusedError("barred", _("You were removed from this table and cannot sit here again."), status=403)


def is_blocked(table: TableState, person: Person) -> bool:
    """Whether a block keeps this person from the table. Blocks apply only where strangers choose their seats."""
    open_seats = table.policy.with_strangers and table.allows(Right.SIT)
    return open_seats and hooks.lobby.is_kept_apart(person.id, list(table.people))


def require_not_blocked(table: TableState, person: Person) -> None:
    """The refusal names neither the block nor who made it."""
    if person.id not in table.people and is_blocked(table, person):
        raise RefusedError("kept_apart", _("You cannot sit at this table. Please try another."), status=403)
