"""The line for a seat: joining it, leaving it, and getting a seat from it."""

from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.rules import pair_of
from games.tables.actions import matches, seating
from games.tables.actions.guards import (
    require_allowed,
    require_host,
    require_not_barred,
    require_not_elsewhere,
    require_one_place,
    require_seat,
)
from games.tables.actions.people import settle
from games.tables.duties import GONE_HOME, GRACE
from games.tables.policy import Right
from games.tables.protocol import LineView, OtherTableView
from games.tables.state import Person, Rotation, TableState

MOST_PEOPLE = 12  # at both tables and in the line
_PARTNERSHIPS_KEPT = MOST_PEOPLE * (MOST_PEOPLE - 1) // 2


def join_line(table: TableState, person: Person) -> None:
    require_allowed(table, Right.LINE)
    require_not_barred(table, person)
    require_not_elsewhere(table, person)
    if table.has_turn(person.id):
        return
    require_one_place(table, person)
    if _available_seats(table, between_matches=_is_idle(table)):
        matches.end_left_over(table)
    if _is_full(table):
        text = _("Two tables and their line take %(count)d people. You can still watch.")
        raise RefusedError("line_full", text, status=409, count=MOST_PEOPLE)
    table.line.people.append(person)
    settle(table)


def sit_out(table: TableState, person: Person, *, out: bool) -> None:
    """Sit out, or stop sitting out. The person keeps their place in the line, or gets up at the next rotation."""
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


def configure(table: TableState, rotation: Rotation | None, second_table: bool | None) -> None:
    if rotation is not None:
        require_allowed(table, Right.LINE)
        table.line.rotation = rotation
    if second_table is not None:
        require_allowed(table, Right.LINE)
        table.line.second_table = second_table


def remove(table: TableState, player_id: int) -> None:
    table.line.people = [person for person in table.line.people if person.id != player_id]


def replace(table: TableState, player_id: int, person: Person) -> None:
    """Give `person` a player's place in the line and in the rotation."""

    def swapped(who: int) -> int:
        return person.id if who == player_id else who

    line = table.line
    line.people = [person if each.id == player_id else each for each in line.people]
    line.tickets = {swapped(who): ticket for who, ticket in line.tickets.items()}
    line.resting, line.winners = list(map(swapped, line.resting)), list(map(swapped, line.winners))
    line.partnered = [(swapped(one), swapped(other)) for one, other in line.partnered]


def line_view(table: TableState) -> LineView:
    other, shared = table.other, table.main.line if table.main else table.line
    return LineView(
        people=shared.people,
        resting=[*table.line.resting, *(other.line.resting if other else ())],
        offline=offline_in_line(table) if table.main is None else list(table.main.offline),
        full=_is_full(table),
        vacancy=bool(_available_seats(table, between_matches=_is_idle(table))),
        rotation=shared.rotation,
        second_table=shared.second_table,
        other=OtherTableView(other.id, other.is_main, other.seats, other.playing) if other else None,
    )


def is_ready(table: TableState, person: Person) -> bool:
    """Whether a person can play now. A short absence, such as a reload, does not cost them their turn."""
    return person.id not in table.line.resting and table.gone_for(person.id) < GRACE


def ready_in_line(table: TableState) -> list[Person]:
    return [person for person in table.line.people if is_ready(table, person)]


def offline_in_line(table: TableState) -> list[int]:
    return [person.id for person in table.line.people if person.id in table.absent]


def _is_full(table: TableState) -> bool:
    seated = sum(seat.next_person is not None for seat in table.seats)
    return seated + len(table.line.people) + len(table.elsewhere) >= MOST_PEOPLE


def serve(table: TableState) -> None:
    """Drop whoever no longer waits, and give available seats to the first people who are ready."""
    line = table.line
    if not (line.people or line.resting):
        return
    waiting = {each.id: each for each in line.people if table.place_of(each.id) is None and table.allows(Right.LINE)}
    line.people = [person for person in waiting.values() if table.gone_for(person.id) < GONE_HOME]
    seats = _available_seats(table, between_matches=not table.running)
    for number, person in zip(seats, ready_in_line(table), strict=False):
        line.people.remove(person)
        seating.give_seat(table, person, number)
    line.resting = [player for player in line.resting if table.has_turn(player)]


def note_match(table: TableState, winner: int | None) -> None:
    """Keep what the next rotation needs to know of the match that has just ended."""
    if not table.policy.family:
        return
    line, seated = table.line, [seat.person for seat in table.seats]
    line.winners = [person.id for seat, person in enumerate(seated) if person and pair_of(seat) == winner]
    losers_first = sorted((0, 2, 1, 3), key=lambda seat: pair_of(seat) == winner)
    ids = [person.id for seat in losers_first if (person := seated[seat])]
    line.tickets = with_tickets(line.tickets, ids)
    pairs = [(one.id, other.id) for one, other in zip(seated[:2], seated[2:], strict=True) if one and other]
    line.partnered = latest_partnerships([*line.partnered, *pairs])


def with_tickets(tickets: dict[int, int], seated: list[int]) -> dict[int, int]:
    """A ticket for each seated player. New tickets are numbered after the old ones, in the order given."""
    first = max(tickets.values(), default=0) + 1
    return {player: tickets.get(player, first + order) for order, player in enumerate(seated)}


def latest_partnerships(partnered: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Each partnership once, the most recent last."""
    latest_first = dict.fromkeys((min(pair), max(pair)) for pair in reversed(partnered))
    return list(latest_first)[:_PARTNERSHIPS_KEPT][::-1]


def _is_idle(table: TableState) -> bool:
    return table.running is None or table.running.left_over


def _available_seats(table: TableState, *, between_matches: bool) -> list[int]:
    """The free seats, and between matches those of people who have gone home, the usual host's last."""
    sitters = [(number, seat.person) for number, seat in enumerate(table.seats) if between_matches]
    sitters.sort(key=lambda each: each[1] == table.usual_host)
    return table.free_seats + [
        number for number, sitter in sitters if sitter and table.gone_for(sitter.id) >= GONE_HOME
    ]
