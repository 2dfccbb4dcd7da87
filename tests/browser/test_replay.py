import re

from playwright.sync_api import expect

from games.records import MAX_RECORD_BYTES, read_record
from tests.bots.positions import THROWN_AWAY
from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.profiles import DESKTOP
from tests.servers import ROOT

MATCH = (ROOT / "tests/fixtures/records/match.sueca").read_text(encoding="utf-8")
FIRST, SECOND = read_record(MATCH).match.deals[:2]
ONE_DEAL = MATCH[: MATCH.index("[Dealer", MATCH.index("[Dealer") + 1)]


def imported(page, text):
    page.goto("/replays/import/")
    page.get_by_label("Or paste or type it here").fill(text)
    page.get_by_role("button", name="Open as a replay").click()
    expect(page.locator("#board")).to_have_attribute("data-phase", "playing")
    return re.search(r"/replays/\w+/", page.url)[0]


def expect_on_table(page, cards):
    page.wait_for_function(
        "cards => String([...document.querySelectorAll('[data-played]')].map(c => c.dataset.played).sort()) === cards",
        arg=",".join(sorted(cards)),
    )


def expect_address(page, query):
    expect(page).to_have_url(re.compile(re.escape(f"/?{query}") + "$"))


def test_a_phone_steps_through_a_match_and_shares_the_very_card(profiles):
    page = profiles.open(plain_http=True)
    imported(page, MATCH.replace('[Trump "AD"]', '[Trump "AD"]\n[Seat2Bot "1"]', 1))
    press = page.locator("#controls").get_by_label

    expect(press("Previous card")).to_be_disabled()
    press("Next trick").click()
    expect_on_table(page, FIRST.played[:4])
    expect(page.locator('[data-played="7C"] .by-bot')).to_be_visible()
    press("Next card").click()
    expect_on_table(page, FIRST.played[4:5])
    assert_accessible(page)
    press("Next deal").click()
    press("Cards played").fill("18")
    expect_address(page, "deal=2&card=18")

    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#copied")).to_have_text("The link is copied.")
    with page.expect_download() as download:
        page.locator("#share").get_by_role("link", name="Download the match").click()
    assert read_record(download.value.path().read_bytes()).match == read_record(MATCH).match

    page.goto(page.locator("#link").input_value())
    expect_on_table(page, SECOND.played[16:18])
    page.get_by_role("button", name="Details").click()
    page.locator('#tricks [data-cards="3"]').click()
    expect(page.locator("#side")).to_be_hidden()
    expect_on_table(page, SECOND.played[:3])


def test_large_text_makes_the_words_on_the_cloth_grow_and_leaves_the_cards_their_room(page):
    imported(page, MATCH)
    words = page.locator('.status-line, .seat[data-place="left"] .seat-name')
    sizes = "all => all.map(each => Number.parseFloat(getComputedStyle(each).fontSize))"
    before, height = words.evaluate_all(sizes), page.locator("#board").bounding_box()["height"]

    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator("body")).to_have_attribute("data-fit", re.compile("large-print"))

    assert min(now / then for now, then in zip(words.evaluate_all(sizes), before, strict=True)) > 1.25
    assert page.locator("#board").bounding_box()["height"] > 0.95 * height


def test_keys_and_auto_play_move_through_the_match_and_stop_at_its_ends(profiles):
    page = profiles.open(DESKTOP)
    page.clock.install()
    address = imported(page, MATCH)
    page.goto(f"{address}?deal=99&card=oops&seat=9")

    for key in ("ArrowLeft", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowLeft"):
        page.keyboard.press(key)
    expect_address(page, "deal=1&card=7")
    page.keyboard.press("End")
    expect(page.locator("#tricks tbody tr").last).to_contain_text("47–73")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".summary")).to_contain_text("Rui and Zé win the deal.")
    expect(page.locator("#fair-mark")).to_contain_text("This deal has no proof of its shuffle.")

    page.locator("#deal").select_option("6")
    page.get_by_label("Cards played").fill("38")
    page.get_by_label("Play by itself").click()
    expect(page.get_by_label("Pause")).to_be_visible()
    page.clock.run_for(10_000)
    expect(page.locator(".summary")).to_contain_text("Rui and Zé win the match.")
    expect_address(page, "deal=7&card=end")
    expect(page.get_by_label("Play by itself")).to_be_visible()


