"""What old browsers, WebKit's wake lock and a browser's translator are given."""

from playwright.sync_api import expect

from tests.browser.cards import MATCH_OVER, PLAYABLE, play_until
from tests.browser.tables import join
from tests.clients import Visitor

_TRANSLATABLE = """() => {
  const texts = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT), found = [];
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    const verbatim = /Coelho|Rosa|^\\s*[AKJQ]\\s*$/.test(data);
    if (verbatim && !parent.closest("script, [translate=no]")) found.push(parent.outerHTML);
  }
  return found;
}"""
_WAKE_LOCK_AFTER_A_TAP = """
window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  locks.push(window.event?.type === "click");
  if (!locks.at(-1)) throw new DOMException("No gesture", "NotAllowedError");
  return { release() {} };
} } });
"""


def test_a_browser_below_the_floor_gets_a_sentence(page):
    page.goto("/")
    expect(page.locator("#too-old")).to_be_hidden()
    page.add_init_script("delete window.CSSLayerBlockRule")
    page.goto("/learn/tutorial/")
    expect(page.get_by_text("This browser is too old")).to_be_in_viewport()


def test_no_name_or_card_letter_is_left_to_a_translator_and_a_tap_keeps_the_screen_on(page, server):
    host = Visitor(server.url).play_friends()
    host.send("configure", rules={"deals": 1})
    host.send("stand")
    page.add_init_script(_WAKE_LOCK_AFTER_A_TAP)
    join(page, host.path, "Coelho", 1)
    found = page.evaluate(_TRANSLATABLE)
    host.send("start")
    page.wait_for_selector(PLAYABLE)
    page.click(".trumps")
    assert page.evaluate("locks") == [False, True]

    found += page.evaluate(_TRANSLATABLE)
    play_until([page], MATCH_OVER)
    found += page.evaluate(_TRANSLATABLE)
    replay = host.until(lambda view: view["match"])["match"]["id"]
    for path in (f"/replays/{replay}/?card=5", "/replays/", "/matches/", "/learn/"):
        page.goto(path)
        found += page.evaluate(_TRANSLATABLE)
    assert found == []
