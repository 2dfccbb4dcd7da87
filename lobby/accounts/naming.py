"""Accounts and their names. A name follows the rules for nicknames, and no two accounts' names look alike."""

from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.common.text import name_key, tidy
from games.models import Player
from games.players import limits
from games.players.names import clean_name
from games.players.sanctions import require_not_muted, require_not_withdrawn
from games.tables.renaming import rename_guest, require_may_rename, store_name
from lobby.daily.players import list_results
from lobby.locks import locked
from lobby.moderation.evasion import is_held_by_a_ban

_NAMES = "account names"


def username_for(typed: str) -> str:
    """The account that a typed name means, whatever its capitals and accents. With none, the name as typed."""
    name = tidy(typed)
    users = User.objects.order_by("id").values_list("username", flat=True)
    return (
        users.filter(username=name).first()
        or users.filter(player__name_key=name_key(name)).first()
        or users.filter(username__iexact=name).first()
        or name
    )


def available_name(typed: str, player: Player | None) -> str:
    name = clean_name(typed)
    if player and name != player.name:
        require_not_muted(player)  # or a name would be a way to talk
        require_not_withdrawn(player, name)
    key = name_key(name)
    others = User.objects.exclude(pk=player.user_id) if player and player.user_id else User.objects.all()
    # An admin made on the command line has no player until they first play.
    unplayed = others.filter(player=None).values_list("username", flat=True)
    if (
        others.filter(player__name_key=key).exists()
        or others.filter(username=User.normalize_username(name)).exists()
        or key in map(name_key, unplayed)
        or is_held_by_a_ban(name)
    ):
        raise RefusedError("bad_name", _("That name is taken, or is too like one that is. Add a letter or a surname."))
    return name


def sign_up(guest: Player | None, typed: str, password: str, email: str) -> User:
    """A guest stays the same player, and so keeps everything."""
    user = User(email=email)
    user.set_password(password)  # slow, so before the lock
    with locked(_NAMES):
        if guest and not Player.objects.filter(pk=guest.pk, user=None).exists():
            raise RefusedError("has_account", _("You have just made an account. Please sign in."))
        name = available_name(typed, guest)
        user.username = User.normalize_username(name)
        user.save()
        give_account(guest or Player.objects.create(), user, name)
    return user


def give_account(player: Player, user: User, name: str) -> None:
    player.user = user
    player.save(update_fields=["user"])
    list_results(player)
    store_name(player, name)


def rename(player: Player, typed: str) -> None:
    if player.user is None:
        rename_guest(player, typed)
        return
    if typed != player.name:
        require_may_rename(player)
    limits.spend(limits.Limit.RENAMES, player.pk)
    with locked(_NAMES):
        name = available_name(typed, player)
        if not player.user.is_staff:  # the admin knows them by their user name
            User.objects.filter(pk=player.user.pk).update(username=User.normalize_username(name))
        store_name(player, name)
