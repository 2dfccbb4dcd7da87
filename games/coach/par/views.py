"""A deal's par, for a script; and the page of a player's own form."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.bots import Level
from games.coach.habits import advice_for
from games.models import Par, Player
from games.players.identity import player_of

from .comparison import comparison_of
from .form import BOT_FORMS, DEALS, FEWEST_DEALS, Estimate, Form, form_of
from .graph import graph_of

DEALS_LISTED = 16


class Rung(NamedTuple):
    level: Level | None  # None for the player
    figure: float
    comparison: int = 0  # of the player with this bot: see `Estimate.compared_with`


@require_safe
@never_cache
def par(request: HttpRequest, replay_id: str, number: int) -> HttpResponse:
    """Only for someone who sat in the match. Anyone else gets null, as for a deal with no par."""
    player = player_of(request)
    rows = Par.objects.filter(match__replay_id=replay_id, number=number)
    row = rows.filter(match__participants__player=player).first() if player else None
    return JsonResponse({"comparison": row and comparison_of(row)})


@require_safe
@never_cache
def form(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    found = form_of(player) if player else None
    context: dict[str, Any] = {
        "window": DEALS,
        "fewest": FEWEST_DEALS,
        "latest": _latest(player, found) if player else [],
    }
    if found:
        context |= {"form": found, "graph": graph_of(found), "ladder": _ladder(found.estimate)}
    if player and (advice := advice_for(player)):
        context["habit"] = advice.in_words()
    return render(request, "par/form.html", context)


def _ladder(estimate: Estimate) -> list[Rung]:
    rungs = [Rung(level, figure, estimate.compared_with(figure)) for level, figure in BOT_FORMS.items()]
    return sorted([Rung(None, estimate.average), *rungs], key=lambda rung: -rung.figure)


def _latest(player: Player, found: Form | None) -> list[tuple[Par, float | None]]:
    """The latest deals, each with what it adds to the form, or None if it does not count."""
    worths = {each.deal.pk: each.worth for each in found.counted} if found else {}
    rows = player.pars.exclude(points=None, own_points=None).select_related("match").order_by("-dealt_at", "-id")
    return [(row, worths.get(row.pk)) for row in rows[:DEALS_LISTED]]
