"""What the host may do."""

from collections.abc import Collection
from functools import partial
from typing import Any, Literal

from django.utils.translation import gettext_lazy as _
from msgspec import Struct, ValidationError

from games.bots import Level
from games.common.refusals import RefusedError, malformed
from games.models import Ending, Membership
from games.players import habits
from games.rules import HouseRules
from games.rules.values import changed_rules
from games.tables import archive, hooks
from games.tables.duties import GONE_HOME, GRACE
from games.tables.policy import Right
from games.tables.state import Pace, Person, Rotation, TableState

from . import lending, matches, seating
from .guards import friends_only, not_owner, require_allowed, require_host, require_match


class Choices(Struct, kw_only=True):
    """Settings to change; None leaves one as it is."""

    rules: dict[str, Any] | None = None  # only those named change
    pace: Pace | None = None
    spectators: bool | None = None
    unlisted: bool | None = None
    clock: Literal[0, 15, 30, 60] | None = None
    hints: bool | None = None
    public: bool | None = None
    rotation: Rotation | None = None
    second_table: bool | None = None


def start(table: TableState, host: Person) -> None:
    require_host(table, host)
    require_allowed(table, Right.START)
    if set(table.people) != {host.id}:
        matches.require_between_matches(table)
    matches.end_left_over(table)
    if table.running and table.running.deal is None:
        return  # a second tap on the button
    if table.policy.with_strangers:
        seating.free_seats_of_the_absent(table)
    if table.policy.family:
        seating.free_seats_of_the_absent(table, GONE_HOME)
    matches.start_match(table)
    for seat in table.seats if table.policy.family else ():
        seat.away = seat.person is not None and table.gone_for(seat.person.id) >= GRACE


def end(table: TableState, host: Person) -> None:
    """End the match unfinished. It counts for nobody."""
    require_host(table, host)
    require_allowed(table, Right.END)
    matches.end_match(table, require_match(table), Ending.ABANDONED)


def configure(table: TableState, host: Person, choices: Choices) -> None:
    require_host(table, host)
    if choices.public not in (None, table.public):
        matches.require_between_matches(table)
        require_allowed(table, Right.PUBLIC)
        lending.require_not_borrower(table, host)
        if table.policy.family and host.id not in table.owners:
            raise not_owner()
        if len(table.humans) < len(table.people):
            raise friends_only()
        if table.is_crowded:
            raise RefusedError("has_line", _("A table with a line or a second table cannot be listed in the lobby."))
        (lending.make_public if choices.public else lending.make_private)(table)
    if choices.rules is not None:
        require_allowed(table, Right.RULES)
        table.rules = _changed_rules(table.rules, choices.rules)
        table.writes.append(partial(habits.remember_rules, host.id, table.rules))
    hooks.lobby.line.configure(table, choices.rotation, choices.second_table)
    table.pace = choices.pace or table.pace  # kept even where another is in force
    if choices.clock is not None and choices.clock != table.clock:
        require_allowed(table, Right.CLOCK)
        matches.require_between_matches(table)
        table.chosen_clock = choices.clock
    if choices.hints not in (None, table.hints):
        require_allowed(table, Right.HINTS)
        matches.require_between_matches(table)
        table.chosen_hints = not table.chosen_hints
    if choices.spectators not in (None, table.spectators):
        require_allowed(table, Right.SPECTATORS)
        table.chosen_spectators = not table.chosen_spectators
    if choices.unlisted is not None:
        _configure_listing(table, unlisted=choices.unlisted)


def _configure_listing(table: TableState, *, unlisted: bool) -> None:
    """Matches are made public one at a time, each on its result. They are taken back all at once."""
    if unlisted != table.unlisted:
        require_allowed(table, Right.UNLISTED)
    if unlisted and table.allows(Right.UNLISTED):
        table.published = ""
        table.writes.append(partial(archive.unlist_matches, table.id, table.kind))
    elif not unlisted and table.unlisted and table.match and table.match.ending is Ending.WON:
        table.published = table.match.id
        table.writes.append(partial(archive.list_match, table.match.id))


def _changed_rules(rules: HouseRules, changes: dict[str, Any]) -> HouseRules:
    try:
        return changed_rules(rules, changes)
    except ValidationError as error:
        raise malformed(error) from None


def set_bot(table: TableState, host: Person, seat: int, level: Level | None) -> None:
    require_host(table, host)
    require_allowed(table, Right.BOT)
    if table.seats[seat].person:
        raise RefusedError("seat_taken", _("That seat is taken."))
    if level is None:
        matches.require_between_matches(table)
    else:
        table.writes.append(partial(habits.remember_level, host.id, level))
    table.seats[seat].bot = level


def swap_seats(table: TableState, host: Person, seat: int, other: int) -> None:
    require_host(table, host)
    require_allowed(table, Right.SWAP)
    matches.require_between_matches(table)
    table.seats[seat], table.seats[other] = table.seats[other], table.seats[seat]
    table.claim = None


def remove(table: TableState, host: Person, seat: int) -> None:
    """Take someone off their seat. A friend may sit down again, but a stranger may not."""
    require_host(table, host)
    require_allowed(table, Right.REMOVE)
    person = table.seats[seat].next_person
    if person and person.id == host.id:
        seating.stand(table, host)
    elif person:
        seating.unseat(table, person.id, bar=table.policy.with_strangers)


def shut_out_visitors(table: TableState, keep: Collection[int] = ()) -> None:
    """The invite was replaced or revoked: only those who sit or host stay let in, and the players in `keep`."""
    table.link += 1
    table.claim = None
    visitors = Membership.objects.filter(table_id=table.id, involved=False)
    table.writes.append(visitors.exclude(player__in={*table.elsewhere, *keep}).delete)
