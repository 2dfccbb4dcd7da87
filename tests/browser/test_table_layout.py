"""The table on every screen, with the longest nicknames."""

from itertools import combinations

import pytest

from tests.browser.checks import BOXES, broken_words, overlap
from tests.browser.profiles import DESKTOP, LANDSCAPE, PHONE, TABLET, TALL_PHONE
from tests.browser.tables import friend, host_table, press, start

NAMES = ["W" * 20, "Maria da Conceição S", "M" * 20, "王" * 20]

_SCROLLS = """() => [document.documentElement, document.body].some(
  each => each.scrollWidth > innerWidth || each.scrollHeight > innerHeight)"""


def assert_laid_out(page, selector, *, scrolls_inside):
    for width, height in (PHONE, TALL_PHONE, LANDSCAPE, TABLET, DESKTOP):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        boxes = page.evaluate(BOXES, selector)
        assert len(boxes) > 7
        assert not page.evaluate(_SCROLLS), (width, height)
        for box in boxes:
            assert -1 <= box["left"] < box["right"] <= width + 1, (width, height, box)
            assert scrolls_inside or -1 <= box["top"] < box["bottom"] <= height + 1, (width, height, box)
        assert not [(a["name"], b["name"]) for a, b in combinations(boxes, 2) if overlap(a, b)], (width, height)


@pytest.mark.journey
def test_nothing_scrolls_or_overlaps_in_the_room_or_at_the_table(page, server):
    link = host_table(page, NAMES[0])
    friends = [friend(server, link, NAMES[number], number) for number in (1, 2, 3)]
    page.locator("#room").get_by_text(NAMES[3]).wait_for()
    assert_laid_out(page, "#room :is(button, input)", scrolls_inside=True)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert broken_words(page, '#room [data-seat="1"]') == []
    assert page.locator("#nickname").bounding_box()["width"] > 200
    page.evaluate("document.documentElement.style.fontSize = ''")

    start(page)
    at_table = ".stage-home, .tool, .banner, .seat-plate, .corner, .hand"
    assert_laid_out(page, at_table, scrolls_inside=False)
    press(page, "Menu")
    assert len({box["left"] for box in page.evaluate(BOXES, "#menu .menu .button")}) == 1
    page.keyboard.press("Escape")
    friends[0].send("pause", paused=True)
    page.get_by_role("button", name="Resume").wait_for()
    assert_laid_out(page, at_table, scrolls_inside=False)
