from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec import DecodeError, json

from games.common.refusals import malformed
from games.players.identity import player_of
from games.tables.house_rules import form_fields

from . import encounters, seasons


@require_safe
def pad(request: HttpRequest) -> HttpResponse:
    return render(request, "pad/pad.html", {"house_rules": form_fields()})


@require_safe
@never_cache
def places(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    return JsonResponse({"places": [*encounters.places_of(player), *seasons.places_of(player)] if player else []})


@require_POST
def send(request: HttpRequest) -> HttpResponse:
    try:
        match = json.decode(request.POST.get("match", ""), type=seasons.PadMatch)
    except DecodeError as error:
        raise malformed(error) from None
    seasons.send(player_of(request), match)
    return JsonResponse({"sent": True})
