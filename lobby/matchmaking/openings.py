"""Bots' seats at matchmade tables, which later arrivals take between deals."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Membership, Table
from games.rules import score_deal
from games.tables.actions import seating
from games.tables.state import MatchState, TableState
from games.tables.store import change_table, states_of

from .grouping import Party, seats_for
from .tables import MATCHMADE

SOON = 16  # cards: four tricks take about as long as the wait for bots
_TABLES_TRIED = 40


@dataclass(frozen=True)
class Opening:
    table: TableState
    former: set[int]  # those waiting who have been at this table, and chose to leave it
    cards_left: int  # until the next deal

    def suits(self, party: Party) -> bool:
        return self.former.isdisjoint(party.ids) and _seats(self.table, party) is not None


def openings_for(waiting: Sequence[Party]) -> list[Opening]:
    """The tables with a bot's seat for these players, soonest next deal first."""
    if not waiting:
        return []
    rows = Table.objects.filter(kind=MATCHMADE.kind, live=True, playing=True, free_seats__gt=0)
    tables = [table for _row, table in states_of(rows.order_by("-created_at")[:_TABLES_TRIED])]
    memberships = Membership.objects.filter(
        table__in=[table.id for table in tables], player__in=[player for party in waiting for player in party.ids]
    )
    been = list(memberships.values_list("table_id", "player_id"))
    openings = [
        Opening(table, {player for table_id, player in been if table_id == table.id}, _cards_left(table.running))
        for table in tables
        if table.running
    ]
    return sorted(openings, key=lambda opening: opening.cards_left)


def take(opening: Opening, party: Party) -> bool:
    """Take the seats. Returns False if they are no longer free."""

    def sit_down(table: TableState) -> None:
        seats = _seats(table, party)
        if seats is None:
            raise RefusedError("seat_taken", _("That seat is taken."))
        for person, seat in zip(party.people, seats, strict=True):
            seating.sit(table, person, seat)

    try:
        change_table(opening.table.id, sit_down)
    except RefusedError:
        return False
    return True


def _seats(table: TableState, party: Party) -> list[int] | None:
    if table.running is None or _may_be_last_deal(table.running) or not party.gets_on_with(table.people):
        return None
    if not any(seat.person and not seat.away and seat.person.id not in table.absent for seat in table.seats):
        return None  # there would be only bots to play with
    return seats_for(party, table.free_seats)


def _cards_left(match: MatchState) -> int:
    return 40 - len(match.deal.played) if match.deal else 0


def _may_be_last_deal(match: MatchState) -> bool:
    """Whether the match would end if a pair took all that is left of this deal, so that no seat is worth having."""
    if match.deal is None or match.deal.is_over:
        return False
    points, tricks, score = match.deal.position.points, match.deal.position.tricks_won, match.score
    best_cases = (
        ((120 - points[1], points[1]), (10 - tricks[1], tricks[1])),
        ((points[0], 120 - points[0]), (tricks[0], 10 - tricks[0])),
    )
    return any(score.after(score_deal(*case, match.rules, score.ties)).is_over(match.rules) for case in best_cases)
