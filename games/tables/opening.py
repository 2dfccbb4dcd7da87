"""The one way to open a table."""

from collections.abc import Sequence

from django.utils import timezone

from games.bots import Level
from games.codes import new_id
from games.rules import CLASSIC, SEATS, HouseRules

from .actions.matches import start_match
from .policy import Policy
from .sources import FAIR_SHUFFLE, Source
from .state import DEFAULT_BOT, Person, Purpose, Seat, TableState
from .store import insert

Occupant = Person | Level | None


def open_table(
    policy: Policy,
    seats: Sequence[Occupant],
    rules: HouseRules = CLASSIC,
    *,
    deals: Source | None = FAIR_SHUFFLE,
    purpose: Purpose | None = None,
    level: Level = DEFAULT_BOT,
) -> TableState:
    """Its first match starts at once, with bots of `level` in the empty seats, unless `deals` is None.

    Where the policy has a host, it is the first person seated. The table stands still until one of its people connects.
    """
    taken = [Seat(who) if isinstance(who, Person) else Seat(bot=who) for who in seats]
    table = TableState(new_id(), policy.kind, taken, rules, purpose, level=level)
    if policy.hosted:
        table.host = table.usual_host = next(iter(table.people.values()), None)
        table.owners = [table.host.id] if table.host and policy.family else []
    if deals is not None:
        start_match(table, deals)
    table.absent = dict.fromkeys(table.people, timezone.now())
    insert(table)
    return table


def among_bots(person: Person, level: Level = DEFAULT_BOT, seat: int = 0) -> list[Occupant]:
    return [person if number == seat else level for number in SEATS]
