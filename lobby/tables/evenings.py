"""When a table next meets, who is coming, and the same for a calendar."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext

from games.common.calendars import Event
from lobby.models import Member, Noticeboard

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


def who_is_coming(table_id: str, evening: datetime) -> list[Member]:
    return list(Member.objects.filter(table_id=table_id, coming_to=evening, joined_to=None, removed=False))


def in_words(board: Noticeboard) -> str:
    """The next evening by the table's own clocks, for a reader whose time zone is unknown."""
    evening = next_evening(board)
    if evening is None:
        return ""
    local, place = evening.astimezone(ZoneInfo(board.zone)), board.zone.rpartition("/")[2].replace("_", " ")
    return f"{capfirst(date_format(local, 'l'))}, {date_format(local, 'MONTH_DAY_FORMAT')}, {local:%H:%M} ({place})"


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
