"""Calling the other members to the table, and their answers."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.models import Player
from games.tables.protocol import Answer
from lobby.models import Call, Device, Member, MemberPlayer
from lobby.notifications import outbox
from lobby.notifications.outbox import Kind, Switch

from . import noticeboards
from .members import Family, changing, who_is_looking

BETWEEN_CALLS = timedelta(minutes=30)
SETTLING_IN = timedelta(seconds=20)  # someone who only looks in, and leaves, calls nobody
ANSWERS = {"coming": True, "not-now": False}

SWITCH = Switch("call", _("Someone is at the table"))
CALL = Kind(
    "call",
    lambda details: gettext("%(name)s is at the table. Come and play!") % details,
    switch=SWITCH,
    answers=lambda details: [
        Answer(label, reverse("table-answer", args=[details["table"], word]))
        for label, word in zip((gettext("Coming"), gettext("Not now")), ANSWERS, strict=True)
    ],
)


def call(table_id: str, player: Player) -> None:
    """If the others were called within half an hour, nothing more is sent."""
    with changing(table_id) as family:
        caller = _member(family, player)
        if not _recent(table_id):
            _send(family, caller)


def plan(table_id: str, player_id: int) -> None:
    """The first to sit down calls the others, if they stay."""
    way_in = MemberPlayer.objects.filter(table_id=table_id, player_id=player_id, member__known=True).first()
    if way_in and not _recent(table_id) and Member.objects.filter(table_id=table_id).count() > 1:
        fields = {"caller_id": way_in.member_id, "at": timezone.now() + SETTLING_IN, "sent": False, "answers": {}}
        Call.objects.update_or_create(table_id=table_id, defaults=fields)


def send_planned() -> None:
    due = Call.objects.filter(sent=False, at__lte=timezone.now())
    for planned in list(due):
        with suppress(RefusedError), changing(planned.table_id) as family:  # closed
            if due.filter(pk=planned.pk).delete()[0] and (caller := _who_stayed(family, planned)):
                _send(family, caller)
        due.filter(pk=planned.pk).delete()


def answer(table_id: str, player: Player, *, coming: bool) -> None:
    with changing(table_id) as family:
        member, latest = _member(family, player), _recent(table_id)
        if latest is None:
            raise RefusedError("no_call", _("That call is over."))
        latest.answers[str(member.pk)] = coming
        latest.save(update_fields=["answers"])
        outbox.withdraw(CALL, table_id, family.players_of(member))


def describe(family: Family) -> dict[str, Any]:
    """For the room. `unreached` are the members with no phone to call, who need a message instead."""
    latest, looking = _recent(family.table_id), who_is_looking(family)
    subscribed = Device.objects.filter(player__in=family.row_of_player).values_list("player", flat=True)
    reached = {family.member_of(player) for player in subscribed}
    others = [each for each in family.members if each.name and each not in looking]
    said = {each: latest.answers.get(str(each.pk)) if latest else None for each in others}
    return {
        "by": latest and family.names.get(latest.caller_id),
        "until": latest and latest.at + BETWEEN_CALLS,
        "missing": len(others),
        "coming": [each.name for each in others if said[each]],
        "not_now": [each.name for each in others if said[each] is False],
        "unreached": [each.name for each in others if said[each] is None and each not in reached],
    }


def _member(family: Family, player: Player) -> Member:
    member = family.member_of(player.pk)
    if member is None:
        raise RefusedError("not_member", _("Take a seat first."), status=403)
    return member


def _recent(table_id: str) -> Call | None:
    return Call.objects.filter(table_id=table_id, sent=True, at__gt=timezone.now() - BETWEEN_CALLS).first()


def _who_stayed(family: Family, planned: Call) -> Member | None:
    """The first to sit down, or else one who joined them. A forgotten tab that reconnects is nobody."""
    looking = who_is_looking(family)
    muted = Player.objects.filter(pk__in=family.players_of(*looking), muted_until__gt=timezone.now())
    silenced = {family.member_of(player.pk) for player in muted}
    callers, first = [each for each in looking if each.known and each not in silenced], family.whole(planned.caller_id)
    return first if first in callers else next(iter(callers), None)


def _send(family: Family, caller: Member) -> None:
    table_id, now, looking = family.table_id, timezone.now(), who_is_looking(family)
    Call.objects.update_or_create(
        table_id=table_id, defaults={"caller": caller, "at": now, "sent": True, "answers": {}}
    )
    outbox.send(
        CALL,
        family.players_of(*(each for each in family.members if each not in looking)),
        table_id,
        {"title": noticeboards.board_of(table_id).name, "name": caller.name, "table": table_id},
        path=reverse("table", args=[table_id]),
        expires_at=now + BETWEEN_CALLS,
        senders=family.players_of(caller),
    )
