from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from tests.browser.cards import hand
from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.tables import press
from tests.clients import Visitor
from tests.queueing import join_queue

MARKUP = "<img src=x>Lia"


@pytest.mark.journey
def test_one_tap_queues_and_the_fourth_arrival_deals(page, server):
    page.goto("/")
    press(page, "Play online")
    expect(page.locator("#waiting")).to_have_text("You are the first one here.")
    expect(page.locator("#countdown")).to_contain_text("Bots take the empty seats in")
    with ExitStack() as tabs:
        for _ in range(2):
            tabs.enter_context(closing(join_queue(Visitor(server.url))))
        expect(page.locator("#waiting")).to_have_text("3 players are waiting.")
        tabs.enter_context(closing(join_queue(Visitor(server.url))))
        page.wait_for_selector(".hand button[data-card]")
    assert len(hand(page)) == 10
    page.go_back()
    expect(page).to_have_url("/")


def test_cancelling_in_one_tab_tells_the_other(page):
    page.goto("/queue/")
    press(page, "Find me a table")
    other = page.context.new_page()
    other.goto("/queue/")
    expect(other.locator("#waiting")).to_have_text("You are the first one here.")
    press(page, "Cancel")
    expect(other.get_by_role("button", name="Find me a table")).to_be_visible()


def test_two_friends_meet_by_link_on_plain_http_and_start_with_bots(profiles, server):
    page, friend = profiles.open(plain_http=True), Visitor(server.url)
    page.goto("/lobby/")
    press(page, "Play online with a partner")
    press(page, "Copy")
    expect(page.locator("#toasts")).to_have_text("Copied")
    assert_accessible(page)
    friend.post("/account/", name=MARKUP)
    link = "/pair/" + page.input_value("#pair-link").rsplit("/", 1)[1]
    with closing(join_queue(friend, link)) as tab:
        expect(page.locator("#partner")).to_have_text(f"Your partner is {MARKUP}.")
        assert_accessible(page)
        assert_fits_width(page)
        press(page, "Start now, with bots")
        url = tab.next("seated")["url"]
    expect(page).to_have_url(url)
    with closing(friend.open_table(url)) as tab:
        assert [bool(seat["player"]) for seat in tab.view["seats"]] == [True, False, True, False]


def test_the_lobby_shows_a_table_live_keeps_the_focus_and_leads_to_it(page, server):
    page.goto("/lobby/")
    visitor = Visitor(server.url)
    with closing(visitor.open_table(visitor.post("/play/public/").path)) as host:
        table_id = host.view["table"]["id"]
        card = page.locator(f'[data-table="{table_id}"]')
        expect(card).to_contain_text("3 free seats")
        card.get_by_role("link").focus()
        host.send("rename", name=MARKUP)
        expect(card).to_contain_text(MARKUP)
        expect(card.get_by_role("link")).to_be_focused()
        assert_accessible(page)
        assert_fits_width(page)
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"/t/{table_id}/")
