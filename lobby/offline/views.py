from dataclasses import asdict

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.common.refusals import RefusedError
from games.players import habits
from games.players.identity import GUEST_KEY, ensure_player, player_of
from games.players.sanctions import require_not_banned
from games.tables import house_rules

from . import copy, home_screen, uploads


@require_safe
@never_cache
def contents(_request: HttpRequest) -> HttpResponse:
    return JsonResponse(copy.contents())


@require_safe
def no_line(request: HttpRequest) -> HttpResponse:
    """The service worker shows its copy of this in place of any page that needs a line."""
    return render(request, "offline/no_line.html") if copy.is_for_copy(request) else redirect("home")


@require_safe
@never_cache
def device_table(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context = {
        "device": True,
        "solo": True,
        "par": True,
        "table_id": "device",
        "main_id": "device",
        "pause_scale": settings.PAUSE_SCALE,
        "house_rules": house_rules.form_fields(),
        "usual_rules": asdict(habits.usual_rules(player) if player else habits.regional_rules()),
    }
    return render(request, "offline/table.html", context)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    if request.POST.get("account", "") not in ("", str(request.user.pk)):  # its player has signed out meanwhile
        raise RefusedError("other_player", _("Sign in again to send this match."), status=403)
    sent = uploads.read_upload(request.POST.get("match", ""))
    return JsonResponse({"replay": reverse("replay", args=[uploads.store_upload(ensure_player(request), sent)])})


@require_POST
def continue_as_guest(request: HttpRequest) -> HttpResponse:
    guest = home_screen.guest_of(request.POST.get("guest", ""))
    if guest and not request.user.is_authenticated and not player_of(request):
        require_not_banned(guest)
        request.session[GUEST_KEY] = guest.pk
    return redirect("home")
