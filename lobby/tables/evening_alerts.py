"""Telling the members that an evening is an hour away, or has been moved."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.common.zones import day_and_time
from lobby.models import Noticeboard
from lobby.notifications import outbox
from lobby.notifications.outbox import Details, Kind, Switch

from .evenings import next_evening
from .members import Family, who_is_looking

AHEAD = timedelta(hours=1)
_GIVEN_UP = timedelta(weeks=5)  # nobody has come for so long that a weekly reminder would only nag


def _wording(details: Details) -> str:
    if details["at"] is None:
        return gettext("The next evening is off.")
    at = datetime.fromisoformat(details["at"])
    if details["moved"]:
        return gettext("The evening has moved: %(when)s.") % {"when": day_and_time(at)}
    return gettext("Cards at %(time)s.") % {"time": f"{timezone.localtime(at):%H:%M}"}


SWITCH = Switch("evening", _("An evening is near, or moves"))
EVENING = Kind("evening", _wording, switch=SWITCH)


def remind() -> None:
    now = timezone.now()
    days = [now.date() + timedelta(days=shift) for shift in (-1, 0, 1)]  # in the table's zone, it is one of these
    in_use = Q(table__used_at__gt=now - _GIVEN_UP) | Q(changed_at__gt=now - _GIVEN_UP)
    weekly = Q(in_use, weekly=True, day__iso_week_day__in=[day.isoweekday() for day in days])
    for board in Noticeboard.objects.filter(Q(day__in=days) | weekly, table__closed=False):
        evening = next_evening(board)
        if evening and evening != board.reminded_of and now < evening <= now + AHEAD:
            with transaction.atomic():
                if Noticeboard.objects.filter(pk=board.pk).exclude(reminded_of=evening).update(reminded_of=evening):
                    _tell(board, evening, until=evening + AHEAD)


def changed(board: Noticeboard, before: datetime | None, owner_id: int) -> None:
    """`before` was the next evening. One that had begun is not moved: the owner is announcing another."""
    evening, now = next_evening(board), timezone.now()
    if before and before > now and evening != before:
        family = Family(board.table_id)
        senders = family.players_of(owner) if (owner := family.member_of(owner_id)) else []
        _tell(board, evening, until=max(before, evening or before), moved=True, senders=senders)
        if evening and evening <= now + AHEAD:
            Noticeboard.objects.filter(pk=board.pk).update(reminded_of=evening)


def _tell(
    board: Noticeboard, at: datetime | None, *, until: datetime, moved: bool = False, senders: Collection[int] = ()
) -> None:
    family = Family(board.table_id)
    there = [] if moved else who_is_looking(family)
    readers = family.players_of(*(each for each in family.members if each not in there))
    details = {"title": board.name, "at": at and at.isoformat(), "moved": moved}
    path = reverse("table", args=[board.table_id])
    outbox.send(EVENING, readers, f"{board.table_id}:evening", details, path=path, expires_at=until, senders=senders)
