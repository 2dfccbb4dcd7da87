"""Taking a seat, giving it up, and passing it on."""

from datetime import timedelta
from functools import partial

from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Ending
from games.tables import archive, hooks
from games.tables.state import DEFAULT_BOT, Person, Seat, TableState

from . import matches
from .guards import (
    require_no_match,
    require_not_barred,
    require_not_blocked,
    require_not_elsewhere,
    require_one_place,
    require_seat,
)
from .people import pass_on_turn, settle, substitute


def sit(table: TableState, person: Person, seat: int) -> None:
    if table.place_of(person.id) == seat:
        return
    require_not_barred(table, person)
    require_not_blocked(table, person)
    require_not_elsewhere(table, person)
    require_one_place(table, person)
    matches.end_left_over(table)
    if seat not in table.free_seats:
        raise RefusedError("seat_taken", _("That seat is taken."), status=409)
    if table.seat_of(person.id) is not None:
        require_no_match(table)
    _vacate(table, person.id)
    give_seat(table, person, seat)
    settle(table, newcomer=person.id)


def give_seat(table: TableState, person: Person, seat: int) -> None:
    """During a match the seat is only promised: nobody may see two hands of one deal."""
    if table.running:
        table.seats[seat].waiting = person
    else:
        table.seats[seat] = Seat(person)


def stand(table: TableState, person: Person) -> None:
    seat = table.seat_of(person.id)
    if table.running and seat is not None:
        matches.record_leaver(table, table.running, seat, person)
    _vacate(table, person.id)
    settle(table)


def give_up_second_place(table: TableState, person: Person) -> None:
    """For two players who turn out to be one. It is no walkout, and the match will not show them on both sides."""
    seat = table.seat_of(person.id)
    if table.running and seat is not None:
        table.running.cards_played.get(seat, {}).pop(person.id, None)
        table.writes.append(partial(archive.disown, table.running.id, seat, person.id))
    _vacate(table, person.id)
    settle(table)


def leave(table: TableState, person: Person) -> None:
    _stop_hosting(table, person.id)
    stand(table, person)
    if table.policy.solo and not table.people:
        matches.close_table(table, Ending.ABANDONED)


def unseat(table: TableState, player_id: int, *, bar: bool = False) -> None:
    """Remove a player against their will. It is no walkout, but they cannot win a rated match that is running."""
    seat = table.seat_of(player_id)
    if table.running and table.running.rated and seat is not None:
        table.writes.append(partial(archive.mark_left, table.running.id, seat, player_id, counted=False))
    _stop_hosting(table, player_id)
    _vacate(table, player_id)
    if bar and player_id not in table.barred:
        table.barred.append(player_id)
    settle(table)


def free_seats_of_the_absent(table: TableState, at_least: timedelta = timedelta(0)) -> None:
    """Before a match, free the seats of those who have been disconnected so long. They would hold everyone up."""
    for player_id in table.absent:
        if table.gone_for(player_id) >= at_least:
            _vacate(table, player_id)
    settle(table)


def carry(table: TableState, giver: Person, receiver: Person) -> None:
    """Move a seat, with any hosting, to the same person in another browser."""
    require_seat(table, giver)
    if receiver.id != giver.id:
        move_place(table, giver.id, receiver)


def move_place(table: TableState, player_id: int, receiver: Person) -> None:
    """Give a player's seat or place in the line, and any hosting, to the same person in another browser."""
    seat = table.seat_of(player_id)
    if seat is not None:
        require_may_take_over(table, receiver, seat)
    elif table.has_turn(player_id):
        require_not_barred(table, receiver)
    substitute(table, player_id, receiver)
    if seat is None:
        settle(table, newcomer=receiver.id)
    else:
        take_over(table, receiver, seat)


def require_may_take_over(table: TableState, person: Person, seat: int) -> None:
    require_not_barred(table, person)
    require_not_blocked(table, person)
    require_not_elsewhere(table, person)
    if table.place_of(person.id) is not None:
        raise RefusedError("already_seated", _("You already have a seat at this table."), status=409)
    deal = table.running.deal if table.running else None
    if deal and not deal.is_over and deal.seen.get(person.id, seat) != seat:
        raise RefusedError("seen_other_hand", _("You have seen another hand of this deal. Wait for the next one."))


def take_over(table: TableState, person: Person, seat: int) -> None:
    """Give someone a person's seat at once, hand and all."""
    if (sitter := table.seats[seat].person) and sitter.id != person.id:
        pass_on_turn(table, sitter.id, person)
    table.seats[seat] = Seat(person)
    if match := table.running:
        if match.deal:
            match.deal.seen[person.id] = seat
        matches.enrol_arrivals(table, match, from_deal=len(match.results) + 1, only=seat)
    settle(table, newcomer=person.id)


def _vacate(table: TableState, player_id: int) -> None:
    hooks.lobby.line.remove(table, player_id)
    for number, seat in enumerate(table.seats):
        if seat.waiting and seat.waiting.id == player_id:
            seat.waiting = None
        if seat.person and seat.person.id == player_id:
            table.seats[number] = Seat(bot=DEFAULT_BOT if table.running else None)


def _stop_hosting(table: TableState, player_id: int) -> None:
    if table.host and table.host.id == player_id:
        table.host = None
    if table.usual_host and table.usual_host.id == player_id:
        table.usual_host = None
