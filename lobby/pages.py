"""The home page, and the pages that are the same for everyone."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog

from games.coach.puzzles.progress import of_the_day
from games.coach.tutorial import script
from games.common.days import today
from games.models import Player
from games.players.habits import regional_rules, usual_level
from games.players.identity import player_of
from games.rules import Direction
from games.tables.state import DEFAULT_BOT

from .daily.attempts import DAILY, DAILY_PRACTICE
from .daily.progress import progress_of
from .matchmaking import pairs, tickets
from .offline import copy, home_screen
from .tables.my_tables import my_tables
from .tournaments.own_data import tournaments_of

_TOURNAMENTS_OFFERED_FOR = timedelta(days=14)
_A_YEAR = 365 * 24 * 3600
_catalog = JavaScriptCatalog.as_view(packages=["games"])  # ours alone, without the admin's


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if player is None and "guest" in request.GET and (guest := home_screen.guest_of(request.GET["guest"])):
        return render(request, "offline/continue.html", {"guest": guest})
    others = tickets.held_tickets().exclude(player=player)
    context: dict[str, Any] = {
        "queue": {"waiting": others.count(), "patience": tickets.PATIENCE.seconds},
        "daily": progress_of(player),
        "player": player,
        "level": (player and usual_level(player)) or DEFAULT_BOT,
    }
    if player:
        context |= {
            **_going_back(player),
            "regular": player if player.participations.exists() else None,
            "puzzle_answered": player.puzzle_answers.filter(puzzle=of_the_day(today()).id).exists(),
        }
    return render(request, "pages/home.html", context)


@require_safe
@never_cache
def going_back(request: HttpRequest) -> HttpResponse:
    """The part of the home page that is kept live."""
    player = player_of(request)
    return render(request, "pages/going_back.html", _going_back(player) if player else {})


def _going_back(player: Player) -> dict[str, Any]:
    lately, pair = timezone.now() - _TOURNAMENTS_OFFERED_FOR, pairs.awaiting(player)
    return {
        "partner": pair and {"player": pair.other_than(player.pk), "url": pairs.path_of(pair)},
        "tables": my_tables(player, most=3, leaving_out={DAILY.kind, DAILY_PRACTICE.kind}),
        "tournaments": [each for each in tournaments_of(player) if each.used_at > lately][:2],
    }


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/learn.html", {"to_the_left": regional_rules().direction is Direction.CLOCKWISE})


@require_safe
def tutorial(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/tutorial.html", {"tutorial": script()})


@require_safe
@never_cache
def manifest(request: HttpRequest) -> HttpResponse:
    context = {"start": home_screen.start_address(request)}
    return render(request, "pages/manifest.webmanifest", context, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker looks after only the addresses below its own."""
    return render(request, "pages/service_worker.js", content_type="text/javascript")


@require_safe
@conditional_page
def javascript_catalog(request: HttpRequest) -> HttpResponse:
    language = request.GET.get("lang")
    with translation.override(language if language in dict(settings.LANGUAGES) else translation.get_language()):
        response: HttpResponse = _catalog(request)  # type: ignore[assignment]
    patch_cache_control(response, max_age=_A_YEAR if request.GET.get("release") == copy.release() else 600)
    return response
