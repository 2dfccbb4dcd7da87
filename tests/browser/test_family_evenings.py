"""One family across several evenings. Between them, the server starts again with its clock moved on."""

import re
import time
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.profiles import Profiles
from tests.browser.tables import from_menu, host_table, join, press, seat
from tests.browser.test_family import CARDS, Relative, play_to_end, short_matches
from tests.servers import Server
from tests.site.releases import an_hour_later


@pytest.fixture
def site(tmp_path):
    with Server(tmp_path, **an_hour_later({"time": time.time()}, tmp_path)) as running:
        yield running


@pytest.fixture
def profiles(browser, site):
    made = Profiles(browser, site.url)
    made.allow("net::ERR_|WebSocket connection to .* failed")  # while the server is down
    yield made
    made.close()
    assert made.errors == []


def move_to_day(site, day):
    site.kill()
    an_hour_later({"time": time.time() + timedelta(days=day).total_seconds()}, site.folder)
    site.start()


def assert_fit_for_a_phone(page):
    assert_accessible(page)
    assert_fits_width(page)


def figures(page, table):
    """Each name's matches, read from the standings."""
    page.goto(f"{table}standings/")
    rows = page.locator(".season-rows li").all()
    return {row.locator("bdi").inner_text(): int(row.locator(".figures b").first.inner_text()) for row in rows}


def test_a_family_across_three_evenings(profiles, site):
    # The first evening: one match is finished, and everyone goes home during the next.
    ana, eva = profiles.open(), profiles.open()
    link = host_table(ana, "Ana")
    short_matches(ana)
    ana.get_by_role("link", name="Name and time").click()
    table = re.search(r"/t/\w+/", ana.url)[0]
    ana.get_by_label("The table's name").fill("Os Silva")
    ana.get_by_label("Day").fill(f"{datetime.now(UTC) + timedelta(days=7):%Y-%m-%d}")
    ana.get_by_label("Time", exact=True).fill("21:00")
    ana.get_by_label("Every week").check()
    press(ana, "Save")
    join(eva, link, "Eva", 2)
    rui, tó = Relative(site, link, "Rui", 1), Relative(site, link, "Tó", 3)
    expect(seat(ana, 3)).to_contain_text("Tó")
    press(ana, "Start the match")
    play_to_end([ana, eva], [rui, tó])
    ana.reload()
    eva.goto("/")
    expect(seat(ana, 2)).to_contain_text("Offline")
    press(ana, "Start the match")
    expect(ana.get_by_role("alertdialog")).to_contain_text("Eva is not here")
    assert_fit_for_a_phone(ana)
    press(ana, "Start anyway")
    expect(ana.locator(CARDS)).to_have_count(10)
    rui.tab.close()
    tó.tab.close()
    expect(ana.locator("#absent .banner")).to_have_text(re.compile("Rui, Eva, Tó are disconnected"))
    assert_fit_for_a_phone(ana)
    ana.goto("/")
    eva.goto("/tables/")
    expect(eva.get_by_text("Nobody is there now.")).to_be_visible()

    # Five days later Ana has a new phone, and Tó does not come.
    move_to_day(site, 5)
    ana = profiles.open()
    ana.goto(link)
    expect(ana.locator("#member-names button")).to_have_text(["Ana", "Eva", "Rui", "Tó"])
    expect(ana.get_by_role("button", name="Join the line")).to_be_hidden()
    expect(ana.locator('meta[property="og:description"]')).to_have_attribute("content", re.compile("21:00"))
    assert_fit_for_a_phone(ana)
    press(ana, "Ana")
    expect(ana.get_by_text("Waiting for the table to confirm")).to_be_visible()
    assert_fit_for_a_phone(ana)
    eva.goto(link)
    expect(eva.get_by_text("A match was left unfinished on another day.")).to_be_visible()
    expect(eva.locator("#requests")).to_contain_text("I am Ana")
    assert_fit_for_a_phone(eva)
    press(eva, "Yes")
    expect(eva.locator("#requests")).to_be_empty()
    expect(ana.get_by_text("One member has said yes.")).to_be_visible()
    rui.open_link()
    [asked] = rui.visitor.get(f"{table}noticeboard/").json()["requests"]
    rui.visitor.post(f"{table}who/", do="yes", id=asked["id"])
    expect(ana.locator("#room .yours")).to_contain_text("Ana")
    expect(ana.locator("#nickname")).to_be_hidden()
    expect(ana.locator(".season")).to_contain_text("with 1 win")
    for part in (ana.locator(".season"), ana.locator(".evening:visible")):
        expect(part).to_be_in_viewport(ratio=1)
    assert_fit_for_a_phone(ana)
    press(ana, "Start the match")
    press(ana, "Start anyway")
    play_to_end([ana, eva], [rui])
    with eva.expect_popup() as opened:
        from_menu(eva, "Members and my link", role="link")
    personal_link = opened.value.input_value("#personal-link input")
    assert_fit_for_a_phone(opened.value)
    eva.goto("/")
    rui.tab.close()
    assert figures(ana, table) == {"Ana": 2, "Eva": 2, "Rui": 2, "Tó": 1}
    assert_fit_for_a_phone(ana)
    with ana.expect_download() as picture:
        press(ana, "Share as a picture")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    ana.get_by_role("link", name="Close this season").click()
    assert_fit_for_a_phone(ana)
    press(ana, "Close it and start another")
    expect(ana.locator(".champions")).to_be_visible()

    # A month later Eva uses her link on a tablet, and Tó says by mistake that he is new.
    move_to_day(site, 35)
    eva, tó = profiles.open(), profiles.open()
    eva.goto(personal_link)
    assert_fit_for_a_phone(eva)
    press(eva, "I am Eva")
    expect(eva.locator("#room .yours")).to_contain_text("Eva")
    expect(eva.locator(".season")).to_contain_text("Won last season")
    tó.goto(link)
    press(tó, "I'm new")
    tó.fill("#nickname", "Tó")
    seat(tó, 3).click()
    expect(seat(eva, 3)).to_contain_text("Tó (2)")
    assert_fit_for_a_phone(tó)
    press(tó, "Yes, that's me")
    press(eva, "Yes")
    expect(seat(eva, 3).locator("bdi")).to_have_text("Tó")
    assert_fit_for_a_phone(eva)
    ana.goto(f"{table}members/")
    expect(ana.locator(".list bdi")).to_have_text(["Ana", "Eva", "Rui", "Tó"])
    assert_fit_for_a_phone(ana)
    ana.get_by_role("link", name="Change Tó").click()
    assert_fit_for_a_phone(ana)
