"""Talk at the table."""

import re

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.profiles import DESKTOP
from tests.browser.tables import friend, host_table, press, seat, start

NAME, TEXT = "<img src=x>&amp;", '<script>alert(1)</script><b>%(name)s</b>"'


def test_markup_in_nicknames_and_chat_stays_text_and_a_muted_player_is_never_heard(page, server):
    link = host_table(page, "Ana")
    rui, ines = friend(server, link, NAME, 1), friend(server, link, "Inês", 2)
    expect(seat(page, 1)).to_contain_text(NAME)
    start(page)

    rui.send("say", text=TEXT)
    expect(page.locator('.seat[data-seat="1"] .seat-bubble')).to_have_text(TEXT)
    expect(page.locator("#unread b")).to_have_text("1")
    page.click("#chat-tool")
    expect(page.locator("#chat-log")).to_have_text(f"{NAME} {TEXT}")
    expect(page.locator("#unread")).to_be_hidden()
    assert_accessible(page)
    press(page, NAME)
    expect(page.locator("#seat-title")).to_have_text(NAME)
    expect(page.get_by_role("link", name="Report")).to_have_attribute("href", re.compile(r"player=\d+&table=.+&line="))
    expect(page.locator("main :is(script:not([src]), img[src=x])")).to_have_count(0)

    press(page, "Mute their messages")
    expect(page.locator("#chat-log")).to_be_empty()
    page.reload()
    page.wait_for_selector(".hand button[data-card]")
    rui.send("say", text="Still here")
    while len(rui.next("chat")["lines"]) < 2:
        pass
    ines.send("say", phrase="hello")
    expect(page.locator("#chat-log")).to_have_text("Inês Hello!")
    expect(page.get_by_text("Still here")).to_have_count(0)


def test_a_refused_message_is_kept_and_strangers_get_only_phrases_during_a_deal(profiles, server):
    page = profiles.open(DESKTOP)
    rui = friend(server, host_table(page, "Ana"), "Rui", 1)
    page.fill("#chat-text", "n" * 201)
    press(page, "Send")
    expect(page.locator("#toasts")).to_contain_text("1 to 200 characters")
    expect(page.locator("#chat-text")).to_have_value("n" * 201)
    page.fill("#chat-text", "Boa noite")
    press(page, "Send")
    assert rui.next("chat")["lines"][-1]["text"] == "Boa noite"
    assert_accessible(page)

    press(page, "Change the rules")
    page.get_by_label("List this table in the lobby").click()
    press(page, "Done")
    start(page)

    expect(page.locator("#chat-text")).to_be_hidden()
    press(page, "Good luck!")
    while not (lines := rui.next("chat")["lines"]):  # what was said among friends is cleared first
        pass
    assert [line["phrase"] for line in lines] == ["good_luck"]
