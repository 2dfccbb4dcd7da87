"""Alerts about playing online: a partner is waiting, or someone wants to play."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.sockets.presence import in_sight
from lobby.models import Pair, Standby, Ticket
from lobby.notifications import outbox
from lobby.notifications.outbox import AtNight, Kind, Switch
from lobby.notifications.switches import Subject

from . import pairs, tickets

STANDBY = timedelta(hours=2)
_PARTNER_WAITS = timedelta(minutes=15)
_SOMEONE_WAITS = timedelta(minutes=3)  # by then their first deal is over, and a bot's seat can be had
_BETWEEN_ALERTS = timedelta(minutes=10)

_PARTNER = Switch("partner", _("My partner is waiting"))

# Both were asked for a short while ago, so they do not wait for the morning.
PARTNER_WAITING = Kind(
    "partner waiting",
    lambda details: gettext("%(name)s is waiting to play as your partner.") % details,
    switch=_PARTNER,
    at_night=AtNight.SILENT,
)
SOMEONE_WAITING = Kind(
    "someone waiting",
    lambda _details: gettext("Someone wants to play online."),
    switch=Switch("standby", ""),  # turned on and off by `stand_by`
    at_night=AtNight.SILENT,
)
PARTNER_LEFT = Kind("partner left", lambda details: gettext("%(name)s cannot play with you now.") % details)


def subjects(_player: Player) -> Iterator[Subject]:
    yield Subject("", _("Online"), (_PARTNER,))


def standing_by() -> QuerySet[Standby]:
    return Standby.objects.filter(since__gt=timezone.now() - STANDBY)


def standby_until(player: Player | None) -> datetime | None:
    standby = standing_by().filter(player=player).first() if player else None
    return standby.since + STANDBY if standby else None


def stand_by(player: Player, *, on: bool) -> None:
    if on:
        Standby.objects.update_or_create(player=player, defaults={"since": timezone.now()})
    else:
        Standby.objects.filter(player=player).delete()
        outbox.withdraw(SOMEONE_WAITING, "", [player.pk])


def joined(player: Player, pair: Pair | None) -> None:
    """The player has just taken a ticket."""
    outbox.withdraw(PARTNER_WAITING, "", [player.pk])
    partner = pair.other_than(player.pk) if pair else None
    ticket = Ticket.objects.filter(player=partner, pair=pair)
    if pair and partner and not (ticket.exists() and in_sight().filter(player=partner).exclude(queue_tab=None)):
        until = timezone.now() + _PARTNER_WAITS
        details, path = {"name": player.name}, pairs.path_of(pair)
        outbox.send(PARTNER_WAITING, [partner.pk], "", details, path=path, expires_at=until, senders=[player.pk])
    if pair is None or ticket.exists():
        wants_to_play(player, reverse("queue"))


def gave_up(player: Player, pair: Pair | None) -> None:
    """The player will not be queueing in this pair after all."""
    if pair and (partner := pair.other_than(player.pk)):
        outbox.withdraw(PARTNER_WAITING, "", [partner.pk])
        waiting = Ticket.objects.filter(player=partner, pair=pair).values_list("player", flat=True)
        outbox.send(PARTNER_LEFT, waiting, "", {"name": player.name}, expires_at=timezone.now())


def wants_to_play(player: Player, path: str) -> None:
    """Tell those on standby, unless they are queueing or playing already, or were told a moment ago."""
    now = timezone.now()
    told = Player.objects.filter(
        notifications__kind=SOMEONE_WAITING.name, notifications__created_at__range=(now - _BETWEEN_ALERTS, now)
    )
    free = standing_by().exclude(player__in=told).exclude(player__in=tickets.held_tickets().values("player"))
    if readers := set(free.values_list("player", flat=True)):
        readers -= tickets.running_tables(readers).keys()
        outbox.send(SOMEONE_WAITING, readers, "", {}, path=path, expires_at=now + _SOMEONE_WAITS, senders=[player.pk])
