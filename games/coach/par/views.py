"""A deal's par, for a script; and the page of a player's own form."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.bots import Level
from games.models import Par, Player
from games.players.identity import player_of

from .comparing import comparison_of
from .form import DEALS, RUNGS, TELLING, Estimate, Form, form_of
from .graph import graph_of

DEALS_LISTED = 16


class Rung(NamedTuple):
    level: Level | None  # None for the player
    figure: float
    standing: int = 0


@require_safe
@never_cache
def par(request: HttpRequest, replay_id: str, number: int) -> HttpResponse:
    """For whoever sat in the match. Anyone else is told what they would be of a deal with no par."""
    player = player_of(request)
    rows = Par.objects.filter(match__replay_id=replay_id, number=number)
    row = rows.filter(match__participants__player=player).first() if player else None
    return JsonResponse({"comparison": row and comparison_of(row)})


@require_safe
@never_cache
def form(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    found = form_of(player) if player else None
    context: dict[str, Any] = {"window": DEALS, "telling": TELLING, "latest": _latest(player, found) if player else []}
    if found:
        context |= {"form": found, "graph": graph_of(found), "ladder": _ladder(found.estimate)}
    return render(request, "par/form.html", context)


def _ladder(estimate: Estimate) -> list[Rung]:
    rungs = [Rung(level, figure, estimate.standing(figure)) for level, figure in RUNGS.items()]
    return sorted([Rung(None, estimate.average), *rungs], key=lambda rung: -rung.figure)


def _latest(player: Player, found: Form | None) -> list[tuple[Par, float | None]]:
    """Each with what it is worth to the form, if it counts."""
    worths = {each.deal.pk: each.worth for each in found.counted} if found else {}
    rows = player.pars.exclude(points=None, own_points=None).select_related("match").order_by("-dealt_at", "-id")
    return [(row, worths.get(row.pk)) for row in rows[:DEALS_LISTED]]
