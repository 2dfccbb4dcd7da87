"""Reading a notification, the page of switches, and a browser's subscription."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.common.pages import get_or_post, own_path
from games.common.refusals import RefusedError
from games.players import limits
from games.players.identity import ensure_player, player_of

from . import devices, switches, webpush


@require_POST
def mark_read(request: HttpRequest, notification_id: int) -> HttpResponse:
    if player := player_of(request):
        player.notifications.filter(pk=notification_id).delete()
    return redirect(own_path(request.POST.get("next", "")))


@get_or_post
@never_cache
def alerts(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    if request.method != "POST":
        return render(request, "notifications/alerts.html", {"subjects": switches.of(player) if player else []})
    subject, name, on = (request.POST.get(field, "") for field in ("subject", "switch", "on"))
    if not (player and switches.turn(player, subject, name, on=on == "1")):
        raise RefusedError("unknown", _("That alert is no longer one of yours. Reload the page."), status=404)
    return JsonResponse({"on": on == "1"})


@require_POST
def key(request: HttpRequest) -> HttpResponse:
    """The site's public key, which a browser needs in order to subscribe."""
    return JsonResponse({"key": webpush.public_key(webpush.site_key())})


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    player = ensure_player(request)
    limits.spend(limits.Limit.ALERTS, player.pk)
    devices.subscribe(request, player, *(request.POST.get(field, "") for field in ("endpoint", "p256dh", "auth")))
    return JsonResponse({"on": True})


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    devices.unsubscribe(request)
    return JsonResponse({"on": False})


@require_safe
@never_cache
def token(request: HttpRequest) -> HttpResponse:
    """For the service worker, which cannot read cookies, to send the answer that was tapped on an alert."""
    return JsonResponse({"token": get_token(request)})
