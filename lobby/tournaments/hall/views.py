"""A tournament's public pages, and the way in by a personal link."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common.pages import get_or_post
from games.players.identity import ensure_player, player_of
from lobby.links import find_by_code, shareable
from lobby.models import Entrant
from lobby.tournaments import access, editions, entry_links
from lobby.tournaments.online import entrants, supervising
from lobby.tournaments.overview import Overview
from lobby.tournaments.pair_view import PairView

from . import television
from .calendars import subscription


@require_safe
@never_cache
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found, player = access.open_tournament(request, tournament_id), player_of(request)
    overview, entrant = Overview(found), entrants.entrant_of(found, player)
    round_id = overview.round_asked(request.GET.get("round", ""))
    asked = next((id_ for id_ in overview.state.entries if str(id_) == request.GET.get("pair")), None)
    followed = entry_links.entry_of(found, player)
    context = {
        **own_call(overview, entrant),
        "round_id": round_id,
        "round": cache(lambda: round_id and overview.round(round_id)),
        "last_round": cache(lambda: overview.last_round and overview.round(overview.last_round)),
        "shows_last_round": round_id == overview.round_ahead,
        "asked": (entry := asked or followed) and PairView(overview, entry),
        "own_link": followed and entry_links.links_of(found, [followed])[followed].code,
        "subscription": subscription(request, overview),
        "editions": editions.editions_of(found),
        "has_desk": access.organiser_of(found, player),
    }
    return render(request, "tournaments/hall.html", context)


def own_call(overview: Overview, entrant: Entrant | None) -> dict[str, Any]:
    """What tournaments/parts/next.html needs to tell an entrant where they play."""
    context: dict[str, Any] = {"tournament": overview.tournament, "overview": overview}
    entry = overview.state.entry_with(entrant.person) if entrant else None
    if entrant is None or entry is None:
        return context
    own = PairView(overview, entry)
    live = own.next.live if own.next else None
    seat = live.table_id if live and entrant.person in live.seats else None
    return {**context, "own": own, "entrant": entrant, "own_name": own.pair.names[entrant.person], "own_table": seat}


@require_safe
@never_cache
def on_television(request: HttpRequest, tournament_id: str) -> HttpResponse:
    overview = Overview(access.open_tournament(request, tournament_id))
    context = {
        "tournament": overview.tournament,
        "overview": overview,
        "slides": lambda: television.slides_of(overview),
        "public": shareable(request, reverse("tournament", args=[overview.tournament.pk])),
    }
    return render(request, "tournaments/television.html", context)


@get_or_post
@never_cache
def personal_link(request: HttpRequest, code: str) -> HttpResponse:
    """An entrant's own link. Only a POST takes the seat, so that a link preview does not."""
    entrant = find_by_code(request, Entrant.objects.all(), code)
    overview = Overview(access.open_tournament(request, entrant.tournament_id)) if entrant else None
    context = own_call(overview, entrant) if overview else {}
    if entrant is None or "own" not in context:
        raise access.wrong_link()
    if request.method == "POST":
        entrants.take_up(entrant, ensure_player(request), context["own_name"])
        supervising.supervise_now(entrant.tournament_id, entrant.person)
    elif (player := player_of(request)) is None or entrant.player_id != player.pk:
        return render(request, "tournaments/personal_link.html", context)
    return (
        redirect("table", context["own_table"])
        if context["own_table"]
        else redirect("tournament", entrant.tournament_id)
    )
