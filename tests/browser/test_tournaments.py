"""A volunteer's evening with real cards, and a player's online."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.cards import play_until
from tests.browser.checks import assert_accessible, assert_fits_width, broken_words
from tests.browser.profiles import DESKTOP
from tests.browser.tables import press
from tests.browser.tournaments import create, follow, paste

PAIRS = [f"Ana {number:02} e Rui {number:02}" for number in range(1, 17)]


def check(page):
    assert_fits_width(page)
    assert_accessible(page)


def first_scores(page):
    """The pair with the lower number takes 300 of the 480."""
    names = page.locator(".score-name").all_inner_texts()
    return ["300" if a < b else "180" for a, b in zip(names[::2], names[1::2], strict=True)]


def weight_of_a_first_visit(profiles, page):
    """The same player with nothing cached, in a language whose catalogue has to be fetched."""
    fresh, requests = profiles.open(language="pt-PT", storage_state=page.context.storage_state()), []
    fresh.on("request", lambda request: request.url.startswith("data:") or requests.append(request))
    fresh.goto(page.url)
    fresh.wait_for_selector(".hand button[data-card]")
    fresh.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    fresh.close()
    return sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)


def test_sixteen_pairs_with_real_cards_from_a_phone_and_a_laptop_with_no_internet(profiles):
    profiles.allow("status of 400")
    phone, laptop = profiles.open(plain_http=True), profiles.open(DESKTOP, plain_http=True)
    home = create(phone)
    paste(phone, PAIRS)
    check(phone)
    press(phone, "Make the draw")
    expect(phone.get_by_role("heading", name="Round 1")).to_be_visible()
    expect(phone.locator(".score-box").nth(1)).to_be_in_viewport(ratio=1)
    browser_settings = phone.context.new_cdp_session(phone)
    for text_size in (32, 16):
        browser_settings.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
        expect(phone.locator("html")).to_have_css("font-size", f"{text_size}px")
        assert broken_words(phone, "main") == []
    onlooker = profiles.open(plain_http=True)
    onlooker.goto(f"{home}?pair=1")
    laptop.goto(f"{home}tv/")
    laptop.keyboard.press("ArrowRight")
    expect(laptop.get_by_role("heading", name="Standings (1/2)")).to_be_visible()

    # A whole round is one tap, each score and the keypad's "next", and one more tap.
    rows, scores = phone.locator(".score-row"), first_scores(phone)
    rows.first.locator(".score-box.a").tap()
    phone.keyboard.type("\n".join(scores))
    for row, score in zip(rows.all(), scores, strict=True):
        expect(row.locator(".score-box.b")).to_have_value(str(480 - int(score)))
    right = rows.first.locator(".score-box.b").input_value()
    rows.first.locator(".score-box.b").fill("470")
    expect(rows.first).to_contain_text("should add up to 480")
    press(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text("Nothing was saved")
    check(phone)
    rows.first.locator(".score-box.b").fill(right)
    press(phone, "Save")
    expect(onlooker.locator("#next")).to_contain_text("Round 2")
    expect(laptop.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(onlooker.locator("#standings tr.ours")).to_contain_text("300")
    check(onlooker)
    onlooker.goto(home)
    expect(onlooker.locator("#next")).to_contain_text("Ana 01")
    onlooker.goto("about:blank")

    follow(phone, "Share")
    laptop.goto(urlsplit(phone.get_by_label("Helpers' link").input_value()).path)
    press(laptop, "Open the desk")
    for number in range(2, 16):
        expect(laptop.get_by_role("heading", name=f"Round {number}", exact=True)).to_be_visible()
        expect(laptop.locator(".score-box").first).to_be_focused()
        laptop.keyboard.type("\n".join(first_scores(laptop)) + "\n\n")
    expect(laptop.locator(".podium li")).to_have_text([re.compile(f"Ana 0{place}") for place in (1, 2, 3)])

    laptop.locator(".score-box.a").first.fill("240")
    press(laptop, "Save")
    expect(laptop.get_by_role("heading", name="Check before saving")).to_be_visible()
    press(laptop, "Go back")
    follow(laptop, "Print the standings")
    expect(laptop.locator(".standings tbody tr").first).to_contain_text("4500")
    assert len(re.findall(rb"/Type\s*/Page\b", laptop.pdf(prefer_css_page_size=True))) == 1

    laptop.clock.install()
    laptop.goto(f"{home}tv/")
    expect(laptop.get_by_role("heading", name="The winners")).to_be_visible()
    laptop.clock.fast_forward(10_000)
    expect(laptop.get_by_role("heading", name="Standings (1/2)")).to_be_visible()
    check(laptop)


@pytest.mark.journey
def test_a_player_is_called_to_the_table_and_their_result_flows_in(profiles):
    desk = profiles.open(DESKTOP)
    home = create(desk, "Online, with the same deals at every table (duplicate)")
    follow(desk, "Rules")
    expect(desk.get_by_label("Pairs in a group")).to_be_hidden()
    desk.get_by_label("Number of deals").fill("1")
    check(desk)
    press(desk, "Save")
    desk.get_by_label("Player 1").fill("Ana")
    desk.get_by_label("Player 2").fill("Rui")
    press(desk, "Add")
    expect(desk.get_by_label("Player 1")).to_be_focused()
    desk.get_by_text("Fill places with bots").click()
    desk.get_by_label("Pairs of bots").fill("3")
    press(desk, "Add the bots")
    expect(desk.get_by_role("heading", name="4 pairs")).to_be_visible()
    press(desk, "Make the draw")
    follow(desk, "Personal links")

    ana, rui = profiles.open(), profiles.open()
    for player, name in ((ana, "Ana"), (rui, "Rui")):
        player.goto(desk.get_by_label(name, exact=True).input_value())
        press(player, "That is me")
        expect(player.locator("#next")).to_contain_text("It will call you")
    follow(desk, "Festa da Vila")
    follow(desk, "This round's deals")
    deals = desk.url
    expect(desk.locator("#verdict")).to_have_text("This browser has noted the seals.")
    desk.goto(f"{home}desk/")
    press(desk, "Open the tables: Round 1")

    for player in (ana, rui):
        player.wait_for_url("**/t/*/")
    first_table = ana.url
    assert weight_of_a_first_visit(profiles, ana) < 150_000
    play_until([ana, rui], "#call a[data-call]")
    rui.goto(deals)
    expect(rui.locator("#verdict")).to_contain_text("Checked")
    rui.goto("about:blank")
    ana.wait_for_url(lambda url: url != first_table)
    expect(ana.locator("#call")).to_contain_text("Round 2")
    check(ana)
    desk.goto(deals)
    expect(desk.locator("#verdict")).to_contain_text("Checked")
    expect(desk.locator(".hands .card-chip")).to_have_count(40)
    check(desk)


@pytest.mark.parametrize("reloads_after_the_helper", [False, True])
def test_typed_scores_outlive_a_dead_line_a_reload_and_a_clash(profiles, reloads_after_the_helper):
    profiles.allow("net::ERR_|WebSocket connection to .* failed")
    phone, helper = profiles.open(), profiles.open()
    home = create(phone)
    paste(phone, PAIRS[:4])
    press(phone, "Make the draw")
    boxes = phone.locator(".score-box.a")
    boxes.first.fill("301")
    boxes.last.fill("302")
    phone.context.set_offline(True)
    press(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text("No connection")
    phone.context.set_offline(False)
    phone.reload()
    expect(phone.get_by_role("alert")).to_contain_text("not saved yet")
    assert [box.input_value() for box in phone.locator(".score-box").all()] == ["301", "179", "302", "178"]

    helper.context.add_cookies(phone.context.cookies())
    helper.goto(f"{home}desk/")
    helper.locator(".score-box.a").first.fill("200")
    press(helper, "Save")
    expect(helper.locator(".score-row.done")).to_have_count(1)
    if reloads_after_the_helper:
        phone.reload()
        expect(phone.get_by_role("alert")).to_contain_text("not saved yet")
    press(phone, "Save")
    expect(phone.get_by_text("Which is right?")).to_be_visible()
    check(phone)
    press(phone, "Save the change")
    expect(phone.get_by_role("heading", name="Round 2")).to_be_visible()
    follow(phone, "Previous round")
    expect(phone.locator(".score-row.done")).to_have_count(2)
    assert [box.input_value() for box in boxes.all()] == ["200", "302"]
