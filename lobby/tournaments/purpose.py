"""The link from an online table back to its tournament."""

from typing import Any

from django.http import HttpRequest

from games import clock
from games.models import Match, Player
from games.players.identity import player_of
from games.tables.hooks import TablePurpose
from games.tables.state import TableState
from lobby.models import OnlineEncounter

from .hall.views import own_call
from .online.duplicate import hashes_of
from .online.entrants import entrant_of, take_up
from .online.tables import PURPOSE
from .online_encounters import SUPERVISE
from .overview import Overview


class TournamentPurpose(TablePurpose):
    name = PURPOSE
    template = "tournaments/table.html"

    def page_context(self, request: HttpRequest, table: TableState) -> dict[str, Any]:
        online = (
            OnlineEncounter.objects.filter(table_id=table.id, tournament__hidden=False)
            .select_related("tournament")
            .first()
        )
        if online is None:
            return {}
        overview = Overview(online.tournament)
        encounter = overview.progress.by_key.get(online.key)
        here = overview.rows([encounter])[0] if encounter else None
        still_here = here and here.live and here.live.pk == online.pk
        return {
            **own_call(overview, entrant_of(online.tournament, player_of(request))),
            "here": here,
            "still_here": still_here,
            "hashes": here
            and online.duplicate
            and hashes_of(online.tournament, online.lot, online.regulation["deals"]),
            "lot": online.lot,
        }

    def seat_carried(self, table: TableState, giver: Player, receiver: Player) -> None:
        for entrant in giver.entrants.filter(tournament__online_encounters__table=table.id):
            take_up(entrant, receiver)

    def match_ended(self, match: Match) -> None:
        for tournament_id in OnlineEncounter.objects.filter(table_id=match.table_id).values_list(
            "tournament_id", flat=True
        ):
            clock.wake(SUPERVISE, tournament_id)