def test_a_review_shows_chances_and_costly_cards_and_spoils_nothing_that_a_seat_could_not_see(profiles):
    page = profiles.open(DESKTOP)
    imported(page, MATCH[: MATCH.index("[Dealer")] + THROWN_AWAY)
    page.locator(".stage-bar").get_by_role("button", name="Review").click()
    page.get_by_role("button", name="Review this match").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden(timeout=180_000)
    mistakes = page.request.get(page.url + "review/").json()["deals"][0]["mistakes"]
    expect(page.locator(".costly-card")).to_have_count(len(mistakes))

    page.keyboard.press("End")
    expect(page.locator(".chance b")).to_have_text(["100%", "0%"])

    # Any weights find this one, and some find others too.
    thrown = page.locator(".costly-item", has=page.locator('[data-cards="36"]'))
    thrown.locator(".costly-card").click()
    expect(page.locator("#why")).to_contain_text("This cost Ana about 2.0 game points.")
    expect(page.locator("#why")).to_contain_text("The opponents are sure to take this trick, and with this card it")
    expect(page.locator("#why .count")).to_contain_text(re.compile(r"Them: \d+ to win"))
    assert_accessible(page)
    page.get_by_role("button", name="Hands").click()
    page.get_by_role("button", name="Only what Ana saw").click()
    expect(page.locator(".chances")).to_have_count(0)
    expect(page.locator(".open-card")).to_have_count(0)
    expect(page.locator(".costly-card")).to_have_count(sum(each["seat"] == 0 for each in mistakes))
    page.locator("#side").get_by_role("button", name="Tricks").click()
    expect(page.locator("#tricks .card-chip:visible")).to_have_count(36)
    expect(page.locator("#tricks b:visible")).to_have_count(2 * 9)

    page.locator("#side").get_by_role("button", name="Review").click()
    thrown.get_by_role("button", name="Try it again").click()
    expect(page.locator(".hand [data-card]")).to_have_count(2)
    page.locator('.hand [data-card="5D"].legal').click()
    expect(page.locator("#compared")).to_contain_text("26 points more than in the match.")
    assert_accessible(page)
    page.get_by_role("link", name="Back to the replay").click()
    expect(page.locator("#panel-review")).to_be_visible()
    expect_on_table(page, ["JC", "4C", "AD"])


def test_the_count_at_a_table_with_bots_is_what_the_seat_has_seen_and_stays_on(page):
    imported(page, ONE_DEAL)
    cards = 26
    view = FIRST.rewind(cards).view(FIRST.rewind(cards).turn)
    page.get_by_label("Cards played").fill(str(cards))
    page.get_by_role("button", name="Try it again").click()
    page.locator("#practice-seats .primary").click()
    page.get_by_role("button", name="Count").click()
    page.reload()

    trumps, high, voids, points = (page.locator("#count dd").nth(row) for row in range(4))
    out = [card for card in view.unseen if card[1] == view.trump]
    expect(trumps).to_have_text(f"{' '.join(card[0] for card in out)}{len(out)} in all")
    assert sorted(
        high.locator(".card-chip").evaluate_all("all => all.map(c => c.textContent + c.dataset.suit)")
    ) == sorted(card for card in view.unseen if card[0] in "A7" and card not in out)
    shown = voids.locator("svg").evaluate_all(
        "all => all.map(s => [+s.closest('[data-void]').dataset.void, s.dataset.suit])"
    )
    assert shown
    assert sorted(shown) == sorted([seat, suit] for seat in {0, 1, 2, 3} - {view.seat} for suit in view.voids[seat])
    expect(points).to_contain_text(f"Us: {61 - view.points[view.seat % 2]} to win")
    assert_fits_width(page)
    assert_accessible(page)


def test_the_list_and_the_import_page_suit_a_phone_which_never_sends_a_file_that_is_too_large(page):
    imported(page, ONE_DEAL.replace("Ana", "W" * 20))

    for address in ("/replays/?player=Ana", "/replays/import/"):
        page.goto(address)
        assert_fits_width(page)
        assert_accessible(page)

    field = page.get_by_label("A match record")
    field.set_input_files({"name": "film.mp4", "mimeType": "video/mp4", "buffer": bytes(MAX_RECORD_BYTES + 1)})
    assert "256 KB" in field.evaluate("input => input.validationMessage")
