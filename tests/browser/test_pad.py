"""The score pad, as four friends with real cards use it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.tables import friend, host_table, press
from tests.clients import Visitor
from tests.pages import Form


def deal(page, pair, worth=None, points=None, all_tricks=False):
    page.click(f'[data-won="{pair}"]')
    if worth:
        return page.click(f'#worths [value="{worth}"]')
    page.fill("#points", str(points))
    if all_tricks:
        page.check("[name=tricks]")
    return page.press("#points", "Enter")


def expect_score(page, us, them):
    expect(page.locator(".pad-paper p > b")).to_have_text([str(us), str(them)])


def test_an_evening_is_scored_corrected_and_kept(page):
    page.goto("/")
    page.get_by_role("link", name="Score pad").first.click()
    deal(page, 0, 1)
    deal(page, 1, 2)
    expect_score(page, 1, 2)
    expect(page.locator("#comb circle")).to_have_count(3)
    expect(page.locator("#dealer")).to_have_text("Dealer: Your partner")
    page.click('[data-won="1"]')
    assert_accessible(page)
    page.click("#entry summary")
    page.get_by_label("Us failed to follow suit").fill("2")
    page.press("#penalty", "Enter")
    expect(page.locator("#headline")).to_have_text("Won by: Them")
    page.locator("#deals button").first.click()
    page.click('#worths [value="4"]')
    expect_score(page, 4, 0)
    expect(page.locator("#deals li").last).to_contain_text("After the end")
    page.click("#next-match")
    deal(page, 1, points=91)
    page.reload()
    expect_score(page, 0, 2)
    expect(page.locator("#evening h2")).to_have_text("Matches won: 1–0")
    assert_accessible(page)
    assert_fits_width(page)


@pytest.mark.parametrize(
    ("preset", "scores"), [("classic", [(0, 1), (1, 1), (5, 1)]), ("bandeira", [(0, 2), (1, 2), (3, 2)])]
)
def test_typed_points_follow_the_house_rules(page, preset, scores):
    page.goto("/pad/")
    press(page, "Names and rules")
    page.locator(f"label:has([value={preset}])").click()
    press(page, "Done")
    deal(page, 0, points=60)
    for points, score in zip((59, 90, 120), scores, strict=True):
        deal(page, 0, points=points)
        expect_score(page, *score)
    if preset == "bandeira":
        deal(page, 0, points=0, all_tricks=True)
        expect_score(page, 3, 6)


def set_names(page, *names):
    press(page, "Names and rules")
    for seat, name in enumerate(names):
        page.fill(f"#name-{seat}", name)


def test_new_partners_and_new_rules_leave_the_earlier_matches_as_they_were_played(page):
    page.goto("/pad/")
    deal(page, 0, 4)
    set_names(page, "Ana", "Rui", "Eva", "Ivo")
    press(page, "Done")
    expect(page.locator("#headline")).to_have_text("Won by: Ana & Eva")
    set_names(page, "Ana", "Eva", "Rui")
    press(page, "Done")
    expect_score(page, 0, 0)
    page.click("#tie")
    expect(page.locator("#deals li")).to_contain_text("A tie")
    deal(page, 1, 4)
    press(page, "Names and rules")
    page.select_option("#target", "10")
    page.click("#start-again")
    deal(page, 0, 4)
    expect(page.locator("#evening li")).to_have_text(
        ["Ana & Eva – Rui & Ivo4–0", "Ana & Rui – Eva & Ivo0–4", "Ana & Rui – Eva & Ivo4–0"]
    )
    expect(page.locator("#evening h2")).to_have_text("Matches won: 1–1")


def test_a_pad_that_was_opened_with_no_line_can_send_once_it_returns_and_a_sent_match_stays(profiles, line, server):
    page = profiles.open(url=line.url)
    rui = friend(server, host_table(page, "Ana"), "Rui", 1)
    page.route("**/pad/places/", lambda route: route.abort())
    page.goto("/pad/")
    set_names(page, "Ana", "Rui")
    press(page, "Done")
    deal(page, 0, 4)
    expect(page.locator("#next-match")).to_be_visible()
    expect(page.locator("#send")).to_be_hidden()
    page.unroute("**/pad/places/")
    press(page, "Send the result")
    press(page, "Send")
    expect(page.locator("#sent")).to_contain_text("Sent to")
    press(page, "Names and rules")
    page.select_option("#target", "10")
    press(page, "Done")
    expect_score(page, 0, 0)
    expect(page.locator("#evening h2")).to_have_text("Matches won: 1–0")
    rui.close()


def test_one_word_of_a_name_finds_its_member_unless_two_share_it(page, server):
    link = host_table(page, "Avó Lurdes")
    others = [friend(server, link, name, seat) for seat, name in enumerate(("Rui Silva", "Eva Silva", "Eva"), 1)]
    page.goto("/pad/")
    set_names(page, "lurdes", "Silva", "Rui", "Eva")
    press(page, "Done")
    deal(page, 0, 4)
    press(page, "Send the result")
    expect(page.locator("#who option:checked")).to_have_text(["Avó Lurdes", "Rui Silva", "Not a member", "Eva"])
    for other in others:
        other.close()


def test_a_match_goes_to_the_season_when_the_line_returns(profiles, line, server):
    page = profiles.open(url=line.url)
    rui = friend(server, host_table(page, "Ana"), "Rui", 1)
    with page.expect_response("**/pad/places/"):
        page.goto("/pad/")
    press(page, "Names and rules")
    page.fill("#name-0", "ana")
    page.fill("#name-1", "Rui")
    press(page, "Done")
    with line.down():
        deal(page, 1, 4)
        press(page, "Send the result")
        press(page, "Send")
        expect(page.locator("#sent")).to_contain_text("when there is a connection")
    with page.expect_response("**/pad/send/"):
        page.goto("/")
    page.goto(f"/t/{rui.view['table']['id']}/standings/matches/")
    expect(page.locator("main")).to_contain_text("Real cards")
    rui.close()


def test_a_leagues_encounter_is_scored_under_its_rules_and_reported(page, server):
    organiser = Visitor(server.url)
    pairs = organiser.post("/tournaments/", name="Liga", format="all_play_all", venue="hall").path
    shown = organiser.post(f"{pairs}list/", do="read", text="Ana e Rui\nEva e Ivo\nLia e Gil\nMia e Zé").text
    organiser.post(f"{pairs}list/", do="save", **Form(shown, "save").fields)
    organiser.post(pairs, do="draw", seen="1")
    link = re.search(r"/entry/\w+", organiser.get(f"{pairs}1/").text)[0]
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.goto(link)
    page.get_by_role("link", name="Keep the score on this phone").click()
    expect(page.locator("#side-0")).to_contain_text("Ana")
    for points in (70, 80, 50, 100):
        deal(page, 0, points=points)
    press(page, "Send the result")
    press(page, "Send")
    expect(page.locator("#sent")).to_contain_text("Sent to Liga")
    page.goto(link)
    expect(page.locator(".reported")).to_contain_text(re.compile(r"Ana.*300|300.*Ana", re.DOTALL))
