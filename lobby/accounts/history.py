"""The rows that point at a player, whichever app has them."""

from collections.abc import Iterator
from typing import Any

from django.db.models import ForeignObjectRel, QuerySet

from games.models import Player, Presence, Table

# So many of each kind go with the player in one transaction. Any older ones go first, a batch at a time.
LATEST_ROWS, LATEST_TABLES = 100, 2


def rows_of(player: Player) -> Iterator[tuple[ForeignObjectRel, QuerySet[Any]]]:
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not (relation.many_to_many or relation.related_model is Presence):
            yield relation, relation.field.model._base_manager.filter(**{relation.field.name: player})


def old_tables(player: Player) -> list[str]:
    """Of those that the player was let in to and that nobody is at now, all but the latest."""
    idle = Table.objects.filter(memberships__player=player, live=False).order_by("-used_at")
    return list(idle.values_list("id", flat=True)[LATEST_TABLES:])
