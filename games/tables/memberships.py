"""A player's tables, and doing something at each of them."""

from collections.abc import Callable
from contextlib import suppress

from django.db.models import QuerySet

from games.models import Player, Table
from games.refusals import RefusedError

from .actions import seating
from .state import TableState
from .store import change_table


def tables_of(player: Player) -> QuerySet[Table]:
    """Where the player sits, waits or hosts, the latest first."""
    return Table.objects.filter(memberships__player=player, memberships__involved=True).order_by("-used_at")


def at_each_table(player: Player, action: Callable[[TableState], object]) -> None:
    for table in tables_of(player):
        with suppress(RefusedError):  # closed meanwhile
            change_table(table.id, action)


def unseat_everywhere(player: Player) -> None:
    at_each_table(player, lambda table: seating.unseat(table, player.pk))
