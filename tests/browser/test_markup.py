"""Markup in every field that a player can type stays text, on every page that shows it."""

import re

from playwright.sync_api import expect

from tests.browser import tables
from tests.browser.admin import confirm, open_admin
from tests.browser.profiles import DESKTOP
from tests.clients import Visitor, is_over, play_until
from tests.servers import ROOT

# Each would leave an <xss> element, or an element with that attribute. A nickname has twenty characters at most.
GUEST, ACCOUNT, IMPORTED = ("""'"><xss>G<xss a=""", """'" xss="1"><xss>A""", "</script><xss>I")
CHAT, COMMENT, REASON, SEARCH = (
    f"""'" xss="1"></textarea></script></title><xss>{word}<img src=x onerror=alert(1)>"""
    for word in ("chat", "comment", "reason", "search")
)
RECORD = (ROOT / "tests/fixtures/records/match.sueca").read_text()


def assert_shown_as_text(page, *typed, path=None):
    if path:
        page.goto(path)
    for text in typed:
        expect(page.locator("body")).to_contain_text(text)
    assert page.locator("xss, [xss], img[src=x]").count() == 0, page.url


def as_browser_of(visitor, profiles):
    page = profiles.open(DESKTOP)
    page.context.add_cookies([{"name": n, "value": v, "url": visitor.url} for n, v in visitor.cookies.items()])
    return page


def test_markup_stays_text_on_the_site_and_in_the_admin(profiles, server):
    profiles.allow("status of 400")
    account, guest = Visitor(server.url), Visitor(server.url)
    account.post("/account/signup/", username=ACCOUNT, password="seven of trumps")
    host = account.play_friends()
    friend = guest.open_table(host.path).sit(1, GUEST)
    table_id, account_id = host.view["table"]["id"], host.view["you"]["player"]["id"]
    guest_id = friend.view["you"]["player"]["id"]
    host.send("configure", public=True)
    host.until(lambda view: view["table"]["kind"] == "public")
    friend.send("say", text=CHAT)
    line_id = host.next("chat")["lines"][0]["id"]

    page = as_browser_of(account, profiles)
    assert_shown_as_text(page, ACCOUNT, GUEST, CHAT, path=host.path)
    page.locator("#chat-log").get_by_role("button").first.click()
    assert_shown_as_text(page, GUEST)
    host.send("configure", rules={"tie": "void", "sweep": "points", "target": 1, "direction": "clockwise"})
    host.send("start")
    page.wait_for_selector(".hand button[data-card]")
    assert_shown_as_text(page, GUEST)
    play_until([host, friend], is_over)
    expect(page.locator(".summary")).to_be_visible()
    assert_shown_as_text(page, GUEST)

    account.post("/avoid/", player=guest_id, how="mute", on=1)
    carry = guest.post(f"/t/{table_id}/carry/").json()["url"]
    pair = re.search(r"/pair/\w+", guest.post("/play/pair/").text)[0]
    replay = f"/replays/{host.view['match']['id']}/"
    for path, *typed in [
        ("/lobby/", ACCOUNT),
        (carry, GUEST),
        (pair, GUEST),
        (replay, ACCOUNT, GUEST),
        ("/replays/", ACCOUNT, GUEST),
        ("/matches/", GUEST),
        (f"/players/{account_id}/", ACCOUNT, GUEST),
        ("/account/",),
        ("/account/avoided/", GUEST),
        (f"/replays/?player={SEARCH}",),
    ]:
        assert_shown_as_text(page, *typed, path=path)

    for spoilt in ("carry", "Ana"):  # the first is refused, and quoted
        page.goto("/replays/import/")
        page.fill("textarea", RECORD.replace(spoilt, IMPORTED))
        with page.expect_navigation():
            page.locator("main form button.primary").click()
        assert_shown_as_text(page, IMPORTED)

    assert_shown_as_text(page, GUEST, CHAT, path=f"/report/?player={guest_id}&line={line_id}")
    page.get_by_label("Something else").check()
    page.fill("textarea", COMMENT)
    tables.press(page, "Send the report")
    expect(page.get_by_role("heading", name="Report sent")).to_be_visible()

    check_the_admin(open_admin(profiles, server, "chief"), table_id, guest_id, line_id)
    warned = as_browser_of(guest, profiles)
    assert_shown_as_text(warned, REASON, path=f"/account/login/?next=/{SEARCH}")
    tables.press(warned, "I understand")
    expect(warned.locator(".notifications")).to_have_count(0)
    for tab in (host, friend):
        tab.close()


def check_the_admin(admin, table_id, guest_id, line_id):
    assert_shown_as_text(admin, GUEST, ACCOUNT)
    admin.get_by_role("link", name=GUEST, exact=True).click()
    assert_shown_as_text(admin, GUEST, ACCOUNT, CHAT, COMMENT)
    admin.get_by_label("Warn", exact=True).check()
    confirm(admin, REASON)
    assert_shown_as_text(admin, REASON)
    for path, opens, *typed in [
        ("lobby/case/", False, GUEST),
        ("lobby/decision/", True, GUEST),
        ("games/player/", False, GUEST, ACCOUNT),
        (f"games/player/{guest_id}/", False, GUEST, CHAT, REASON),
        ("games/table/", False, GUEST),
        (f"games/table/{table_id}/", False, GUEST, ACCOUNT, CHAT),
        ("games/chatline/", False, CHAT),
        (f"games/chatline/{line_id}/", False, CHAT),
        ("games/match/?origin__exact=imported", True, IMPORTED),
        (f"games/player/?q={SEARCH}", False),
        ("auth/user/?q=xss", True, ACCOUNT),
    ]:
        assert_shown_as_text(admin, *typed, path=f"/admin/{path}")
        if opens:
            with admin.expect_navigation():
                admin.locator("#result_list tbody th a").first.click()
            assert_shown_as_text(admin, *typed)
