"""Telling a player that a friends' match waits for their card, when they are not looking at it."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Membership, Table
from games.sockets.presence import in_sight
from games.tables.line import main_id_of
from games.tables.policy import kinds_where
from games.tables.state import Phase, TableState
from games.tables.store import states_of
from lobby.models import Notification
from lobby.notifications import outbox
from lobby.notifications.outbox import AtNight, Kind, Switch

from . import noticeboards

SWITCH = Switch("turn", _("It is my turn"))
YOUR_TURN = Kind(
    "turn", lambda _details: gettext("Your turn. The others are waiting."), switch=SWITCH, at_night=AtNight.SOUNDS
)

_A_GLANCE = timedelta(seconds=4)  # a reload, or a look at another app, is no cause for an alert
_FRESH = timedelta(minutes=15)


def awaited_player(table: TableState) -> int | None:
    """The person whose card the match waits for."""
    match = table.running
    if match is None or match.deal is None or match.phase is not Phase.PLAYING or table.paused:
        return None
    seat = table.seats[match.deal.position.trick.turn]
    return seat.person.id if seat.person and not seat.away else None


def call_those_not_looking() -> None:
    """Once for each turn. It runs beside the tables, so that a card costs nothing more."""
    looking = in_sight().filter(table=OuterRef("table"), player=OuterRef("player"))
    away = Membership.objects.filter(
        ~Exists(looking),
        involved=True,
        table__playing=True,
        table__live=True,
        table__kind__in=kinds_where(lambda policy: policy.family),
    )
    not_looking = set(away.values_list("table", "player"))
    told = {(row.player_id, row.details["turn"]): row.pk for row in Notification.objects.filter(kind=YOUR_TURN.name)}
    for _row, table in states_of(Table.objects.filter(id__in={table_id for table_id, _player in not_looking})):
        player, turn = awaited_player(table), f"{table.id} {table.version}"
        if player is None or (table.id, player) not in not_looking or told.pop((player, turn), 0):
            continue
        assert table.running is not None
        if timezone.now() - table.running.since >= _A_GLANCE and any(each.id != player for each in table.present):
            main_id, until = main_id_of(table), timezone.now() + _FRESH
            details = {"title": noticeboards.board_of(main_id).name, "turn": turn}
            outbox.send(YOUR_TURN, [player], main_id, details, path=reverse("table", args=[main_id]), expires_at=until)
    if told:  # they have played, or come back
        Notification.objects.filter(pk__in=told.values()).delete()
