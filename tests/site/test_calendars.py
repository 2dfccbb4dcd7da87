"""Calendar files, read back by their own zones and not by the machine's."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from games.common.calendars import Event, calendar_file

pytestmark = pytest.mark.usefixtures("world")  # in January 2030


def read(zone):
    start = datetime(2030, 1, 11, 21, tzinfo=ZoneInfo(zone))
    event = Event(uid="a", sequence=0, start=start, duration=timedelta(hours=2), summary="Sueca", weekly=True)
    return Calendar.from_ical(calendar_file([event]))


@pytest.mark.parametrize(
    ("zone", "summer", "winter"),
    [
        ("Europe/Lisbon", ("01:00:00", 3, "-1SU"), ("02:00:00", 10, "-1SU")),
        ("America/Toronto", ("02:00:00", 3, "2SU"), ("02:00:00", 11, "1SU")),
        ("Australia/Sydney", ("02:00:00", 10, "1SU"), ("03:00:00", 4, "1SU")),
    ],
)
def test_a_zone_has_a_yearly_rule_for_each_change_of_its_clocks(zone, summer, winter):
    [carried] = read(zone).timezones
    found = [
        (str(part["dtstart"].dt.time()), *part["rrule"]["bymonth"], *part["rrule"]["byday"])
        for part in (*carried.daylight, *carried.standard)
    ]
    assert found == [summer, winter]


@pytest.mark.parametrize(
    "name",
    ["Europe/Lisbon", "Atlantic/Azores", "America/Sao_Paulo", "America/Santiago", "Africa/Casablanca", "Africa/Cairo"],
)
def test_every_evening_for_years_is_at_the_right_moment(name):
    [zone] = read(name).timezones
    carried = zone.to_tz(lookup_tzid=False)
    for day in range(0, 6 * 365, 3):
        evening = datetime(2030, 1, 11, 21, tzinfo=carried) + timedelta(days=day)
        assert evening.astimezone(UTC) == evening.replace(tzinfo=ZoneInfo(name)).astimezone(UTC), evening


def test_the_first_copy_has_a_sequence_and_utc_needs_no_zone():
    calendar = read("UTC")
    [event] = calendar.events
    assert (event["sequence"], event.start.hour, calendar.timezones, "url" in event) == (0, 21, [], False)
