"""When a table next meets, who is coming, and the same for a calendar."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext

from games.common.calendars import Event
from games.models import Player
from lobby.models import Coming, Noticeboard

LASTS = timedelta(hours=4)  # so long after its start, an evening is still the next one
_WEEK = timedelta(weeks=1)
_IN_A_CALENDAR = timedelta(hours=2)


def next_evening(board: Noticeboard) -> datetime | None:
    if board.day is None or board.time is None:
        return None
    zone, earliest = ZoneInfo(board.zone), timezone.now() - LASTS
    days = [board.day]
    if board.weekly:
        latest = board.day + max((earliest.astimezone(zone).date() - board.day) // _WEEK, 0) * _WEEK
        days = [latest, latest + _WEEK]
    starts = (datetime.combine(day, board.time, zone).astimezone(UTC) for day in days)
    return next((start for start in starts if start > earliest), None)


def is_tonight(evening: datetime) -> bool:
    """For the reader, whose evening may be the small hours of tomorrow."""
    return timezone.localdate(evening) == timezone.localdate() or evening - timezone.now() < LASTS


def who_is_coming(table_id: str, evening: datetime) -> list[Player]:
    answers = Coming.objects.filter(table_id=table_id, evening=evening).select_related("player").order_by("id")
    return [answer.player for answer in answers]


def event_of(board: Noticeboard, link: str, links_replaced: int) -> Event:
    """In the table's own zone, so that a calendar anywhere follows that zone's clock changes."""
    assert board.day is not None
    assert board.time is not None
    return Event(
        uid=f"sueca-table-{board.table_id}",
        sequence=board.edition + links_replaced,
        start=datetime.combine(board.day, board.time, ZoneInfo(board.zone)),
        duration=_IN_A_CALENDAR,
        summary=f"Sueca: {board.name}" if board.name else gettext("Sueca table"),
        description="\n".join(filter(None, [board.pinned, link])),
        url=link,
        weekly=board.weekly,
    )
