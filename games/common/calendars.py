"""Calendar files (.ics), for a download or a subscription."""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

import icalendar
from django.http import HttpResponse
from django.utils import timezone

_YEARS_AHEAD = 10  # a zone's clock changes are checked this far
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


@dataclass(frozen=True, kw_only=True)
class Event:
    uid: str  # the same for the event's whole life, even if it moves
    sequence: int  # must grow with every change, the link's included, or calendars keep their old copy
    start: datetime  # with the `ZoneInfo` whose clock changes it follows
    duration: timedelta
    summary: str
    description: str = ""
    location: str = ""
    url: str = ""
    weekly: bool = False


def calendar_response(events: Sequence[Event], name: str = "") -> HttpResponse:
    """`name` is what a subscribed calendar is called. Leave it out for a download, or Outlook makes a new calendar."""
    headers = {"Content-Disposition": 'attachment; filename="sueca.ics"'}
    return HttpResponse(calendar_file(events, name), "text/calendar; charset=utf-8", headers=headers)


def calendar_file(events: Sequence[Event], name: str = "") -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Sueca//Calendar//EN")
    calendar.add("version", "2.0")
    if name:
        calendar.add("x-wr-calname", name)
    for zone in sorted({str(event.start.tzinfo) for event in events} - {"UTC"}):
        years = [timezone.now().year, *(event.start.year for event in events)]
        calendar.add_component(_zone(zone, min(years) - 1, max(years) + _YEARS_AHEAD))
    for event in events:
        calendar.add_component(_event(event))
    return bytes(calendar.to_ical())


def _event(event: Event) -> icalendar.Event:
    component = icalendar.Event()
    component.add("dtstamp", timezone.now().astimezone(UTC))
    component.add("dtstart", event.start)
    for name in ("uid", "sequence", "duration", "summary", "description", "location", "url"):
        if (value := getattr(event, name)) != "":
            component.add(name, value)
    if event.weekly:
        component.add("rrule", {"freq": "weekly"})
    return component


@lru_cache(maxsize=32)
def _zone(name: str, first_year: int, last_year: int) -> icalendar.Timezone:
    """Outlook needs yearly rules, which icalendar does not write. A zone that has none lists each change instead."""
    zone, component = ZoneInfo(name), icalendar.Timezone()
    component.add("tzid", name)
    start = datetime(first_year, 1, 1, tzinfo=UTC)
    changes = list(_clock_changes(zone, start, datetime(last_year + 1, 1, 1, tzinfo=UTC)))
    series = [changes[0::2], changes[1::2]]
    rules = [_yearly_rule(zone, each, last_year - first_year + 1) for each in series]
    parts = zip(changes[:2], rules, strict=True) if all(rules) else ((at, None) for at in (start, *changes))
    for at, rule in parts:
        before, after = _offset(zone, at - timedelta(seconds=1)), _offset(zone, at)
        part = icalendar.TimezoneDaylight() if after > before else icalendar.TimezoneStandard()
        part.add("dtstart", _on_the_old_clock(zone, at))
        part.add("tzoffsetfrom", before)
        part.add("tzoffsetto", after)
        if rule:
            part.add("rrule", rule)
        component.add_component(part)
    return component


def _clock_changes(zone: ZoneInfo, start: datetime, end: datetime) -> Iterator[datetime]:
    """The moments at which the zone's offset changes. `zoneinfo` does not list them, so each week is looked at."""
    week, step = timedelta(weeks=1), timedelta(minutes=15)
    while start < end:
        offset = _offset(zone, start)
        if offset == _offset(zone, start + week):
            start += week
            continue
        while _offset(zone, start) == offset:
            start += step
        if start < end:
            yield start


def _yearly_rule(zone: ZoneInfo, changes: list[datetime], years: int) -> dict[str, Any] | None:
    """The rule, such as the last Sunday of March, that gives exactly these changes. None if there is no such rule."""
    local = [_on_the_old_clock(zone, at) for at in changes]
    if len(local) != years or len({(at.month, at.weekday(), at.time()) for at in local}) != 1:
        return None
    from_start = {(at.day - 1) // 7 + 1 for at in local}
    is_last = all(at.day + 7 > monthrange(at.year, at.month)[1] for at in local)
    if not is_last and len(from_start) > 1:
        return None
    week = -1 if is_last else from_start.pop()
    return {"freq": "yearly", "bymonth": local[0].month, "byday": f"{week}{_WEEKDAYS[local[0].weekday()]}"}


def _on_the_old_clock(zone: ZoneInfo, change: datetime) -> datetime:
    """A calendar gives the time of a change as the clocks showed it just before."""
    return (change + _offset(zone, change - timedelta(seconds=1))).replace(tzinfo=None)


def _offset(zone: ZoneInfo, at: datetime) -> timedelta:
    return at.astimezone(zone).utcoffset() or timedelta(0)
