"""Who may open a table at all."""

from django.contrib.auth.models import AbstractBaseUser, AnonymousUser, PermissionsMixin
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Match, Membership, Player

from .state import TableState


def oversees(table: TableState, user: AbstractBaseUser | AnonymousUser) -> bool:
    """Moderators may watch any table, as spectators do, unless its deals are secret."""
    return not table.policy.secret_deals and isinstance(user, PermissionsMixin) and user.has_perm("games.view_table")


def is_let_in(table: TableState, player: Player | None) -> bool:
    if player is None:
        return False
    return player.pk in table.people or Membership.objects.filter(table_id=table.id, player=player).exists()


def has_secret_deals(table: TableState) -> bool:
    """Whether one person is playing deals here that others have yet to play. Nobody else may watch."""
    if not (table.policy.solo and table.match):
        return False
    return Match.objects.filter(replay_id=table.match.id, visible_from__gt=timezone.now()).exists()


def not_invited() -> RefusedError:
    return RefusedError("not_invited", _("This table is private. Ask its host for the invite link."), status=403)


def require_access(table: TableState, player: Player | None, user: AbstractBaseUser | AnonymousUser) -> None:
    if table.policy.open_to_all or is_let_in(table, player):
        return
    if not oversees(table, user) or has_secret_deals(table):
        raise not_invited()
