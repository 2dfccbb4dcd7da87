import re

import pytest
from playwright.sync_api import expect

from games.coach.puzzles.puzzle import shipped
from tests.browser.cards import PLAYABLE, play_card, play_until
from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.tables import eventually

PUZZLE = next(each for each in shipped().values() if len(each.position.hand(0)) == 3)


def test_a_phone_misses_a_puzzle_by_keyboard_learns_why_plays_it_out_and_solves_the_next(page):
    page.goto(f"/puzzles/{PUZZLE.id}/")
    expect(page.get_by_text("Which card do you")).to_be_visible()
    expect(page.locator("#count")).to_contain_text("Points needed")
    page.get_by_role("button", name="Tricks").click()
    expect(page.locator("#tricks .card-chip")).to_have_count(len(PUZZLE.position.played))
    page.keyboard.press("Escape")

    page.locator(f'.hand [data-card="{PUZZLE.solution.tempting}"]').press("Enter")
    verdict = page.locator("#verdict")
    expect(verdict).to_be_focused()
    expect(verdict).to_contain_text("Not that one.")
    expect(verdict.locator("header .card-chip")).to_have_count(len(PUZZLE.solution.accepted))
    expect(verdict.locator(".reasons li").first).to_be_visible()
    assert_accessible(page)

    page.get_by_role("button", name="Play it out").click()
    page.wait_for_url("**/t/**")
    play_until([page])
    page.get_by_role("link", name="Next puzzle").click()
    page.wait_for_selector("#question")
    second = shipped()[page.url.split("/")[-2]]
    page.locator(f'.hand [data-card="{second.solution.accepted[-1]}"]').press("Enter")
    expect(verdict).to_contain_text("Right!")

    page.get_by_role("link", name="Puzzles").click()
    expect(page.locator(".stats")).to_contain_text("1/2")
    assert_fits_width(page)
    assert_accessible(page)


def test_large_text_takes_no_room_from_the_cards_before_the_answer_or_after(page):
    page.goto(f"/puzzles/{PUZZLE.id}/")
    card = page.locator(f'.hand [data-card="{PUZZLE.solution.accepted[0]}"]')
    expect(card).to_be_visible()
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator("body")).to_have_attribute("data-fit", re.compile("large-print"))
    expect(page.get_by_text("Which card do you")).to_be_in_viewport()
    height = page.locator("#board").bounding_box()["height"]
    assert height > page.viewport_size["height"] * 0.6

    page.locator(f'.hand [data-card="{PUZZLE.solution.tempting}"]').press("Enter")
    expect(page.get_by_text("Not that one.")).to_be_in_viewport()
    assert page.locator("#board").bounding_box()["height"] == pytest.approx(height)
    assert_accessible(page)


def test_on_a_small_phone_an_answered_puzzle_leaves_the_table_readable(profiles):
    page = profiles.open((320, 568), "pt-PT")
    page.goto(f"/puzzles/{PUZZLE.id}/")
    page.wait_for_selector(PLAYABLE)
    play_card(page)
    expect(page.locator("#verdict h2")).to_be_visible()
    expect(page.locator("#count")).to_be_hidden()
    eventually(
        page,
        lambda: page.locator(".seat-name").first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") >= 11,
    )
