"""Losing the connection, and getting it back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cards import PLAYABLE, hand, play_card
from tests.browser.checks import assert_accessible
from tests.browser.tables import Wire, eventually, from_menu, host_table, play_bots


@pytest.mark.journey
def test_the_page_comes_back_by_itself_to_the_same_hand_after_the_server_is_killed(profiles, page, server):
    profiles.allow("WebSocket connection to .* failed|net::ERR_CONNECTION_REFUSED")
    play_bots(page)
    dealt = hand(page)

    server.kill()
    try:
        expect(page.locator("#reconnecting")).to_be_visible()
        assert_accessible(page)
    finally:
        server.start()

    expect(page.locator("#reconnecting")).to_be_hidden()
    assert hand(page) == dealt
    card = play_card(page)
    page.wait_for_selector(PLAYABLE)
    assert set(hand(page)) == set(dealt) - {card}


def test_a_card_played_into_a_silent_connection_is_sent_again_on_a_new_one(page):
    wire = Wire(page)
    play_bots(page)
    wire.silence()

    card = play_card(page)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # as when a phone is unlocked

    eventually(page, lambda: card not in wire.view["you"]["hand"])
    assert len(wire.routes) == 2
    assert [play["card"] for play in wire.commands("play")] == [card, card]


def test_a_refused_card_comes_back_with_the_reason(page):
    wire = Wire(page)
    play_bots(page)
    wire.silence()

    card = play_card(page)
    wire.tell("refused", command="play", code="paused", message="The match is paused.")

    expect(page.locator(".status-note")).to_have_text("The match is paused.")
    assert card in hand(page)


def test_leaving_a_rated_match_is_called_a_loss(page):
    wire = Wire(page)
    wire.rewrite = lambda view: (view["table"].update(company="strangers"), view["match"].update(rated=True))
    play_bots(page)

    from_menu(page, "Leave")

    expect(page.locator("#question")).to_contain_text("will count as a loss for you")


def test_a_moderators_word_stays_and_a_goodbye_offers_a_way_on(page):
    wire = Wire(page)
    play_bots(page)
    table = page.url

    wire.tell("notice", message="<b>Be kind.</b>")
    wire.tell("bye", code="closed", message="This table is closed.")

    expect(page.get_by_role("heading", name="This table is closed.")).to_be_focused()
    expect(page.locator("#warnings")).to_contain_text("<b>Be kind.</b>")
    expect(page.locator("#board")).to_be_hidden()
    assert_accessible(page)
    assert len(wire.routes) == 1
    page.get_by_role("button", name="Play with bots").click()
    expect(page).not_to_have_url(table)
    page.wait_for_selector(PLAYABLE)


def test_a_first_visit_is_under_150_kb_all_from_our_origin_and_waits_for_no_chain_of_imports(profiles, page, server):
    host_table(page, "Ana")
    # The same player with nothing cached, in a language whose catalogue has to be fetched.
    fresh = profiles.open(language="pt-PT", storage_state=page.context.storage_state())
    requests = []
    fresh.on("request", lambda request: request.url.startswith("data:") or requests.append(request))
    fresh.goto(page.url)
    fresh.click("#start")
    fresh.wait_for_selector(PLAYABLE)
    fresh.wait_for_load_state("networkidle")

    assert all(request.url.startswith(f"{server.url}/") for request in requests)
    sizes = [request.sizes() for request in requests]
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 150_000
    named = set(re.findall(r"/js/([\w/-]+\.js)", requests[0].response().text()))
    loaded = {request.url.split("/js/")[1] for request in requests if "/js/" in request.url}
    afterwards = {"offline/background.js", "device/store.js", "device/uploads.js", "pad/store.js"}
    assert loaded - afterwards == named
