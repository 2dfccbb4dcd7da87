"""Who may open a table at all."""

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, PermissionsMixin
from django.utils.translation import gettext_lazy as _

from games.models import Membership, Player
from games.refusals import RefusedError

from .state import TableState


def oversees(user: AbstractBaseUser | AnonymousUser) -> bool:
    """Moderators may watch any table, as spectators do."""
    return isinstance(user, PermissionsMixin) and user.has_perm("games.view_table")


def is_member(table: TableState, player: Player | None) -> bool:
    if player is None:
        return False
    return player.pk in table.people or Membership.objects.filter(table_id=table.id, player=player).exists()


def not_invited() -> RefusedError:
    return RefusedError("not_invited", _("This table is private. Ask its host for the invite link."), status=403)


def require_access(table: TableState, player: Player | None, user: AbstractBaseUser | AnonymousUser) -> None:
    if not (table.policy.open_to_all or is_member(table, player) or oversees(user)):
        raise not_invited()
