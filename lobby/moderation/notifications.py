"""Telling players of a decision: at once on their sockets, and on every page until they say they have read it."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.players.sanctions import ban_message, end_of, mute_message
from games.runtime import events
from lobby.models.moderation import Decision, Notification

from .log import Kind

_SHOWN = 3
_SENTENCES = {
    Kind.WARN: _("A moderator has warned you. The reason: %(reason)s"),
    Kind.BAN_ADDRESS: _(
        "Nobody on your internet connection can play with strangers until %(time)s (%(span)s from now). "
        "You can still play with friends and bots. A moderator gave this reason: %(reason)s"
    ),
    Kind.RESET_NAME: _("A moderator has changed your nickname to %(name)s. The reason: %(reason)s"),
    Kind.HIDE_LINE: _("A moderator has hidden one of your messages. The reason: %(reason)s"),
    Kind.HIDE_REPLAY: _("A moderator has hidden one of your replays. The reason: %(reason)s"),
    Kind.HIDE_TOURNAMENT: _("A moderator has hidden your tournament. The reason: %(reason)s"),
    Kind.REMOVE: _("A moderator has removed you from a table. The reason: %(reason)s"),
    Kind.CLOSE_TABLE: _("A moderator has closed your table. The reason: %(reason)s"),
    Kind.REVOKE_INVITE: _("A moderator has replaced your table's invite link. The reason: %(reason)s"),
    Kind.CLEAR_WORDS: _("A moderator has cleared your table's name and pinned line. The reason: %(reason)s"),
    Kind.WARN_LEAVER: _(
        "You have left several matches before their end, which spoils them for the others. "
        "If it happens again, you will have to wait before you play with strangers."
    ),
    Kind.BAR_LEAVER: _(
        "You have left too many matches before their end. You can play with strangers again at %(time)s "
        "(%(span)s from now), and with friends and bots at any time."
    ),
}


def wording_of(decision: Decision) -> str:
    """In the active language."""
    if decision.until and decision.kind in (Kind.BAN, Kind.MUTE):
        return (ban_message if decision.kind == Kind.BAN else mute_message)(decision.until, decision.reason)
    end = end_of(decision.until) if decision.until else {}
    return str(_SENTENCES[Kind(decision.kind)]) % {"reason": decision.reason, **decision.details, **end}


def send(decision: Decision, player_ids: Iterable[int | None]) -> None:
    for player_id in Player.objects.filter(pk__in=list(filter(None, player_ids))).values_list("pk", flat=True):
        Notification.objects.create(player_id=player_id, decision=decision)
        events.tell(player_id, lambda: wording_of(decision), decision.until)


def withdraw(decision: Decision) -> None:
    decision.notifications.all().delete()
    if decision.player_id and decision.kind != Kind.DISMISS:
        events.tell(decision.player_id, lambda: gettext("A moderator has taken back a decision about you."))


def unread(player: Player) -> list[tuple[int, str]]:
    """Each notification's id and text, oldest first. A mute or ban that is over needs no reading."""
    current = player.notifications.filter(Q(decision__until=None) | Q(decision__until__gt=timezone.now()))
    notifications = current.select_related("decision").order_by("id")[:_SHOWN]
    return [(notification.pk, wording_of(notification.decision)) for notification in notifications]


def mark_read(player: Player, notification_id: int) -> None:
    player.notifications.filter(pk=notification_id).delete()
