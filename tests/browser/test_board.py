"""The renderer alone, in the tutorial's page, shown the tutorial's positions by hand."""

import copy
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.cards import hand
from tests.browser.checks import BOXES, assert_accessible
from tests.browser.profiles import DESKTOP, LANDSCAPE, PHONE, TABLET, TALL_PHONE

BARE_BOARD = """
import { createBoard } from "../board/board.js";
document.querySelector("#coach").remove();
window.sent = [];
window.board = createBoard(document.querySelector("#board"), { onPlay: (card) => sent.push(card) });
"""
_LINES = """all => all.map((each) => {
  const words = new Range();
  words.selectNodeContents(each);
  return words.getClientRects().length;
})"""
FOLLOWING_SPADES, GUARDING_THE_SEVEN, LAST_CARD = 10, 14, 37
LONG_HINT = "Your partner is winning this trick, so give it points. Keep the seven of diamonds until the ace has gone."


class Table:
    def __init__(self, page):
        self.page = page
        page.route(
            "**/tutorial/tutorial.js", lambda route: route.fulfill(body=BARE_BOARD, content_type="text/javascript")
        )
        page.goto("/learn/tutorial/")
        self._positions = page.evaluate("JSON.parse(document.querySelector('#tutorial').textContent).positions")

    def after(self, cards):
        return copy.deepcopy(self._positions[cards + 1])

    def show(self, *snapshots):
        self.page.evaluate("snapshots => snapshots.forEach(snapshot => board.show(snapshot))", snapshots)

    def prefer(self, **prefs):
        for name, value in prefs.items():
            self.page.locator(f"#preferences [name={name}][value={value}]").evaluate("radio => radio.click()")

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def tap(self, card):
        # A finger, unlike Playwright, does not wait for a card to be enabled.
        self.card(card).click(position={"x": 16, "y": 24}, force=True)

    @property
    def sent(self):
        return self.page.evaluate("sent")

    @property
    def lying(self):
        return set(self.page.locator("[data-played]").evaluate_all("cards => cards.map(card => card.dataset.played)"))


@pytest.fixture
def table(page):
    return Table(page)


