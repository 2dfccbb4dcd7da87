"""When a table next meets, who is coming, and the same for a calendar."""

from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext
from icalendar import Calendar, Event, Timezone

from games.models import Player
from lobby.models import Coming, Noticeboard

LASTS = timedelta(hours=4)  # so long after its start, an evening is still the next one
_WEEK = timedelta(weeks=1)
_IN_A_CALENDAR = timedelta(hours=2)
_YEARS_OF_CLOCK_CHANGES = 10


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


def calendar_of(board: Noticeboard, link: str) -> bytes:
    """In the table's own zone, so that a calendar anywhere follows that zone's clock changes."""
    assert board.day is not None
    assert board.time is not None
    start = datetime.combine(board.day, board.time, ZoneInfo(board.zone))
    event = Event()
    event.add("uid", f"sueca-table-{board.table_id}")
    event.add("sequence", board.edition)
    event.add("dtstamp", board.changed_at.astimezone(UTC))
    event.add("dtstart", start)
    event.add("duration", _IN_A_CALENDAR)
    if board.weekly:
        event.add("rrule", {"freq": "weekly"})
    event.add("summary", f"Sueca: {board.name}" if board.name else gettext("Sueca table"))
    event.add("description", "\n".join(filter(None, [board.pinned, link])))
    event.add("url", link)
    calendar = Calendar()
    calendar.add("prodid", "-//Sueca//Tables//EN")
    calendar.add("version", "2.0")
    calendar.add_component(_clock_changes(board.zone, board.day.year, timezone.now().year + _YEARS_OF_CLOCK_CHANGES))
    calendar.add_component(event)
    return bytes(calendar.to_ical())


@lru_cache(maxsize=32)
def _clock_changes(zone: str, first_year: int, last_year: int) -> Timezone:
    """Each in a part of its own. The library lists them together, and Thunderbird's reader takes one of a list."""
    described = Timezone.from_tzid(zone, first_date=date(first_year, 1, 1), last_date=date(last_year, 12, 31))
    for part in list(described.subcomponents):
        starts = [start for start, _end in part.rdates]
        part.pop("rdate", None)
        for start in starts:
            later = part.copy()
            del later["dtstart"]
            later.add("dtstart", start)
            described.add_component(later)
    return described
