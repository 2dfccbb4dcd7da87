"""The reader's own time zone, which static/js/lib/zone.js puts in a cookie. Without one it is UTC."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django import template
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html

COOKIE = "zone"

register = template.Library()

_FORMATS = {"date": "DATE_FORMAT", "month": "YEAR_MONTH_FORMAT", "time": "H:i", "datetime": "DATETIME_FORMAT"}
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific", "UTC")
_names = cache(available_timezones)


def zone_of(cookies: Mapping[str, str]) -> tzinfo:
    name = cookies.get(COOKIE, "UTC")
    return ZoneInfo(name) if name != "UTC" and name in _names() else UTC


def zone_choices(current: str) -> list[tuple[str, str]]:
    """For a form. The current zone is there even if it has an old name."""
    names = {current, *(name for name in _names() if name.startswith(_REGIONS))}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


def readers_zone(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def in_zone(request: HttpRequest) -> HttpResponse:
        with timezone.override(zone_of(request.COOKIES)):
            return get_response(request)

    return in_zone


def in_words(moment: datetime) -> str:
    """A time to put in a sentence. The zone is named only if the reader's is unknown."""
    if timezone.get_current_timezone_name() == "UTC":
        return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    return date_format(timezone.localtime(moment), "DATETIME_FORMAT")


def day_and_time(moment: datetime) -> str:
    """A time in the coming weeks, by the reader's clock."""
    at = timezone.localtime(moment)
    return f"{date_format(at, 'l')}, {date_format(at, 'MONTH_DAY_FORMAT')}, {at:%H:%M}"


@register.filter
def local(moment: datetime | str, shown: str = "date") -> str:
    """A `<time>` that the page corrects on a first visit, when the server has yet to learn the zone."""
    at = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
    return format_html(
        '<time datetime="{}" data-shown="{}" data-zone="{}">{}</time>',
        at.isoformat(timespec="seconds"),
        shown,
        timezone.get_current_timezone_name(),
        date_format(timezone.localtime(at), _FORMATS[shown]),
    )
