"""The line of those who wait for a seat: who is in it, and who of them could play now."""

from datetime import timedelta

from django.utils import timezone

from games.rules import pair_of

from .duties import GRACE
from .policy import Right
from .state import Person, Seat, TableState

MOST_PEOPLE = 12  # at both tables and in the line
GONE_HOME = timedelta(hours=2)
_PARTNERSHIPS_KEPT = MOST_PEOPLE * (MOST_PEOPLE - 1) // 2


def is_ready(table: TableState, person: Person) -> bool:
    """A reload, or a move from one table to the other, does not cost a turn."""
    return person.id not in table.line.resting and _gone_for(table, person) < GRACE


def ready_in_line(table: TableState) -> list[Person]:
    return [person for person in table.line.people if is_ready(table, person)]


def is_full(table: TableState) -> bool:
    seated = sum(seat.next_person is not None for seat in table.seats)
    return seated + len(table.line.people) + len(table.elsewhere) >= MOST_PEOPLE


def serve(table: TableState) -> None:
    """Drop whoever no longer waits, and give any seat that is to be had to the first who is ready."""
    line = table.line
    waiting = {each.id: each for each in line.people if table.place_of(each.id) is None and table.allows(Right.LINE)}
    line.people = [person for person in waiting.values() if _gone_for(table, person) < GONE_HOME]
    for number, person in zip(seats_to_be_had(table), ready_in_line(table), strict=False):
        line.people.remove(person)
        give_seat(table, person, number)
    line.resting = [player for player in line.resting if table.has_turn(player)]


def give_seat(table: TableState, person: Person, seat: int) -> None:
    """During a match the seat is only promised: nobody may see two hands of one deal."""
    if table.running:
        table.seats[seat].waiting = person
    else:
        table.seats[seat] = Seat(person)


def note_match(table: TableState, winner: int | None) -> None:
    """Keep what the next rotation needs to know of the match that has just ended."""
    line, seated = table.line, [seat.person for seat in table.seats]
    line.winners = [person.id for seat, person in enumerate(seated) if person and pair_of(seat) == winner]
    losers_first = sorted((0, 2, 1, 3), key=lambda seat: pair_of(seat) == winner)
    ids = [person.id for seat in losers_first if (person := seated[seat])]
    line.tickets = with_tickets(line.tickets, ids)
    pairs = [(one.id, other.id) for one, other in zip(seated[:2], seated[2:], strict=True) if one and other]
    line.partnered = latest_partnerships([*line.partnered, *pairs])


def with_tickets(tickets: dict[int, int], seated: list[int]) -> dict[int, int]:
    """Those who have none yet are numbered after the others, in the order given."""
    first = max(tickets.values(), default=0) + 1
    return {player: tickets.get(player, first + order) for order, player in enumerate(seated)}


def latest_partnerships(partnered: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Each once, where it last was."""
    latest_first = dict.fromkeys((min(pair), max(pair)) for pair in reversed(partnered))
    return list(latest_first)[:_PARTNERSHIPS_KEPT][::-1]


def seats_to_be_had(table: TableState) -> list[int]:
    """The free ones, and between matches those that were left warm on an earlier evening, the host's last."""
    owners = [(number, seat.person) for number, seat in enumerate(table.seats) if not table.running]
    owners.sort(key=lambda each: each[1] == table.owner)
    return table.free_seats + [number for number, owner in owners if owner and _gone_for(table, owner) >= GONE_HOME]


def _gone_for(table: TableState, person: Person) -> timedelta:
    since = table.absent.get(person.id)
    return timezone.now() - since if since else timedelta(0)
