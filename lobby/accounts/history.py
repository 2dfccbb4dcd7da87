"""The rows that point at a player, whichever app has them."""

from collections.abc import Iterator
from typing import Any

from django.db.models import ForeignObjectRel, QuerySet

from games.models import Player, Presence, Table

# This many rows of each kind are handled in the player's own transaction. Older ones go first, in batches.
LATEST_ROWS, LATEST_TABLES = 100, 2


def rows_of(player: Player) -> Iterator[tuple[ForeignObjectRel, QuerySet[Any]]]:
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not (relation.many_to_many or relation.related_model is Presence):
            yield relation, relation.field.model._base_manager.filter(**{relation.field.name: player})


def old_tables(player: Player) -> list[str]:
    """The player's idle tables, except the most recent ones."""
    idle = Table.objects.filter(memberships__player=player, live=False).order_by("-used_at")
    return list(idle.values_list("id", flat=True)[LATEST_TABLES:])
