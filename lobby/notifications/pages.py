"""Notifications that stay on every page until they are read."""

from games.models import Player

from . import outbox

_SHOWN = 3


def unread(player: Player) -> list[tuple[int, str]]:
    """Each one's id and text, oldest first."""
    kinds = [kind.name for kind in outbox.KINDS.values() if kind.until_read]
    rows = outbox.current().filter(player=player, kind__in=kinds).order_by("id")[:_SHOWN]
    return [(row.pk, outbox.wording_of(row)) for row in rows]
