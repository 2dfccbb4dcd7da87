from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.common.pages import own_path
from games.players.identity import player_of


@require_POST
def mark_read(request: HttpRequest, notification_id: int) -> HttpResponse:
    if player := player_of(request):
        player.notifications.filter(pk=notification_id).delete()
    return redirect(own_path(request.POST.get("next", "")))
