"""What the host may do."""

from functools import partial
from typing import Literal

from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games.bots import Level
from games.models import Membership
from games.refusals import RefusedError
from games.rules import HouseRules

from . import archive, chat, matches, seating
from .guards import require_host, require_no_match, require_private
from .state import Kind, Pace, Person, TableState


class Choices(Struct, kw_only=True):
    """Settings to change; None leaves one as it is."""

    rules: HouseRules | None = None
    pace: Pace | None = None
    spectators: bool | None = None
    unlisted: bool | None = None
    clock: Literal[0, 15, 30, 60] | None = None
    hints: bool | None = None
    public: bool | None = None


def start(table: TableState, host: Person) -> None:
    require_host(table, host)
    if table.kind is not Kind.SOLO and set(table.people) != {host.id}:
        require_no_match(table)
    if table.running and table.running.deal is None:
        return  # a second tap on the button
    if table.with_strangers:
        seating.free_seats_of_the_absent(table)
    matches.start_match(table)


def configure(table: TableState, host: Person, choices: Choices) -> None:
    require_host(table, host)
    if choices.public is not None and choices.public != (table.kind is Kind.PUBLIC):
        require_no_match(table)
        if table.kind is not Kind.PUBLIC:
            require_private(table)
        table.kind = Kind.PUBLIC if choices.public else Kind.PRIVATE
        if choices.public:
            chat.start_afresh(table)
    table.rules = choices.rules or table.rules
    table.pace = choices.pace or table.pace
    if choices.clock not in (None, table.clock) or choices.hints not in (None, table.hints):
        require_private(table)
        require_no_match(table)
        table.chosen_clock = table.chosen_clock if choices.clock is None else choices.clock
        table.chosen_hints = table.chosen_hints if choices.hints is None else choices.hints
    if choices.spectators not in (None, table.spectators):
        require_private(table)
        table.chosen_spectators = not table.chosen_spectators
    if choices.unlisted not in (None, table.unlisted_in_force):
        require_private(table)
        table.unlisted = not table.unlisted
        if table.unlisted:
            table.writes.append(partial(archive.unlist_matches, table.id))


def set_bot(table: TableState, host: Person, seat: int, level: Level | None) -> None:
    require_host(table, host)
    if table.seats[seat].person:
        raise RefusedError("seat_taken", _("That seat is taken."))
    if level is None:
        require_no_match(table)
    table.seats[seat].bot = level


def swap_seats(table: TableState, host: Person, seat: int, other: int) -> None:
    require_host(table, host)
    require_no_match(table)
    table.seats[seat], table.seats[other] = table.seats[other], table.seats[seat]
    table.claim = None


def remove(table: TableState, host: Person, seat: int) -> None:
    """A friend may sit down again, unless the link is replaced. A stranger may not."""
    require_host(table, host)
    person = table.seats[seat].next_person
    if person and person.id == host.id:
        seating.stand(table, host)
    elif person:
        seating.unseat(table, person.id, bar=table.with_strangers)


def shut_out_visitors(table: TableState) -> None:
    """The invite was replaced or revoked: only those who sit or host stay let in."""
    table.link += 1
    table.claim = None
    table.writes.append(Membership.objects.filter(table_id=table.id, involved=False).delete)
