"""What a browser keeps when someone signs in or out: sanctions, and a guest who could not be merged."""

from django.contrib import auth, messages
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Player
from games.players.identity import GUEST_KEY, SANCTIONED_KEY, player_of
from lobby.moderation import evasion

from . import merging


def after_sign_in(request: HttpRequest, user: User) -> None:
    session = request.session
    if guest_id := session.get(GUEST_KEY):
        merging.absorb_guest(guest_id, user)
        if Player.objects.filter(pk=guest_id, user=None).exists():
            _keep_sanctions(request, [guest_id, *session.get(SANCTIONED_KEY, ())])
            text = _("What was played here as a guest is kept apart for now. Sign out to get back to it.")
            messages.info(request, text, fail_silently=True)
        else:
            del session[GUEST_KEY]


def sign_out(request: HttpRequest) -> None:
    player, session = player_of(request), request.session
    used_by = [*session.get(SANCTIONED_KEY, ()), *([player.pk] if player else [])]
    guest = Player.objects.filter(pk=session.get(GUEST_KEY, 0), user=None).first()
    guest_returns = request.user.is_authenticated
    auth.logout(request)
    _keep_sanctions(request, used_by)
    if guest and guest_returns:
        request.session[GUEST_KEY] = guest.pk


def _keep_sanctions(request: HttpRequest, player_ids: list[int]) -> None:
    if sanctioned := [each.pk for each in Player.objects.filter(pk__in=player_ids) if evasion.is_sanctioned(each)]:
        request.session[SANCTIONED_KEY] = sanctioned


def become_heir(request: HttpRequest, heir: Player) -> None:
    """Make this browser `heir`, the guest who carries the sanction of a player who deleted their data."""
    if request.session.setdefault(GUEST_KEY, heir.pk) != heir.pk:
        _keep_sanctions(request, [heir.pk, *request.session.get(SANCTIONED_KEY, ())])
