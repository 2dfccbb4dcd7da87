import json

from playwright.sync_api import expect

from tests.browser.cards import PLAYABLE, hand
from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.tables import play_bots, press

NAME, PASSWORD = "<b>Wanda</b>WWWWWWWW", "sete de copas"
RATED_MATCHES = f"""
from games.models import Player
from tests.matches import finished_match
players = [Player.objects.get(name={NAME!r}), *(Player.objects.create(name="<i>Guest") for _ in range(3))]
for number in range(10):
    finished_match(players, number % 2, unlisted=True)
"""


def enter(page, button, name=NAME):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, button)


def assert_sound(page):
    assert_accessible(page)
    assert_fits_width(page)
    assert page.locator("main b:text('Wanda'), main i").count() == 0


def test_a_guest_signs_up_in_mid_match_and_later_downloads_and_deletes_everything(profiles, page, server):
    play_bots(page)
    table, cards = page.url, hand(page)
    page.goto("/account/login/")
    assert_sound(page)
    page.get_by_role("link", name="Make an account").click()
    enter(page, "Make my account")
    expect(page.get_by_role("heading", name="Your account")).to_be_visible()
    assert_sound(page)

    other_device = profiles.open()
    other_device.goto(f"/account/login/?next={table}")
    enter(other_device, "Sign in", NAME.lower())
    other_device.wait_for_selector(PLAYABLE)
    assert hand(other_device) == cards

    server.manage("shell", "--no-imports", "-c", RATED_MATCHES, check=True)
    page.goto("/leaderboard/")
    assert_sound(page)
    page.get_by_role("link", name=NAME).click()
    expect(page.get_by_role("img", name="in 10 rated matches")).to_be_visible()
    assert_sound(page)
    page.goto("/matches/")
    page.get_by_text("More about your results").click()
    assert_sound(page)

    page.goto("/privacy/")
    with page.expect_download() as download:
        press(page, "Download my data")
    assert json.loads(download.value.path().read_text())["player"]["name"] == NAME
    page.get_by_role("link", name="Delete my data").click()
    assert_sound(page)
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_label("I understand").check()
    press(page, "Delete for good")
    expect(page.get_by_text("Your data has been deleted.")).to_be_visible()
    expect(other_device.locator(PLAYABLE).first).to_be_hidden()
