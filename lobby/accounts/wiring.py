"""Where accounts hear of signing in, signing out and deletion, whichever page it came from."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from games import clock, events
from games.identity import GUEST_KEY
from games.models import Player

from . import deleting, merging, throttling

clock.chore("sign-in attempts", every=timedelta(minutes=10), slow=True)(throttling.drop_old_attempts)


@receiver(user_logged_in)
def keep_the_guest(request: HttpRequest, user: User, **_: Any) -> None:
    if guest_id := request.session.get(GUEST_KEY):
        merging.absorb_guest(guest_id, user)
        del request.session[GUEST_KEY]


@receiver(user_logged_out)
def end_the_sockets_rights(request: HttpRequest, user: User | None, **_: Any) -> None:
    guest_id = request.session.get(GUEST_KEY)
    request.session.flush()  # Django does so only after this signal, and a socket may be back sooner
    player_id = (
        Player.objects.filter(user_id=user.pk).values_list("pk", flat=True).first() if user and user.pk else guest_id
    )
    if player_id:
        events.recheck(player_id)


@receiver(pre_delete, sender=Player)
def erase_traces(instance: Player, **_: Any) -> None:
    deleting.erase_traces(instance)
