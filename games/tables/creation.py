"""New tables. Each stands still until one of its people connects."""

from collections.abc import Sequence

from django.utils import timezone

from games.bots import Level
from games.codes import new_id
from games.rules import CLASSIC, SEATS, Deal, HouseRules

from .matches import start_match
from .state import DEFAULT_BOT, Kind, Person, Seat, TableState
from .store import insert


def create_solo_table(
    person: Person, level: Level = DEFAULT_BOT, rules: HouseRules = CLASSIC, seat: int = 0, practice: Deal | None = None
) -> TableState:
    """A match against bots; with `practice`, only the rest of that deal."""
    seats = [Seat(person) if number == seat else Seat(bot=level) for number in SEATS]
    table = TableState(new_id(), Kind.SOLO, seats, rules, host=person, owner=person)
    start_match(table, practice=practice)
    return _inserted(table)


def create_private_table(host: Person) -> TableState:
    return _inserted(TableState(new_id(), Kind.PRIVATE, [Seat(host), Seat(), Seat(), Seat()], host=host, owner=host))


def create_matchmade_table(people: Sequence[Person | None]) -> TableState:
    """`people` are by seat, with None for a bot."""
    table = TableState(new_id(), Kind.MATCHMADE, [Seat(person) for person in people])
    start_match(table)
    return _inserted(table)


def _inserted(table: TableState) -> TableState:
    table.absent = dict.fromkeys(table.people, timezone.now())
    insert(table)
    return table
