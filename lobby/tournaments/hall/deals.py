"""A duplicate round's page: the hashes of its deals beforehand, and each deal across the tables afterwards."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.rules import sort_hand
from lobby.models import OnlineEncounter
from lobby.tournaments import access
from lobby.tournaments.engine.duplicate import deal_scores
from lobby.tournaments.engine.regulation import DEAL_POINTS
from lobby.tournaments.online import duplicate
from lobby.tournaments.online.tables import matches_of
from lobby.tournaments.overview import Overview
from lobby.tournaments.wording import label


@require_safe
@never_cache
def round_deals(request: HttpRequest, tournament_id: str, round_id: int) -> HttpResponse:
    tournament = access.open_tournament(request, tournament_id)
    overview = Overview(tournament)
    if round_id not in overview.state.rounds or not overview.regulation.duplicate:
        raise Http404
    lot = overview.state.rounds[round_id].lot
    field = duplicate.field_of(tournament, lot)
    count = field[0].regulation["deals"] if field else overview.regulation.deals
    context = {
        "tournament": tournament,
        "overview": overview,
        "round_id": round_id,
        "lot": lot,
        "title": overview.round_titles[round_id],
        "hashes": duplicate.hashes_of(tournament, lot, count),
        "deals": field and _across_the_tables(overview, lot, count, [each for each in field if each.taken]),
    }
    return render(request, "tournaments/deals.html", context)


def _across_the_tables(overview: Overview, lot: str, count: int, field: list[OnlineEncounter]) -> list[dict[str, Any]]:
    packs = duplicate.packs_of(overview.tournament, lot, count)
    replays = dict(matches_of(field).filter(ending="won", hidden=False).values_list("purpose", "replay_id"))
    deals = []
    for at, pack in enumerate(packs.packs):
        deal, _proof = packs.deal(at + 1)
        par = next((online.pars[at] for online in field if online.pars), None)
        scores = deal_scores({online.key: online.taken[at] for online in field}, par)
        tables = [
            {
                "pairs": [label(overview.state, entry) for entry in online.meeting],
                "taken": (online.taken[at], DEAL_POINTS - online.taken[at]),
                "scores": (float(scores[online.key]), float(DEAL_POINTS - scores[online.key])),
                "replay": replays.get(str(online.pk)),
            }
            for online in sorted(field, key=lambda online: -online.taken[at])
        ]
        hands = [
            {"side": "AB"[seat % 2], "cards": sort_hand(hand), "deals": seat == deal.dealer}
            for seat, hand in enumerate(deal.hands)
        ]
        pars = None if par is None else (par, DEAL_POINTS - par)
        deals.append({"hands": hands, "turned": deal.turned, "tables": tables, "pars": pars, "secret": pack.secret})
    return deals
