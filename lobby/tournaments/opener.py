"""What a tournament's tables ask of it, and tell it."""

from typing import Any

from django.http import HttpRequest

from games import clock
from games.models import Match, Player
from games.players.identity import player_of
from games.tables.hooks import TablePurpose
from games.tables.state import TableState
from lobby.models import Sitting

from .hall.views import own_call
from .online.duplicate import hashes_of
from .online.entrants import entrant_of, take_up
from .online.tables import OPENER
from .overview import Overview
from .sittings import ATTEND


class TournamentPurpose(TablePurpose):
    name = OPENER
    template = "tournaments/table.html"

    def page_context(self, request: HttpRequest, table: TableState) -> dict[str, Any]:
        sitting = (
            Sitting.objects.filter(table_id=table.id, tournament__hidden=False).select_related("tournament").first()
        )
        if sitting is None:
            return {}
        overview = Overview(sitting.tournament)
        encounter = overview.course.by_key.get(sitting.key)
        here = overview.rows([encounter])[0] if encounter else None
        still_here = here and here.live and here.live.pk == sitting.pk
        return {
            **own_call(overview, entrant_of(sitting.tournament, player_of(request))),
            "here": here,
            "still_here": still_here,
            "hashes": here
            and sitting.duplicate
            and hashes_of(sitting.tournament, sitting.lot, sitting.regulation["deals"]),
            "lot": sitting.lot,
        }

    def seat_carried(self, table: TableState, owner: Player, receiver: Player) -> None:
        for entrant in owner.entrants.filter(tournament__sittings__table=table.id):
            take_up(entrant, receiver)

    def match_ended(self, match: Match) -> None:
        for tournament_id in Sitting.objects.filter(table_id=match.table_id).values_list("tournament_id", flat=True):
            clock.wake(ATTEND, tournament_id)
