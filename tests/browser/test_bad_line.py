"""The main journeys over a line that is slow, silent or cut."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.cards import PLAYABLE, hand, play_card
from tests.browser.profiles import DESKTOP
from tests.browser.tables import eventually, host_table, join, press, seat
from tests.clients import Visitor
from tests.servers import ROOT

PASSWORD = "sete de copas"
UNLOCK = "document.dispatchEvent(new Event('visibilitychange'))"

# The page itself lets a second tap go by. Here it goes through, as a later one would, and stops the first.
_TAP_TWICE = """(button) => {
  button.click();
  setTimeout(() => {
    button.form.removeAttribute("data-sent");
    button.click();
  }, 200);
}"""


@pytest.fixture
def page(profiles, line):
    return profiles.open(url=line.url)


def tap_twice(page, line, button):
    line.delay, before = 0.3, len(line.requests)
    with page.expect_event("load"):
        button.evaluate(_TAP_TWICE)
    line.delay = 0
    assert sum(request.startswith("POST") for request in line.requests[before:]) == 2


def fill_in_sign_up(page, name):
    page.goto("/account/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    return page.get_by_role("button", name="Make my account")


def chat_of(server, link):
    return [line["text"] for line in Visitor(server.url).open_table(link).next("chat")["lines"]]


def test_two_taps_on_a_slow_line_make_one_account_and_one_replay_and_an_older_tab_still_works(page, line):
    link = host_table(page, "Dupla")
    older = page.context.new_page()
    older.goto("/")

    tap_twice(page, line, fill_in_sign_up(page, "Dupla"))
    page.goto(link)
    expect(page.locator("#start")).to_be_visible()
    expect(page.locator("#nickname")).to_be_hidden()

    page.goto("/replays/import/")
    page.set_input_files("[name=file]", ROOT / "tests/fixtures/records/match.sueca")
    tap_twice(page, line, page.locator("main form[method=post] button.primary"))
    replay = re.search(r"/replays/\w+/", page.url)[0]
    page.goto("/replays/import/")
    assert set(re.findall(r"/replays/\w{9,}/", page.content())) == {replay}

    older.locator('form[action="/play/bots/"] button:not([formaction]), [formaction="/play/bots/"]').first.click()
    older.wait_for_selector(PLAYABLE)


def test_a_partner_gets_in_after_a_lost_answer(page, line, server):
    inviter = Visitor(server.url)
    link = re.search(r"/pair/\w+", inviter.post("/play/pair/").text)[0]
    page.goto(link)
    line.lose("POST /pair/", answer_only=True)
    press(page, "Join my partner")
    page.wait_for_url(re.compile("chrome-error"))
    line.mend()
    assert Visitor(server.url).get(link).status == 409

    page.goto(link)

    expect(page.locator("#awaited bdi")).to_have_text(inviter.play_friends().view["you"]["player"]["name"])


def test_a_guest_joins_and_plays_through_a_lost_script_a_slow_line_a_sleep_and_a_cut(page, line, server):
    host = Visitor(server.url).play_friends()
    host.send("stand")
    page.clock.install()
    line.lose("board/board.js")
    page.goto(host.path)
    expect(page.locator("#incomplete")).to_be_visible()
    line.mend()
    line.delay = 0.3
    page.fill("#nickname", "Avó")
    seat(page, 1).click()
    host.until(lambda view: view["seats"][1]["player"])
    host.send("start")
    page.wait_for_selector(PLAYABLE)

    # The page's own time stands still, but for the half second that it is given here.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    line.silence()
    host.send("pause", paused=True)
    host.until(lambda view: view["table"]["paused"])
    page.evaluate(UNLOCK)
    page.clock.run_for(500)
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    page.clock.resume()
    press(page, "Resume")

    dealt = hand(page)
    line.lose("GET /ws/")
    page.wait_for_selector(PLAYABLE)
    line.cut()
    card = play_card(page)
    line.mend()
    host.until(lambda view: f"'{card}'" in str([view["match"]["deal"][part] for part in ("trick", "tricks")]))
    page.wait_for_selector(PLAYABLE)
    assert set(hand(page)) == set(dealt) - {card}


def test_a_tap_waits_for_the_scripts_and_then_for_the_socket(page, line):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame)["type"])))
    page.goto("/queue/")
    line.hold("GET .*/queue/main.js")
    page.get_by_role("button", name="Find me a table").click(no_wait_after=True)
    press(page, "Start now, with bots")
    expect(page.locator("#bots")).to_have_attribute("aria-busy", "true")
    line.hold("GET /ws/")
    expect(page.locator("#bots")).not_to_have_attribute("aria-busy", "true")
    line.mend()

    page.wait_for_url("**/t/*/")
    assert sent.count("bots") == 1


@pytest.mark.parametrize(
    ("action", "late", "answered"),
    [
        ("/play/online/", "GET /ws/", "#countdown:not(:empty)"),
        ("/play/pair/", "GET /ws/", "#awaited:not(:empty)"),
        ("/play/friends/", "GET /t/.*/invite/", "#room [data-link] input[value]"),
    ],
)
def test_a_pages_first_answer_moves_no_button_from_under_a_finger(profiles, line, action, late, answered):
    page = profiles.open(language="pt-PT", url=line.url)  # whose words are the longest
    page.goto("/tables/" if action == "/play/friends/" else "/lobby/")
    line.hold(late)
    page.locator(f'[formaction="{action}"], [action="{action}"] .primary').click()
    page.wait_for_selector("#queue, #room .plan-seat")
    page.wait_for_load_state()
    buttons = page.locator("main button:visible")
    before = [button.bounding_box() for button in buttons.all()]
    assert len(before) >= 3
    expect(page.locator(answered)).to_have_count(0)
    line.mend()

    page.wait_for_selector(answered)
    assert [button.bounding_box() for button in buttons.all()][: len(before)] == before
    if action != "/play/friends/":
        press(page, "Cancelar")
        page.wait_for_url("/")


def test_a_deck_that_stalls_is_asked_for_again(page, line):
    page.clock.install()
    line.hold("GET .*/deck-")
    page.goto("/learn/tutorial/")
    with page.expect_event("requestfailed"):
        page.clock.fast_forward(12_000)
    line.mend()

    expect(page.locator("#card-AS")).to_be_attached()


def test_a_word_arrives_once_or_comes_back_to_the_field(profiles, line, server):
    page = profiles.open(DESKTOP, url=line.url)
    page.clock.install()
    link = host_table(page, "Ana")

    for fault, text in ((line.silence, "Never left"), (line.deafen, "Never answered")):
        fault()
        page.fill("#chat-text", text)
        press(page, "Send")
        page.evaluate(UNLOCK)
        expect(page.locator("#chat-log")).to_contain_text(text)
    line.lose("GET /ws/")
    line.silence()
    page.fill("#chat-text", "Given up")
    press(page, "Send")
    expect(page.locator("#chat-text")).to_have_value("")
    page.clock.fast_forward(15_000)

    expect(page.locator("#chat-text")).to_have_value("Given up")
    assert chat_of(server, link) == ["Never left", "Never answered"]


def test_keys_meant_for_the_chat_play_no_card_when_a_deal_takes_its_field_away(profiles, server):
    host = Visitor(server.url).play_friends()
    host.send("configure", public=True)
    host.send("stand")
    page = profiles.open(DESKTOP)
    join(page, host.path, "Rui", 1)
    page.focus("#chat-text")

    host.send("start")
    page.wait_for_selector(PLAYABLE)
    page.keyboard.type("1 mais uma 2 ")
    page.keyboard.press("Enter")

    assert len(hand(page)) == 10
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    eventually(page, lambda: len(hand(page)) == 9)


def test_a_page_from_an_earlier_release_still_gets_its_pictures(server):
    back = Visitor(server.url).get("/static/0123456789/img/back.svg")
    assert (back.status, back.headers["Content-Type"]) == (200, "image/svg+xml")
