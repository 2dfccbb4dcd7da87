"""A notification is a row, written in the transaction of what it tells. Pages, sockets and push all show that row."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.functional import Promise

from games import clock
from games.models import Player
from games.runtime import events
from games.tables.protocol import Alert, Answer, Notice
from lobby.models import Avoidance, Device, Notification, Push, Silence

GROUP = "notifications"
PUSH = "push"  # the job that sends what is due

Details = dict[str, Any]


@dataclass(frozen=True)
class Switch:
    """What a player can turn off: for one table or tournament if its kinds have a subject, or else altogether."""

    name: str  # stored, so it is never renamed
    label: Promise | str


class AtNight(Enum):
    WAITS = auto()  # for the morning, unless it is stale by then
    SILENT = auto()
    SOUNDS = auto()


@dataclass(frozen=True)
class Kind:
    name: str  # stored, so it is never renamed
    wording: Callable[[Details], str]  # in the active language and time zone, with no query
    until_read: bool = False  # it stays on every page until the player says that they have read it
    # A kind with a switch is an alert: it leads to its path, and is pushed. `details["title"]` heads it.
    switch: Switch | None = None
    at_night: AtNight = AtNight.WAITS
    answers: Callable[[Details], list[Answer]] = lambda _details: []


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
    senders: Collection[int] = (),
) -> None:
    """It replaces any earlier one of that kind and topic. A topic is its subject's id, and perhaps ":" and more.

    An alert reaches nobody whom a mute or a block keeps from its `senders`: the players of the one who caused it.
    """
    wanted = Player.objects.filter(pk__in=list(filter(None, player_ids)))
    if kind.switch:
        wanted = _willing(wanted, kind.switch, topic.partition(":")[0], senders)
    if not (players := list(wanted.values_list("pk", flat=True))):
        return
    withdraw(kind, topic, players)
    rows = Notification.objects.bulk_create(
        Notification(player_id=player, kind=kind.name, topic=topic, details=details, path=path, expires_at=expires_at)
        for player in players
    )
    if kind.switch:
        _queue_pushes({row.player_id: row for row in rows})
    _tell_sockets(kind, players, topic, details, path)


def announce(kind: Kind, details: Details) -> None:
    """For everyone who has a page open. It is nobody's own, so it has no row."""
    _tell_sockets(kind, None, "", details, "")


def withdraw(kind: Kind, topic: str, player_ids: Iterable[int] | None = None) -> None:
    rows = Notification.objects.filter(kind=kind.name, topic=topic)
    (rows if player_ids is None else rows.filter(player__in=player_ids)).delete()


def current() -> QuerySet[Notification]:
    return Notification.objects.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()))


def withdraw_all(subject: str, player_ids: Iterable[int]) -> None:
    """Whatever waits to tell these players about one table or tournament."""
    Notification.objects.filter(topic__startswith=subject, player__in=list(player_ids)).delete()


def wording_of(notification: Notification) -> str:
    return KINDS[notification.kind].wording(notification.details)


def notice_of(name: str, topic: str, details: Details, path: str) -> Notice:
    """What a page or a phone shows. On a phone, an alert replaces any other with its tag."""
    kind = KINDS[name]
    alert = Alert(details.get("title") or "Sueca", path, topic or name, kind.answers(details)) if kind.switch else None
    return Notice(kind.wording(details), alert)


def _willing(players: QuerySet[Player], switch: Switch, subject: str, senders: Collection[int]) -> QuerySet[Player]:
    silent = Silence.objects.filter(switch=switch.name, subject=subject).values("player")
    players = players.exclude(pk__in=silent).exclude(banned_until__gt=timezone.now())
    avoiding = Avoidance.objects.filter(other__in=senders).values("player")
    blocked = Avoidance.objects.filter(player__in=senders, how=Avoidance.How.BLOCK).values("other")
    return players.exclude(pk__in=senders).exclude(pk__in=avoiding).exclude(pk__in=blocked)


def _queue_pushes(by_player: dict[int, Notification]) -> None:
    devices = Device.objects.filter(player__in=by_player).values_list("pk", "player")
    now = timezone.now()
    if Push.objects.bulk_create(Push(notification=by_player[who], device_id=pk, due_at=now) for pk, who in devices):
        clock.wake(PUSH)


def _tell_sockets(kind: Kind, players: list[int] | None, topic: str, details: Details, path: str) -> None:
    """The event repeats the row, so that a notice cannot be overtaken by the closing that it explains."""
    events.publish(GROUP, {"type": "notice", "players": players, "row": [kind.name, topic, details, path]})
