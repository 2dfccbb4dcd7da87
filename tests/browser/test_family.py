"""A family's evening. Some of its people are in browsers, and the rest on bare sockets."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests import clients
from tests.browser.cards import MATCH_OVER, autoplay, hand
from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.profiles import DESKTOP, Profiles
from tests.browser.tables import from_menu, host_table, press, seat
from tests.clients import Visitor, is_over
from tests.servers import Server

CARDS = ".hand button[data-card]:visible"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server of its own, since it gets killed."""
    with Server(tmp_path_factory.mktemp("family")) as running:
        yield running


@pytest.fixture
def profiles(browser, site):
    made = Profiles(browser, site.url)
    made.allow("net::ERR_|WebSocket connection to .* failed")
    yield made
    made.close()
    assert made.errors == []


class Relative:
    """Someone without a browser, who takes a seat or else joins the line."""

    def __init__(self, site, link, name, number=None):
        self.visitor, self.path = Visitor(site.url), urlsplit(link).path
        self.open_link()
        self.tab.send("join_line" if number is None else "sit", seat=number, name=name, once="arriving")
        self.tab.next("done")

    def open_link(self):
        self.tab = self.visitor.open_table(self.path)
        self.tab.fair = False


def join_line(page, link, name):
    page.goto(link)
    page.get_by_role("textbox", name="Your nickname", exact=True).fill(name)
    press(page, "Join the line")


def play_to_end(pages, relatives):
    for page in pages:
        autoplay(page)
    clients.play_until([relative.tab for relative in relatives], is_over)
    for page in pages:
        page.wait_for_selector(MATCH_OVER)


def restart(site, relatives):
    site.kill()
    site.start()
    for relative in relatives:
        relative.open_link()


def short_matches(page):
    press(page, "Change the rules")
    page.select_option("#target", "1")
    press(page, "Done")


def test_an_evening_with_six_across_a_restart(profiles, site):
    ana, lia = profiles.open(timezone_id="Europe/Lisbon"), profiles.open(timezone_id="Asia/Tokyo")
    link = host_table(ana, "Ana")
    short_matches(ana)
    ana.get_by_role("link", name="Name and time").click()
    ana.get_by_label("The table's name").fill("Os Silva <3")
    ana.get_by_label("A line for everyone").fill("Fridays at nine, after dinner")
    ana.get_by_label("Day").fill(f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d}")
    ana.get_by_label("Time", exact=True).fill("21:00")
    ana.get_by_label("Every week").check()
    expect(ana.get_by_label("Time zone")).to_have_value("Europe/Lisbon")
    assert_accessible(ana)
    press(ana, "Save")
    expect(ana.locator(".evening:visible")).to_contain_text("21:00")
    seated = [Relative(site, link, name, number) for number, name in enumerate(["Rui", "Eva", "Tó"], start=1)]

    join_line(lia, link, "Lia")
    expect(lia.locator("#room .line-list bdi:visible")).to_have_text(["Lia"])
    expect(lia.locator("#room-title")).to_contain_text("Os Silva <3")
    expect(lia.locator(".evening:visible")).to_contain_text(re.compile("0[56]:00"))
    press(lia, "I'm coming")
    expect(ana.locator(".evening:visible")).to_contain_text("Coming: Lia.")
    ivo = Relative(site, link, "Ivo")
    expect(ana.locator("#room .line-list bdi")).to_have_text(["Lia", "Ivo"])
    assert_accessible(ana)
    press(ana, "Choose who plays next")
    ana.get_by_label("The winners stay").check()
    assert_accessible(ana)
    press(ana, "Done")
    press(ana, "Start the match")
    expect(ana.locator(CARDS)).to_have_count(10)

    restart(site, [*seated, ivo])
    expect(lia.locator("#reconnecting")).to_be_hidden()
    expect(lia.get_by_text("You are first in the line.")).to_be_visible()
    expect(lia.locator("#board")).to_be_visible()
    assert hand(lia) == []
    press(lia, "See the line")
    for button in ("Sit out for a while", "I want to play", "Done"):
        lia.locator("#line").get_by_role("button", name=button).click()
    play_to_end([ana], seated)
    lia.wait_for_selector(MATCH_OVER)
    expect(lia.locator(".fair-button")).to_be_hidden()
    winners = {
        each["player"]["name"] for each in seated[0].tab.view["seats"][seated[0].tab.view["match"]["winner"] :: 2]
    }
    press(ana, "Next players")
    expect(lia.locator("#room .yours")).to_contain_text("Lia")
    expect(lia.locator("#room .plan bdi")).to_have_count(4)
    assert set(lia.locator("#room .plan bdi").all_inner_texts()) == {*winners, "Lia", "Ivo"}
    press(ana, "Start the match")
    expect(lia.locator(CARDS)).to_have_count(10)

    lia.goto("/tables/")
    assert_accessible(lia)
    lia.get_by_role("link", name="Standings").click()
    assert set(lia.locator('.season-rows [value="1"] bdi').all_inner_texts()) == winners
    assert_accessible(lia)
    assert_fits_width(lia)
    lia.get_by_role("link", name="1 Wins").first.click()
    expect(lia.locator(".matches li")).to_have_count(1)


