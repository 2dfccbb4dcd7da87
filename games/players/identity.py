"""Which player a request comes from."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser, User
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone

from games.common.text import MAX_NAME_LENGTH, name_key, tidy
from games.models import Player

from . import limits
from .names import given_name
from .sanctions import require_browser_not_banned, require_not_banned

GUEST_KEY = "guest"
SANCTIONED_KEY = "sanctioned"  # the ids of players whose ban, mute or wait stays with this browser


def address_of(request: HttpRequest) -> str:
    """A keyed hash of the request's IP address. The address itself is never stored."""
    return limits.address_key(request.META.get("REMOTE_ADDR", ""))


def player_of(request: HttpRequest) -> Player | None:
    return player_for(request.user, request.session)


def player_for(user: User | AnonymousUser, session: SessionBase) -> Player | None:
    """Raw SQL, because every page and socket calls this, and building the query costs more than running it."""
    if user.is_authenticated:
        found = Player.objects.raw("SELECT * FROM games_player WHERE user_id = %s", [user.pk])
    elif guest := session.get(GUEST_KEY):
        found = Player.objects.raw("SELECT * FROM games_player WHERE id = %s AND user_id IS NULL", [guest])
    else:
        return None
    player = next(iter(found), None)
    if player:
        player.shares_browser_with = session.get(SANCTIONED_KEY, ())
    return player


def ensure_player(request: HttpRequest) -> Player:
    """The request's player, created if there is none. Refuses a banned one. For POST requests only."""
    player = player_of(request) or _new_player(request)
    player.shares_browser_with = request.session.get(SANCTIONED_KEY, ())
    require_not_banned(player)
    address = address_of(request)
    if player.address != address or timezone.now() - player.seen_at > timedelta(days=1):
        player.address, player.seen_at = address, timezone.now()
        Player.objects.filter(pk=player.pk).update(address=address, seen_at=player.seen_at)
        request.session.modified = True  # renews the cookie
    return player


def _new_player(request: HttpRequest) -> Player:
    require_browser_not_banned(request.session.get(SANCTIONED_KEY, ()))
    if request.user.is_authenticated:  # an admin made on the command line
        name = tidy(request.user.get_username())[:MAX_NAME_LENGTH]
        defaults = {"name": name, "name_key": name_key(name), "named": True}
        return Player.objects.get_or_create(user=request.user, defaults=defaults)[0]
    limits.spend(limits.Limit.GUESTS, address_of(request))
    player = Player(address=address_of(request))
    player.set_name(given_name(), chosen=False)
    player.save()
    request.session[GUEST_KEY] = player.pk
    return player