def settle(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def crowded(snapshot):
    for seat in snapshot["seats"]:
        seat.update(player={"id": 1, "name": "W" * 20}, bot=None, offline_ms=5)
    snapshot["match"].update(clock={"left_ms": 30_000, "total_ms": 30_000}, ties=1, stake={"times": 1, "plus": 1})
    return snapshot


def overlap(one, other):
    return all(
        min(one[start] + one[size], other[start] + other[size]) - max(one[start], other[start]) > 2
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("text_size", ["100%", "200%"])
def test_nothing_overlaps_or_leaves_the_screen_whatever_the_nicknames(table, text_size):
    page = table.page
    page.evaluate("size => { document.documentElement.style.fontSize = size }", text_size)
    table.show(crowded(table.after(7)))
    for width, height in (PHONE, (360, 560), TALL_PHONE, LANDSCAPE, (640, 360), TABLET, DESKTOP):
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        parts = page.locator(".corner, .seat-plate, .status-line, .last-trick, .hand, .played").evaluate_all(
            "parts => parts.map(part => ({ name: part.className, ...part.getBoundingClientRect().toJSON() }))"
        )
        clashes = [
            (one["name"], other["name"])
            for one, other in combinations(parts, 2)
            if overlap(one, other) and not one["name"] == other["name"] == "played"
        ]
        outside = [
            part["name"] for part in parts if part["x"] < 0 or part["right"] > width or part["bottom"] > height + 1
        ]
        assert (clashes, outside) == ([], []), (width, height)
        assert page.evaluate("document.documentElement.scrollHeight") <= height


def test_a_long_hint_hides_neither_your_turn_nor_a_card_and_words_grow_with_the_text_size(table):
    page = table.page
    table.show(table.after(GUARDING_THE_SEVEN))
    page.evaluate("reason => board.hint('4D', reason)", LONG_HINT)
    for width, height in (PHONE, (360, 560), LANDSCAPE, DESKTOP):
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        note = page.locator(".status-note").bounding_box()
        parts = page.locator(".status-line, .played, .hand").all()
        assert not [part for part in parts if overlap(note, part.bounding_box())], (width, height)

    page.set_viewport_size({"width": 360, "height": 640})
    settle(page)
    words = page.locator(".status-line, .seat-name, .corner-label, .score-points")
    sizes = []
    for text_size in ("100%", "200%"):
        page.evaluate("size => { document.documentElement.style.fontSize = size; board.hint(null) }", text_size)
        settle(page)
        sizes.append(words.evaluate_all("all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"))
    assert min(large / usual for usual, large in zip(*sizes, strict=True)) >= 1.45


def test_no_word_of_a_name_is_broken_and_an_open_hand_keeps_its_name_clear_of_the_dealers_mark(table):
    page, snapshot = table.page, table.after(0)
    for seat in snapshot["seats"]:
        seat.update(player={"id": 1, "name": "Andorinha"}, bot=None)
    table.show(snapshot)
    for text_size in ("200%", "100%"):
        page.evaluate("size => { document.documentElement.style.fontSize = size }", text_size)
        settle(page)
        assert page.locator(".seat-name").evaluate_all(_LINES) == [1, 1, 1, 1]

    page.locator(".seat-dealer").evaluate_all("all => all.forEach(mark => { mark.hidden = false })")
    assert all(0 <= box["left"] < box["right"] <= PHONE[0] for box in page.evaluate(BOXES, ".seat-dealer"))

    snapshot["match"]["deal"]["dealer"] = (snapshot["you"]["seat"] + 2) % 4
    page.evaluate("snapshot => board.show(snapshot, { jump: true })", {**snapshot, "hands": [["AS"]] * 4})
    name, mark = (page.locator(f'.open-hands [data-place="top"] .seat-{part}') for part in ("name", "dealer"))
    assert not overlap(name.bounding_box(), mark.bounding_box())


def test_each_of_ten_cards_gives_a_finger_room_on_a_small_phone(table):
    table.show(table.after(0))
    missed = table.page.evaluate("""() => [...document.querySelectorAll("[data-card]")].filter((card) => {
        const { x, y } = card.getBoundingClientRect();
        const hit = (across, down) => document.elementFromPoint(x + across, y + down)?.closest("[data-card]") === card;
        const square = (left, top) => [0, 44].every((a) => [0, 44].every((d) => hit(left + a, top + d)));
        return ![4, 8, 12].some((left) => [3, 6, 9, 12].some((top) => square(left, top)));
    }).map((card) => card.dataset.card)""")
    assert missed == []


def test_the_hand_is_in_sueca_order_with_trumps_first_and_colours_alternating(table):
    snapshot = table.after(0)
    snapshot["you"]["hand"] = ["QH", "KS", "JH", "7S", "2C", "AD", "KH", "7H", "6C", "AC"]
    table.show(snapshot)
    assert " ".join(hand(table.page)) == "AC 6C 2C 7H KH JH QH 7S KS AD"


def test_play_goes_to_the_right_unless_the_table_plays_clockwise(table):
    snapshot = table.after(1)
    table.show(snapshot)
    expect(table.page.locator(".seat.active")).to_have_attribute("data-place", "right")
    snapshot["match"]["rules"]["direction"] = "clockwise"
    table.show(snapshot)
    expect(table.page.locator(".seat.active")).to_have_attribute("data-place", "left")


def test_a_card_moves_at_once_and_comes_back_with_the_reason_if_refused(table):
    table.show(table.after(0))
    table.tap("AH")
    assert (table.sent, table.lying, "AH" in hand(table.page)) == (["AH"], {"AH"}, False)
    table.page.evaluate("board.refuse('Too late.')")
    assert (table.lying, "AH" in hand(table.page)) == (set(), True)
    expect(table.page.locator(".status-note")).to_have_text("Too late.")


def test_an_illegal_tap_says_why(table):
    table.show(table.after(FOLLOWING_SPADES))
    table.tap("7D")
    expect(table.page.locator(".status-note")).to_have_text("You must follow suit: play one of your spades.")
    assert table.sent == []


def test_select_then_play_needs_two_taps_on_the_same_card(table):
    table.prefer(playMode="select")
    table.show(table.after(GUARDING_THE_SEVEN))
    table.tap("7D")
    table.tap("4D")
    assert table.sent == []
    table.tap("4D")
    assert table.sent == ["4D"]


def test_the_last_card_plays_itself_only_if_the_player_wants_that(page):
    page.clock.install()
    table = Table(page)
    table.prefer(autoLast="off")
    table.show(table.after(LAST_CARD))
    page.clock.run_for(3000)
    assert table.sent == []
    table.prefer(autoLast="on")
    page.clock.run_for(3000)
    assert table.sent == ["6C"]


def test_the_arrow_keys_visit_only_legal_cards_and_plays_are_announced(table):
    table.show(table.after(GUARDING_THE_SEVEN - 1), table.after(GUARDING_THE_SEVEN))
    expect(table.page.get_by_role("log")).to_contain_text("Zé plays the queen of diamonds. Your turn")
    for key in ("ArrowRight", "ArrowLeft", "Enter"):
        table.page.keyboard.press(key)
    assert table.sent == ["4D"]


def test_the_tenth_trick_stays_to_be_read_before_the_summary(page):
    page.clock.install(time=0)
    table = Table(page)
    page.clock.pause_at(3600)
    table.show(table.after(39), table.after(40))
    page.clock.run_for(1500)
    assert table.lying == {"5H", "6C", "QH", "5S"}
    expect(page.locator(".winning")).to_have_attribute("data-played", "6C")
    expect(page.locator(".summary")).to_be_hidden()
    page.clock.run_for(1000)
    expect(page.locator(".summary")).to_contain_text(re.compile(r"Us 99.*\+2 game points"))


def test_a_burst_and_a_rewind_in_mid_animation_leave_the_right_picture(profiles):
    table = Table(profiles.open(reduced_motion="no-preference"))
    for counts, lying in ((range(20), {"7H", "4H", "JH"}), ([20, 21, 2], {"AH", "2H"})):
        table.show(*map(table.after, counts))
        table.page.evaluate("board.settled()")
        assert table.lying == lying
        assert set(hand(table.page)) == set(table.after(counts[-1])["you"]["hand"])
        expect(table.page.locator(".played")).to_have_count(len(lying))
        expect(table.page.locator(".pack:visible")).to_have_count(0)


def test_a_background_tab_keeps_up_and_calls_the_player_by_its_title(table):
    table.show(table.after(GUARDING_THE_SEVEN - 3))
    table.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    table.show(*map(table.after, range(GUARDING_THE_SEVEN - 2, GUARDING_THE_SEVEN + 1)))
    assert table.lying == {"2D", "QD"}
    expect(table.page).to_have_title("● Your turn")
    table.show(table.after(GUARDING_THE_SEVEN + 1))
    assert table.page.title() == "The guided deal · Sueca"


def test_the_deal_shows_who_shuffles_cuts_and_deals(profiles):
    page = profiles.open(reduced_motion="no-preference")
    page.clock.install(time=0)
    table = Table(page)
    page.clock.pause_at(3600)
    table.show(table.after(0))
    for caption in ("You shuffle.", "Rosa cuts.", "Zé deals.", "Trumps are clubs.", "Your turn"):
        expect(page.locator(".status-line")).to_have_text(caption)
        page.clock.run_for(900)


def test_a_spectator_sees_no_hand_and_a_replay_sees_all_four(table):
    snapshot = table.after(1)
    del snapshot["you"]
    snapshot["match"]["deal"]["by_bot"] = ["AH"]
    table.show(snapshot)
    expect(table.page.locator("[data-card], [data-shown]")).to_have_count(0)
    expect(table.page.locator("[data-played=AH] .by-bot")).to_be_visible()
    table.show(snapshot | {"hands": [["JS"], ["7H", "2H"], ["KH"], ["3H"]]})
    expect(table.page.locator("[data-card], [data-shown]")).to_have_count(5)


def test_the_table_its_sheets_and_its_summary_are_accessible(table):
    page = table.page
    table.show(crowded(table.after(GUARDING_THE_SEVEN)))
    assert_accessible(page)
    page.keyboard.press("l")
    expect(page.get_by_role("dialog")).to_contain_text("takes the trick")
    assert_accessible(page)
    page.keyboard.press("Escape")
    table.show(crowded(table.after(40)))
    assert_accessible(page)
    page.keyboard.press("s")
    expect(page.get_by_role("dialog")).to_contain_text("the next deal is worth 1 more game point")
    assert_accessible(page)
