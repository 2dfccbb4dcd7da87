"""A shaky finger taps every button of the main journeys twice, and each acts once."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.cards import DEAL_OVER, PLAYABLE, hand, play_until, point_in_sight
from tests.browser.profiles import DESKTOP
from tests.browser.tables import from_menu, play_bots, press
from tests.browser.test_family import Relative, play_to_end, short_matches
from tests.browser.test_replay import MATCH, expect_address, imported
from tests.servers import Server

# A click that gets as far as the document reaches whatever lies under the finger.
_COUNT_CLICKS = """document.addEventListener("click", ({ detail, target }) => {
  if (detail && !target.matches("input[type=radio]")) sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""


class Finger:
    """Real touches, which carry their own time, so that a slow machine changes nothing."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)
        page.add_init_script(_COUNT_CLICKS)

    @property
    def clicks(self):
        return self.page.evaluate("Number(sessionStorage.clicks ?? 0)")

    def touch(self, x, y, at):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})

    def tap_twice(self, target, *, then, gap=0.2, counting=1):
        """The second touch lands a little off, and only once `then` has come into sight."""
        self.page.wait_for_timeout(500)  # this is no second tap to the last one
        target.scroll_into_view_if_needed()
        box, point = target.bounding_box(), point_in_sight(target)
        x, y, at, before = box["x"] + point["x"], box["y"] + point["y"], time.time(), self.clicks
        self.touch(x, y, at)
        expect(self.page.locator(then).first).to_be_visible()
        self.page.wait_for_load_state()
        self.touch(x + 5, y + 3, at + gap)
        self.page.wait_for_timeout(100)
        assert self.clicks - before == counting

    def press(self, name, *, then, role="button"):
        self.tap_twice(self.page.get_by_role(role, name=name, exact=True).last, then=then)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """With the least of pauses, since a table with none does not wait for "Next deal"."""
    with Server(tmp_path_factory.mktemp("taps"), SUECA_PAUSE_SCALE="0.001") as running:
        yield running


@pytest.fixture
def finger(page):
    return Finger(page)


def test_a_match_with_bots(page, finger):
    page.goto("/")
    finger.press("Play with bots", then=PLAYABLE)
    from_menu(page, "Rules and bots")
    page.select_option("#deals", "2")
    press(page, "Done")
    from_menu(page, "New match")
    press(page, "New match")
    expect(page.locator(".score-deal")).to_be_visible()
    page.wait_for_selector(PLAYABLE)
    finger.press("Hint", then=".hinted")
    for item, dialog, way_out in (("Rules and bots", "#settings", "Done"), ("Players", "#players", "Close")):
        finger.press("Menu", then="#menu")
        finger.press(item, then=dialog)
        finger.press(way_out, then=f"body:not(:has(dialog[open])) {PLAYABLE}")
    assert len(hand(page)) == 10
    finger.tap_twice(page.locator(PLAYABLE).first, then=f".hand:not(:has(:nth-child(10))) {PLAYABLE[6:]}")
    assert len(hand(page)) == 9
    play_until([page], DEAL_OVER)
    finger.press("Next deal", then=PLAYABLE)
    assert len(hand(page)) == 10
    play_until([page])
    finger.press("New match", then=PLAYABLE)
    assert len(hand(page)) == 10


def test_an_evening_with_friends(page, finger, server):
    page.goto("/")
    finger.press("Play with friends", then="#nickname")
    page.fill("#nickname", "Ana")
    page.press("#nickname", "Enter")
    relatives = [Relative(server, page.url, name, seat) for name, seat in (("Rui", 1), ("Eva", 2), ("Zé", 3))]
    relatives.append(Relative(server, page.url, "Lia"))
    short_matches(page)
    finger.tap_twice(page.locator("#start"), then=".hand button")
    assert len(hand(page)) == 10
    play_to_end([page], relatives)
    finger.press("Next players", then="#start")
    expect(page.locator("#start")).to_be_visible()

    page.goto(f"/t/{relatives[0].tab.view['table']['id']}/noticeboard/edit/")
    page.get_by_label("Day").fill(time.strftime("%Y-%m-%d", time.gmtime(time.time() + 3 * 86400)))
    page.get_by_label("Time", exact=True).fill("21:00")
    finger.press("Save", then="[data-does=coming]:visible")
    finger.press("I'm coming", then="[data-does=not-coming]:visible")
    expect(page.locator(".evening:visible")).to_contain_text("Coming: Ana.")


def test_the_guided_deal_the_deals_of_the_day_and_the_score_pad(page, finger):
    page.goto("/learn/tutorial/")
    finger.press("Next", then="#coach-next")
    assert page.locator("#coach progress").evaluate("bar => bar.value") == 2

    page.goto("/")
    finger.tap_twice(page.locator("main a[href='/daily/']"), then="body.daily")
    finger.tap_twice(page.locator("main form button").first, then=PLAYABLE)
    assert len(hand(page)) == 10

    page.goto("/")
    finger.tap_twice(page.locator("main a[href='/pad/']"), then="[data-won]")
    finger.tap_twice(page.locator('[data-won="0"]'), then="#worths")
    finger.tap_twice(page.locator('#worths [value="1"]'), then="#comb circle")
    expect(page.locator("#comb circle")).to_have_count(1)


def test_taps_that_are_meant_get_through(page, finger):
    imported(page, MATCH)
    finger.tap_twice(page.get_by_label("Next card"), then="[data-played]", counting=2)
    expect_address(page, "deal=1&card=2")
    finger.tap_twice(page.locator("#open-hands"), then="#board", gap=0.6, counting=2)


def test_a_double_click_of_a_mouse_acts_once(profiles):
    page = profiles.open(DESKTOP)
    play_bots(page)
    page.get_by_role("button", name="Menu").dblclick()  # its second click lands on the backdrop, which closes a dialog
    expect(page.locator("#menu")).to_be_visible()
