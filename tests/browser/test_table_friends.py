"""Friends who meet by link."""

import re

from playwright.sync_api import expect

from tests.browser.cards import MATCH_OVER, hand, play_until
from tests.browser.checks import assert_accessible
from tests.browser.profiles import DESKTOP
from tests.browser.tables import Wire, eventually, friend, from_menu, host_table, join, press, seat, start


def test_four_profiles_meet_by_link_play_a_whole_match_and_have_a_rematch(profiles):
    ana, *others = everyone = [profiles.open(), profiles.open(), profiles.open(), profiles.open(DESKTOP)]
    link = host_table(ana, "Ana")
    for number, (page, name) in enumerate(zip(others, ["Rui", "Inês", "Tó"], strict=True), start=1):
        join(page, link, name, number)
    expect(seat(ana, 2)).to_contain_text("Your partner")
    expect(others[0].locator(".stage-controls")).to_contain_text("Waiting for Ana to start")
    press(ana, "Change the rules")
    ana.select_option("#target", "1")
    press(ana, "Done")
    expect(others[0].locator("#room")).to_contain_text("The first pair to score 1 game point wins.")
    press(ana, "Start the match")
    for page in everyone:
        expect(page.locator(".hand button[data-card]")).to_have_count(10)
    assert len({card for page in everyone for card in hand(page)}) == 40

    play_until(everyone, MATCH_OVER)

    won = [page.locator("#summary-title").inner_text() == "We win the match!" for page in everyone]
    assert won in ([True, False, True, False], [False, True, False, True])
    expect(others[0].get_by_role("button", name="Make this match public")).to_be_hidden()
    press(ana, "Make this match public")
    expect(others[0].get_by_text("Anyone can now find this match")).to_be_visible()
    press(others[0], "Ask for a rematch")
    expect(ana.locator("#toasts")).to_contain_text("Rui: One more?")
    press(others[0], "Back to the seats")
    expect(seat(others[0], 1)).to_contain_text("Rui")
    expect(others[0].locator("#room")).to_contain_text("us 1, them 0" if won[1] else "us 0, them 1")
    press(ana, "Rematch")
    for page in everyone:
        expect(page.locator(".hand button[data-card]:visible")).to_have_count(10)
        assert page.url == link


def test_the_invite_can_be_copied_shared_and_replaced_on_plain_http(profiles):
    ana, late = profiles.open(plain_http=True), profiles.open(plain_http=True)
    link = host_table(ana, "Ana <3")
    assert ana.evaluate("[navigator.clipboard, navigator.share]") == [None, None]
    expect(ana.locator("#room [data-link] input")).to_have_value(link)
    assert_accessible(ana)
    late.goto(link)
    expect(late.locator('meta[property="og:title"]')).to_have_attribute("content", "Ana <3 invites you to play Sueca")
    expect(seat(late, 2)).to_contain_text("Partner: Ana <3")
    assert_accessible(late)

    press(ana, "Copy")
    late.press("#nickname", "ControlOrMeta+v")
    expect(late.locator("#nickname")).to_have_value(link)
    press(ana, "Share")
    expect(ana.get_by_role("link", name="WhatsApp")).to_have_attribute("href", re.compile(link.rsplit("/")[-1]))
    assert ana.locator("#invite .qr").evaluate("picture => picture.decode().then(() => picture.naturalWidth)") > 100
    assert_accessible(ana)
    press(ana, "Replace the link")
    ana.locator("#question [value=yes]").click()

    expect(ana).not_to_have_url(link)
    expect(ana.locator("#invite input")).to_have_value(ana.url)
    expect(late.locator("#gone-title")).to_contain_text("Ask its host for the invite link")


def test_the_host_sets_the_table_up_and_starts_without_a_seat(page, server):
    rui = friend(server, host_table(page, "Ana"), "Rui", 1)

    press(page, "Change the rules")
    page.select_option("#target", "7")
    page.get_by_label("Bandeira", exact=True).click()
    expect(page.get_by_label("Only taking all ten tricks")).to_be_checked()
    expect(page.locator("#target")).to_have_value("7")
    page.select_option("#target", "4")
    for label in ["Brazil", "A tie doubles", "Players may ask for hints"]:
        page.get_by_label(label).click()
        expect(page.get_by_label(label)).to_be_checked()
    page.get_by_label("60", exact=True).click()
    assert_accessible(page)
    press(page, "Done")
    seat(page, 1).click()
    assert_accessible(page)
    press(page, "Move to the seat at the top")
    seat(page, 3).click()
    page.locator("#seat").get_by_label("Master").click()
    page.keyboard.press("Escape")
    seat(page, 0).click()
    press(page, "Give up my seat")
    press(page, "Start with 3 bots")

    view = rui.until(lambda view: view["match"])
    assert view["match"]["rules"] == {"tie": "double", "sweep": "tricks", "target": 4, "direction": "clockwise"}
    assert [view["table"][name] for name in ("clock", "hints", "unlisted")] == [60, True, True]
    assert [each["bot"] for each in view["seats"]] == ["club", "club", None, "master"]
    expect(page.get_by_text("You are watching.")).to_be_visible()
    from_menu(page, "Players")
    assert_accessible(page)
    page.locator('#players [data-seat="2"]').click()
    press(page, "Remove from this seat")
    press(page, "Remove")
    rui.until(lambda view: view["you"]["seat"] is None)


