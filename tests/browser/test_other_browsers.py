"""A deal by invite in each browser besides Chromium. Its screenshots stay in the test's temporary folder."""

from itertools import combinations

import pytest

from tests.browser.cards import MATCH_OVER, PLAYABLE, autoplay
from tests.browser.checks import BOXES, overlap
from tests.browser.webdriver import ENTER, open_window
from tests.clients import Visitor, is_over
from tests.line import Line
from tests.servers import wait_for

_NOTE_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
}"""
_FITTED = """() => {
  const board = document.querySelector("#board"), hand = document.querySelector(".hand").getBoundingClientRect();
  const last = [...document.querySelectorAll("[data-card]")].map((card) => card.getBoundingClientRect().right);
  const measured = Math.abs(100 * parseFloat(board.style.getPropertyValue("--w")) - board.clientWidth) < 2;
  return measured && Math.max(...last) < hand.right + 20 && Math.max(...last) > hand.left + hand.width * 0.7;
}"""
SIZES = {"desktop": (1200, 900), "phone": (500, 860)}  # no narrower window is to be had


def assert_playable(window):
    wait_for(lambda: window.evaluate(_FITTED), "the board to fit its window")
    width, height = window.evaluate("() => [innerWidth, innerHeight]")
    parts, cards = (window.evaluate(BOXES, each) for each in (".seat-plate, .corner, .hand, .trick", "[data-card]"))
    assert (len(parts), len(cards)) == (8, 10)
    assert all(box["left"] >= 0 and box["right"] <= width and 0 <= box["top"] < height - 40 for box in parts + cards)
    assert all(card["right"] - card["left"] > 60 for card in cards)
    assert not [(one["name"], other["name"]) for one, other in combinations(parts, 2) if overlap(one, other)]


@pytest.mark.parametrize("browser", ["Firefox", "Firefox 107", "WebKit"])
def test_a_friend_comes_by_the_link_and_plays_a_deal_through_a_cut_line(server, tmp_path, browser):
    host = Visitor(server.url).play_friends()
    host.send("configure", rules={"deals": 1}, hints=True)
    host.send("stand")
    with open_window(browser, tmp_path) as window, Line(server.port) as line:
        window.resize(*SIZES["phone"])
        window.goto(line.url + host.path)
        window.evaluate(_NOTE_ERRORS)
        window.type("#nickname", "Coelho")
        window.screenshot(tmp_path / "room.png")
        window.click('#room [data-seat="1"]')
        host.until(lambda view: view["seats"][1]["player"])
        host.send("start")
        window.wait_for_selector(PLAYABLE)
        window.click("#hint")
        window.wait_for_selector(".status-note")
        for name, size in SIZES.items():
            window.resize(*size)
            assert_playable(window)
            window.screenshot(tmp_path / f"{name}.png")

        with line.down():
            window.wait_for_selector("#reconnecting")
        autoplay(window)
        window.wait_for_selector(MATCH_OVER)
        window.screenshot(tmp_path / "over.png")
        window.click("#chat-tool")
        window.type("#chat-text", f"Obrigado{ENTER}")

        assert [(said["name"], said["text"]) for said in host.next("chat")["lines"]] == [("Coelho", "Obrigado")]
        assert host.until(is_over)["match"]["deal"]["by_bot"] == []
        assert window.evaluate("() => errors") == []
