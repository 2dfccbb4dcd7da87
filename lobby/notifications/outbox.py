"""A notification is a row, written in the transaction of what it tells. Pages, sockets and push all show that row."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Player
from games.runtime import events
from lobby.models import Notification

GROUP = "notifications"

Details = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    name: str  # stored, so it is never renamed
    wording: Callable[[Details], str]  # in the active language and time zone, with no query
    until_read: bool = False  # it stays on every page until the player says that they have read it


KINDS: dict[str, Kind] = {}  # by name; `sueca_site.wiring` lists them


def install(*kinds: Kind) -> None:
    KINDS.update({kind.name: kind for kind in kinds})


@transaction.atomic
def send(
    kind: Kind,
    player_ids: Iterable[int | None],
    topic: str,
    details: Details,
    *,
    path: str = "",
    expires_at: datetime | None = None,
) -> None:
    """It replaces any earlier one of that kind and topic."""
    players = list(Player.objects.filter(pk__in=list(filter(None, player_ids))).values_list("pk", flat=True))
    if not players:
        return
    withdraw(kind, topic, players)
    Notification.objects.bulk_create(
        Notification(player_id=player, kind=kind.name, topic=topic, details=details, path=path, expires_at=expires_at)
        for player in players
    )
    _tell_sockets(kind, players, details, path)


def announce(kind: Kind, details: Details) -> None:
    """For everyone who has a page open. It is nobody's own, so it has no row."""
    _tell_sockets(kind, None, details, "")


def withdraw(kind: Kind, topic: str, player_ids: Iterable[int] | None = None) -> None:
    rows = Notification.objects.filter(kind=kind.name, topic=topic)
    (rows if player_ids is None else rows.filter(player__in=player_ids)).delete()


def current() -> QuerySet[Notification]:
    return Notification.objects.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()))


def wording_of(notification: Notification) -> str:
    return KINDS[notification.kind].wording(notification.details)


def _tell_sockets(kind: Kind, players: list[int] | None, details: Details, path: str) -> None:
    """The event repeats the row, so that a notice cannot be overtaken by the closing that it explains."""
    events.publish(GROUP, {"type": "notice", "players": players, "kind": kind.name, "details": details, "path": path})