def test_a_latecomer_is_asked_for_a_usable_nickname_and_waits_for_a_bots_seat(profiles, page):
    link = host_table(page, "Ana")
    start(page)
    late = profiles.open()
    late.goto(link)

    seat(late, 2).click()
    late.fill("#new-nickname", "Bot")
    press(late, "Sit down")
    expect(late.get_by_role("alert")).to_contain_text("looks like a bot's")
    assert_accessible(late)
    late.fill("#new-nickname", "Rui")
    press(late, "Sit down")

    expect(late.get_by_text("You will play from the next deal.")).to_be_visible()
    expect(late.locator("#board")).to_be_visible()
    assert hand(late) == []
    play_until([page], '.seat[aria-label="Rui"]')
    expect(late.locator("#board .seat[data-place=bottom]")).to_contain_text("Rui")


def test_a_full_table_says_so_and_a_lost_seat_can_be_claimed_and_then_carried(profiles, page, server):
    link = host_table(page, "Ana")
    rui, ines, tiago = (friend(server, link, name, at) for at, name in enumerate(["Rui", "Inês", "Tiago"], start=1))
    start(page)
    cards = set(rui.until(lambda view: view["you"]["hand"])["you"]["hand"])
    again = profiles.open()
    again.goto(link)
    expect(again.get_by_text("All four seats are taken.")).to_be_visible()
    expect(again.get_by_role("button", name="Join the line")).to_be_visible()

    rui.close()
    again.get_by_text("Is this your seat?").first.click()
    press(again, "I'll play the hand of Rui")
    again.fill("#new-nickname", "Rui outra vez")
    press(again, "Ask for the seat")
    expect(page.locator("#claim")).to_contain_text("Rui outra vez offers to play the hand of Rui")
    assert_accessible(page)
    press(page, "Yes")
    for tab in (ines, tiago):
        tab.send("vote", agree=True)
    expect(again.locator(".hand button[data-card]:visible")).to_have_count(10)
    assert set(hand(again)) == cards

    from_menu(again, "Continue on another device")
    expect(again.locator("#carry")).to_be_visible()
    tablet = profiles.open()
    tablet.goto(again.input_value("#carry input"))
    press(tablet, "Play here")
    expect(tablet.locator(".hand button[data-card]:visible")).to_have_count(10)
    assert set(hand(tablet)) == cards
    expect(again.locator(".hand button[data-card]")).to_have_count(0)
    expect(again.locator("#carry")).to_be_hidden()


def test_banners_offer_to_resume_to_let_a_bot_stand_in_and_to_come_back(page, server):
    wire = Wire(page)
    rui = friend(server, host_table(page, "Ana"), "Rui", 1)
    start(page)

    from_menu(page, "Pause the match")
    rui.until(lambda view: view["table"]["paused"])
    press(page, "Resume")
    eventually(page, lambda: not wire.view["table"]["paused"])

    def half_a_minute_later(view):
        view["seats"][0]["away"] = True
        if view["seats"][1]["offline_ms"] is not None:
            view["seats"][1]["offline_ms"] += 29_500

    wire.rewrite = half_a_minute_later
    rui.close()
    expect(page.locator("#absent")).to_contain_text("Rui is disconnected.")
    press(page, "Let a bot play for now")
    expect(page.locator("#toasts")).to_contain_text("half a minute")  # the server's own clock has not moved
    assert_accessible(page)
    press(page, "I'm back")
    eventually(page, lambda: wire.commands("back"))


def test_n_among_people_gives_up_the_seat_and_leaves_their_match_running(page, server):
    link = host_table(page, "Ana")
    rui = friend(server, link, "Rui", 1)
    start(page)
    match = rui.until(lambda view: view["match"])["match"]["id"]

    page.keyboard.press("n")
    expect(page.locator("#question")).to_contain_text("the others will play on")
    press(page, "Play with bots")

    expect(page).to_have_url(re.compile("/t/"))
    page.wait_for_selector(".hand button[data-card]")
    view = rui.until(lambda view: view["seats"][0]["bot"])
    assert (view["match"]["id"], view["match"]["ending"], view["you"]["host"]) == (match, None, True)
