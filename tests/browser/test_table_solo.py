"""One player at a table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.cards import DEAL_OVER, MATCH_OVER, PLAYABLE, hand, play_card, play_until
from tests.browser.checks import assert_accessible
from tests.browser.profiles import DESKTOP
from tests.browser.tables import Wire, eventually, from_menu, host_table, play_bots, press, start


@pytest.mark.journey
def test_a_whole_match_against_bots_on_plain_http_ends_with_a_proved_deal_and_a_replay(profiles):
    page = profiles.open(plain_http=True)
    play_bots(page)
    assert page.evaluate("[crypto.subtle, crypto.randomUUID]") == [None, None]
    # No single deal wins a match to 5, and only a first shuffle has to beat the clock of a busy machine.
    from_menu(page, "Rules and bots")
    page.select_option("#target", "5")
    page.get_by_label("Beginner").check()
    press(page, "Done")
    from_menu(page, "New match")
    press(page, "New match")
    expect(page.locator(".score")).to_contain_text("/5")
    expect(page.get_by_role("group", name="Beginner bot")).to_have_count(3)

    play_until([page], MATCH_OVER)

    expect(page.locator("#summary-title")).to_contain_text("win the match")
    assert_accessible(page)
    press(page, "Fair deal: proved")
    expect(page.locator("#fairness")).to_contain_text("nobody chose the cards")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Ask the coach").click()
    expect(page).to_have_url(re.compile(r"/replays/\w+/"))
    expect(page.locator("#review-found")).to_be_visible()


def test_on_a_slow_line_the_answer_to_one_setting_does_not_undo_the_next(page):
    wire = Wire(page)
    play_bots(page)
    from_menu(page, "Rules and bots")
    wire.silence()
    answer = wire.view
    page.select_option("#target", "6")
    page.get_by_label("Beginner").check()
    page.select_option("#target", "7")

    answer["table"]["rules"]["target"] = answer["match"]["rules"]["target"] = 6
    wire.tell(**answer)
    expect(page.locator(".rules-in-words").first).to_contain_text("6 game points")
    expect(page.get_by_label("Beginner")).to_be_checked()
    expect(page.locator("#target")).to_have_value("7")

    wire.tell("refused", command="configure", code="unavailable", message="Not now.")
    expect(page.get_by_role("radio", name="Club")).to_be_checked()
    expect(page.locator("#target")).to_have_value("6")


def test_a_whole_deal_can_be_played_by_keyboard_alone_and_n_asks_for_a_rematch(profiles):
    page = profiles.open(DESKTOP)
    wire = Wire(page)
    page.add_init_script("""localStorage.setItem("sueca.prefs", '{"pace": "fast", "autoLast": "off"}')""")
    host_table(page, "Ana")
    page.press("#room [data-opens=settings]", "Enter")
    page.press("#target", "Home")
    page.keyboard.press("Escape")
    page.press("#start", "Enter")
    page.wait_for_selector(PLAYABLE)
    page.keyboard.press("?")
    expect(page.locator("#keys")).to_contain_text("Start a new match")
    assert_accessible(page)
    page.keyboard.press("Escape")

    while page.wait_for_selector(f"{PLAYABLE}, {MATCH_OVER}").get_attribute("data-card"):
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")

    assert len(wire.commands("play")) == 10 * len(wire.view["match"]["results"])
    assert wire.view["table"]["pace"] == "fast"
    expect(page.locator(DEAL_OVER)).to_be_focused()
    page.keyboard.press("n")
    expect(page.locator(".hand button[data-card]")).to_have_count(10)


def test_n_asks_before_ending_a_match_and_never_fires_while_typing(page):
    wire = Wire(page)
    play_bots(page)
    first = wire.view["match"]["id"]

    from_menu(page, "Change my nickname")
    page.keyboard.type("Nuno")
    page.keyboard.press("Enter")
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.keyboard.press("n")
    assert_accessible(page)
    press(page, "Cancel")
    assert wire.commands("start") == []
    assert wire.view["you"]["player"]["name"] == "Nuno"

    page.keyboard.press("N")
    press(page, "New match")
    eventually(page, lambda: wire.view["match"]["id"] != first)


def test_a_hint_marks_a_legal_card_and_gives_a_reason_but_only_where_allowed(page):
    play_bots(page)
    press(page, "Hint")
    expect(page.locator(".status-note")).to_have_text(re.compile(r"\w+ \w+"))
    expect(page.locator(f"{PLAYABLE}.hinted")).to_have_count(1)
    assert_accessible(page)

    host_table(page, "Ana")
    start(page)
    expect(page.locator("#hint")).to_be_hidden()


def test_two_tabs_and_a_reload_show_one_seat_and_both_tabs_can_play(page):
    play_bots(page)
    dealt = hand(page)
    other = page.context.new_page()
    other.goto(page.url)

    first = play_card(other)
    expect(page.locator(f'.hand [data-card="{first}"]')).to_have_count(0)
    second = play_card(page)
    expect(other.locator(f'.hand [data-card="{second}"]')).to_have_count(0)
    page.reload()
    page.wait_for_selector(PLAYABLE)

    assert set(hand(page)) == set(hand(other)) == set(dealt) - {first, second}


ABANDON = """
from games.models import Ending
from games.tables.actions.matches import end_match
from games.tables.store import change_table
change_table({table!r}, lambda table: end_match(table, table.match, Ending.ABANDONED))
"""


def test_the_end_of_a_matchmade_match_leads_back_to_the_queue(page, server):
    page.goto("/")
    press(page, "Play online")
    press(page, "Start now, with bots")
    page.wait_for_selector(PLAYABLE)
    server.manage("shell", "--no-imports", "--command", ABANDON.format(table=page.url.split("/")[-2]), check=True)

    expect(page.locator("#match-actions").get_by_role("button")).to_have_text(["Play again"], use_inner_text=True)
    press(page, "Play again")
    expect(page).to_have_url(re.compile("/queue/"))
