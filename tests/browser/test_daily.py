"""Par, form and the deals of the day, as a newcomer on a phone meets them."""

import re

from playwright.sync_api import expect

from tests.browser.cards import MATCH_OVER, PLAYABLE, hand, play_card, play_until
from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.tables import press

TWO_DEALS_TODAY = """
from games.common.days import today
from lobby.daily import days
from lobby.models import Day
Day.objects.all().delete()
days.DEALS = 2
days.ensure_day(today())
"""


def check(page):
    assert_fits_width(page)
    assert_accessible(page)


def test_from_the_home_page_to_a_result_to_share_and_a_form(profiles, server):
    server.manage("shell", "--no-imports", "--command", TWO_DEALS_TODAY, check=True)
    page = profiles.open(timezone_id="Africa/Luanda")
    page.goto("/")
    page.get_by_role("main").get_by_role("link", name="Deals of the day").click()
    expect(page.get_by_text("New deals at 06:00.")).to_be_visible()
    check(page)
    press(page, "Play today's deals")
    played = play_card(page)
    page.wait_for_selector(PLAYABLE)
    held = hand(page)

    page.goto("/daily/")
    page.get_by_role("link", name="Carry on").click()
    page.wait_for_selector(PLAYABLE)
    assert (hand(page), played in held) == (held, False)
    expect(page.locator("#hint")).to_be_hidden()
    play_until([page], MATCH_OVER)

    expect(page.locator("#summary-title")).to_have_text("That was the last deal.")
    expect(page.locator("#par-text")).to_contain_text("against par in 2 deals")
    check(page)
    page.click("#par")
    expect(page.locator("#comparison")).to_contain_text(re.compile("You parted in trick|every card as par did"))
    points, par = re.findall(r"\d+", page.inner_text("#comparison-body"))[:2]
    check(page)
    page.keyboard.press("Escape")

    page.get_by_role("link", name="See your results").click()
    page.locator(".day-steps").get_by_role("button", name="Deal 2").click()
    expect(page.locator("#comparison[open]")).to_contain_text(f"Your pair took {points}.")
    page.keyboard.press("Escape")
    page.get_by_text("Deal by deal").click()
    last_deal = page.get_by_role("region", name="Deal by deal").get_by_role("row").last
    expect(last_deal.locator("td b")).to_have_text(points)
    check(page)
    last_deal.get_by_role("button", name=f"Par was {par}. Compare").press("Enter")
    expect(page.locator("#comparison[open]")).to_contain_text(f"Your pair took {points}.")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Share").first.click()
    result = page.inner_text(".headline-figure b")
    expect(page.locator("#share-text")).to_have_value(re.compile(f"\n{re.escape(result)} against par\n"))
    check(page)
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Ask the coach").click()
    expect(page.locator("#review-found")).to_be_visible()

    for _ in range(100):  # the slow queue sets the last par
        page.goto("/form/")
        if page.locator(".form-graph").count():
            break
        page.wait_for_timeout(300)
    expect(page.locator(".headline-figure")).to_contain_text("after 2 deals")
    check(page)

    brazilian = profiles.open(language="pt-BR", storage_state=page.context.storage_state())
    for path in ("/daily/?standings=week", "/form/", "/daily/earlier/"):
        brazilian.goto(path)
        assert_fits_width(brazilian)
    assert_accessible(brazilian)


def test_a_page_left_open_overnight_loads_the_new_day(page):
    page.clock.install()
    page.goto("/daily/?standings=week")
    page.clock.fast_forward(int(page.get_attribute("#day", "data-left")) * 1000 + 30_000)
    expect(page).to_have_url("/daily/")
