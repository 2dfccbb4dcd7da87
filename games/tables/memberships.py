"""A player's tables, and doing something at each of them."""

from collections.abc import Callable
from contextlib import suppress

from django.db.models import Q, QuerySet

from games.common.refusals import RefusedError
from games.models import Membership, Player, Table

from .actions import seating
from .policy import kinds_where
from .state import TableState
from .store import change_table


def tables_of(player: Player) -> QuerySet[Table]:
    """The tables where the player sits, waits or hosts, the latest first."""
    return Table.objects.filter(memberships__player=player, memberships__involved=True).order_by("-used_at")


def is_known_to(reader: Player | None, player: Player) -> bool:
    """Whether the reader may be told a player's name. Trying ids must not reveal guests who play in private."""
    if player.is_account or player == reader:
        return True
    met = Q(table__kind__in=kinds_where(lambda policy: policy.open_to_all and policy.matches.listed))
    if reader:
        met |= Q(table__in=reader.memberships.values("table")) | Q(table__in=reader.presences.values("table"))
    return Membership.objects.filter(met, player=player).exists()


def at_each_table(player: Player, action: Callable[[TableState], object]) -> None:
    for table in tables_of(player):
        with suppress(RefusedError):  # closed meanwhile
            change_table(table.id, action)


def unseat_everywhere(player: Player) -> None:
    at_each_table(player, lambda table: seating.unseat(table, player.pk))