def test_an_evening_with_nine_across_a_restart(profiles, site):
    ana, lia, mia = profiles.open(DESKTOP), profiles.open(), profiles.open()
    link = host_table(ana, "Ana")
    short_matches(ana)
    at_main = [Relative(site, link, name, number) for number, name in enumerate(["Rui", "Eva", "Tó"], start=1)]
    join_line(lia, link, "Lia")
    expect(lia.get_by_text("You are first in the line.")).to_be_visible()
    at_second = [Relative(site, link, name) for name in ("Ivo", "Bia", "Gil")]
    expect(lia.get_by_text("You have a seat at the second table.").first).to_be_visible()
    expect(seat(lia, 3)).to_contain_text("Gil")
    from_menu(lia, "Invite friends")
    expect(lia.locator("#invite input")).to_have_value(link)
    lia.keyboard.press("Escape")
    assert lia.url == link
    join_line(mia, link, "Mia")
    expect(ana.locator("#room .line")).to_contain_text("Lia and Bia against Ivo and Gil")
    for relative in at_second:
        relative.open_link()
    expect(lia.locator("#room .plan")).not_to_contain_text("Offline")
    press(ana, "Start the match")
    press(lia, "Start the match")
    expect(lia.locator(CARDS)).to_have_count(10)
    cards = hand(lia)

    restart(site, at_main + at_second)
    lia.reload()
    expect(lia.locator(CARDS)).to_have_count(10)
    assert hand(lia) == cards
    play_to_end([lia], at_second)
    expect(mia.locator("#reconnecting")).to_be_hidden()
    press(lia, "Next players")
    expect(mia.locator("#room .yours")).to_contain_text("Mia")
    expect(mia.locator("#room-title")).to_contain_text("The second table")
    assert mia.url == link
    play_to_end([ana], at_main)

    with ana.expect_popup() as opened:
        from_menu(ana, "Standings", role="link")
    expect(opened.value.locator(".season-rows li")).to_have_count(8)
    from_menu(mia, "Leave the table")
    mia.wait_for_url("/")


def test_court_letters_follow_the_language_until_they_are_chosen(profiles):
    for language, usual, other, chosen in (("pt-BR", "K", "R D V", "R"), ("pt-PT", "R", "K Q J", "K")):
        page = profiles.open(language=language)
        page.goto("/learn/tutorial/")
        letter = page.locator("#index-KH use").first
        expect(letter).to_have_attribute("href", f"#letter-{usual}")
        page.locator("[data-opens=preferences]").click()
        page.get_by_label(other).check()
        expect(letter).to_have_attribute("href", f"#letter-{chosen}")
        page.goto("/")
        deck = "pt" if chosen == "R" else "en"
        expect(page.locator(".hero-cards use").first).to_have_attribute("href", re.compile(f"deck-{deck}"))
