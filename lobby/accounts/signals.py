"""What follows from signing in, signing out and deletion, whichever page it came from."""

from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest

from games.models import Player
from games.players.identity import GUEST_KEY
from games.runtime import events
from lobby.moderation import evasion
from lobby.notifications import devices

from . import browsers, deleting


def keep_the_guest(request: HttpRequest, user: User, **_: Any) -> None:
    browsers.after_sign_in(request, user)


def end_the_sockets_rights(request: HttpRequest, user: User | None, **_: Any) -> None:
    guest_id = request.session.get(GUEST_KEY)
    devices.unsubscribe(request)
    request.session.flush()  # Django does so only after this signal, and a socket may be back sooner
    player_id = (
        Player.objects.filter(user_id=user.pk).values_list("pk", flat=True).first() if user and user.pk else guest_id
    )
    if player_id:
        events.recheck(player_id)


def erase_traces(instance: Player, **_: Any) -> None:
    deleting.erase_traces(instance)
    evasion.before_deletion(instance)
