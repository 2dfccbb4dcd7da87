"""A café's league of eight pairs, home and away, through 14 weeks of a real server's moved clock."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import icalendar
import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.profiles import Profiles
from tests.browser.tables import press
from tests.browser.tournaments import create, follow, paste
from tests.moved_clock import MovedClock
from tests.servers import Server

LISBON = ZoneInfo("Europe/Lisbon")
FIRST_NIGHT = datetime(2047, 2, 5, 21, tzinfo=LISBON)  # a Tuesday; summer time starts on 31 March
PAIRS = [f"{number}. P{number} - Ana {number} e Rui {number} ✅" for number in range(1, 9)]


@pytest.fixture
def season(browser, tmp_path):
    clock = MovedClock(tmp_path, FIRST_NIGHT - timedelta(days=7))
    with Server(tmp_path, **clock.environment) as server:
        profiles = Profiles(browser, server.url)
        yield clock, profiles
        profiles.close()
        assert profiles.errors == []
        assert "Traceback" not in server.log


def check(page):
    assert_fits_width(page)
    assert_accessible(page)


def enter_scores(desk, but=()):
    """The pair with the lower number takes 300 of the 480."""
    for row in desk.locator(".score-row:not(.done)").all():
        names = row.locator(".score-name").all_inner_texts()
        if set(names) != set(but):
            row.locator(".score-box.a").fill("300" if names[0] < names[1] else "180")
    with desk.expect_navigation():
        press(desk, "Save")


def test_a_season_with_a_postponement_summer_time_a_pair_that_leaves_and_its_second_edition(season):
    clock, profiles = season
    desk, first, second = (profiles.open(timezone_id="Europe/Lisbon") for _ in range(3))
    home = create(desk, name="Liga do Café 2047")
    paste(desk, ["*Liga do Café* 🃏", *PAIRS, "9."])
    follow(desk, "Rules")
    desk.get_by_label("Pairs meet").select_option("Twice")
    desk.get_by_label("Seed in list order").check()
    press(desk, "Save")
    press(desk, "Make the draw")
    follow(desk, "Dates")
    desk.get_by_label("Tue").check()
    for label, value in (("First day", "2047-02-05"), ("Time", "21:00"), ("Where", "Café Central")):
        desk.get_by_label(label, exact=True).fill(value)
    check(desk)
    press(desk, "Save")
    expect(desk.locator(".calendar li").last).to_have_text(re.compile("Round 14.*Tue 7 May, 21:00 · Café Central"))
    follow(desk, "Pairs' links")
    founders_link = desk.get_by_role("textbox", name="Founder's link").input_value()
    for phone, name in ((first, "P1"), (second, "P8")):
        phone.goto(desk.get_by_label(name, exact=True).input_value())
        expect(phone.locator(".own")).to_contain_text("Tue 5 Feb, 21:00 · Café Central")
    press(desk, "I have kept it")
    feed = first.get_by_label("The calendar's address").input_value()

    def open_desk(week):
        clock.move_to(FIRST_NIGHT + timedelta(weeks=week - 1, hours=2))
        desk.goto(f"{home}desk/")
        expect(desk.get_by_role("heading", name=re.compile(f"^Round {week} "))).to_be_visible()

    # Week 1: one pair reports from its link, and the other confirms from theirs.
    open_desk(1)
    expect(desk.locator(".score-box").nth(1)).to_be_in_viewport(ratio=1)
    first.reload()
    first.get_by_text("Give the result").click()
    first.get_by_label("P1", exact=True).fill("300")
    press(first, "Send the result")
    expect(first.locator(".to-report")).to_contain_text("Sent.")
    second.reload()
    check(second)
    press(second, "That is right")
    expect(second.locator(".own")).to_contain_text("Round 2")
    expect(desk.locator(".score-row.done")).to_have_count(1)
    enter_scores(desk)

    # Week 2: P1 against P7 is put off to a Thursday, and then nobody gives its result.
    open_desk(2)
    desk.locator(".score-row", has_text="P7").get_by_role("link", name="More").click()
    desk.get_by_label("Day").fill("2047-02-21")
    check(desk)
    press(desk, "Save")
    expect(desk.locator("#outstanding")).to_contain_text("Thu 21 Feb, 21:00")
    enter_scores(desk, but=("P1", "P7"))
    for week in range(3, 15):
        open_desk(week)
        enter_scores(desk)
        if week == 4:
            first.reload()
            expect(first.locator(".to-report", has_text="Round 2")).to_contain_text("Overdue")
            second.goto(home)
            expect(second.locator("#outstanding")).to_contain_text("Overdue")
            check(second)
            with second.expect_download() as picture:
                press(second, "Share as a picture")
            assert picture.value.path().read_bytes().startswith(b"\x89PNG")
            desk.locator("#outstanding").get_by_role("link").click()
            expect(desk.get_by_role("heading", name=re.compile("^Round 2 "))).to_be_visible()
            enter_scores(desk)
        if week == 9:  # the first in summer time
            first.reload()
            expect(first.locator(".own")).to_contain_text("Tue 9 Apr, 21:00")
            follow(desk, "Pairs")
            desk.get_by_role("link", name=re.compile("^P8")).click()
            press(desk, "Keep its results")
            expect(desk.get_by_text("Won without playing")).to_have_count(5)
            press(desk, "Save the change")
            expect(desk.get_by_text("This pair has withdrawn.")).to_be_visible()

    starts = [
        each.start.astimezone(UTC)
        for each in icalendar.Calendar.from_ical(first.request.get(feed).body()).walk("VEVENT")
    ]
    assert [f"{start:%d/%m %H}" for start in (starts[1], *starts[7:9])] == ["21/02 21", "26/03 21", "02/04 20"]
    expect(desk.locator(".podium li")).to_have_text([re.compile(f"P{place}") for place in (1, 2, 3)])
    first.reload()
    expect(first.locator(".own")).to_contain_text("Final place: 1.")
    second.goto(f"{home}calendar/")
    assert len(re.findall(rb"/Type\s*/Page\b", second.pdf(prefer_css_page_size=True))) == 1

    # More than 400 days later, on a new phone.
    clock.move_to(FIRST_NIGHT + timedelta(weeks=14, days=401))
    desk = profiles.open(timezone_id="Europe/Lisbon")
    desk.goto(urlsplit(founders_link).path)
    press(desk, "Open the desk")
    follow(desk, "Run it again")
    expect(desk.get_by_label("P8")).not_to_be_checked()
    check(desk)
    press(desk, "Create the tournament")
    expect(desk.get_by_role("heading", name="7 pairs")).to_be_visible()
    press(desk, "Make the draw")
    follow(desk, "Liga do Café 2048")
    expect(desk.locator(".editions li")).to_have_text([re.compile("2048"), re.compile(r"2047\s+P1")])
    first.reload()
    follow(first, "Liga do Café 2048")
    expect(first.locator(".own")).to_contain_text("P1")
