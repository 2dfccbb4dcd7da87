"""A tournament's kinds of table, and what is done to one."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Ending, Match
from games.rules import HouseRules
from games.tables.actions import matches, seating
from games.tables.policy import Company, CountsAs, MatchPolicy, Policy, WhenEmpty
from games.tables.sources import Source
from games.tables.state import Person, TableState
from lobby.models import OnlineEncounter

PURPOSE = "tournament"

TOURNAMENT = Policy(
    kind="tournament",
    company=Company.STRANGERS,
    matches=MatchPolicy(_("Tournament"), CountsAs.ONLINE),
    open_to_all=True,
    clock=45,
    spectators=True,
    hushed=True,
    when_empty=WhenEmpty.NOTHING,
)
DUPLICATE = replace(TOURNAMENT, kind="duplicate", open_to_all=False, spectators=False, secret_deals=True)


def matches_of(online_encounters: Sequence[OnlineEncounter]) -> QuerySet[Match]:
    return Match.objects.filter(opener=PURPOSE, purpose__in=[str(online.pk) for online in online_encounters]).order_by(
        "id"
    )


def misplaced(table: TableState, people: Sequence[Person | None]) -> dict[int, Person | None]:
    """The seats that have the wrong person, with the right one. None stands for a bot."""
    deal = table.running.deal if table.running else None
    seen = deal.seen if deal and not deal.is_over else {}
    found = {}
    for number, (seat, person) in enumerate(zip(table.seats, people, strict=True)):
        welcome = person and person.id not in table.barred and seen.get(person.id, number) == number
        wanted = person if welcome else None
        if (seat.person and seat.person.id) != (wanted and wanted.id):
            found[number] = wanted
    return found


def arrange(table: TableState, people: Sequence[Person | None], *, paused: bool) -> None:
    changes = misplaced(table, people)
    for number, person in changes.items():
        sitter = table.seats[number].person
        if sitter and (person is None or sitter.id in {other.id for other in people if other}):
            seating.unseat(table, sitter.id)
    for number, person in changes.items():
        if person:
            seating.take_over(table, person, number)
    if table.running and table.paused != paused:
        table.paused, table.running.since = paused, timezone.now()


def start(table: TableState, rules: HouseRules, deals: Source) -> None:
    """A bot plays at once for whoever is not there, until they come."""
    if table.running:
        return
    table.rules = rules
    matches.start_match(table, deals)
    for seat in table.seats:
        seat.away = seat.person is not None and seat.person.id in table.absent


def stop(table: TableState) -> None:
    if table.running:
        matches.end_match(table, table.running, Ending.STOPPED)
