"""Each player in their own language."""

import re
from functools import cache

import polib
import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_fits_width
from tests.browser.tables import from_menu, host_table, join, play_bots, press, start
from tests.browser.test_tutorial import NEXT_MOVE
from tests.catalogues import DOMAINS, LOCALES, po_path
from tests.servers import ROOT

each_variety = pytest.mark.parametrize("language", ["pt-PT", "pt-BR"])

PAGES = ("/", "/learn/", "/lobby/", "/account/signup/", "/account/", "/privacy/", "/replays/")
RECORD = (ROOT / "tests/fixtures/records/match.sueca").read_text(encoding="utf-8")

# Hidden text too: that takes in the dialogs, and what only a screen reader says.
_TEXTS = """() => [...document.querySelectorAll(
  "*:not(script, noscript, kbd, textarea, [translate=no], [lang=en], .nickname, bdi)",
)].flatMap((each) => [
  ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
  ...["aria-label", "title", "placeholder", "alt"].map((name) => each.getAttribute(name) ?? ""),
])"""
_CUT_SHORT = """() => [...document.querySelectorAll(
  ".button, .tool, .tool span, .corner, .corner span, .status-line, .seat-dealer, .plan-seat, nav a, th, h1, h2",
)].filter((each) => {
  const { left, right, width } = each.getBoundingClientRect();
  if (width <= 1 || each.closest(".table-scroll") || each.querySelector("bdi")) return false;
  return each.scrollWidth > each.clientWidth + 1 || left < -1 || right > innerWidth + 1;
}).map((each) => each.textContent.trim())"""

_TEXT_IF_IT_SCROLLS = "box => box.scrollHeight > box.clientHeight + 1 ? [box.textContent] : []"


def words(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"%\(\w+\)|\S*://\S+", " ", text).lower()))


@cache
def english_words():
    """The words of our English that our Portuguese never uses."""
    entries = [entry for locale in LOCALES for domain in DOMAINS for entry in polib.pofile(po_path(locale, domain))]
    portuguese = " ".join(text for entry in entries for text in (entry.msgstr, *entry.msgstr_plural.values()))
    return words(" ".join(entry.msgid for entry in entries)) - words(portuguese)


def english_on(page):
    return [text.strip() for text in page.evaluate(_TEXTS) if words(text) & english_words()]


def assert_portuguese_and_fitting(page):
    assert english_on(page) == [], page.url
    assert_fits_width(page)
    assert page.evaluate(_CUT_SHORT) == [], page.url


def expect_language(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_the_browser_picks_the_language(profiles):
    for asked, code, heading in (
        ("pt-PT", "pt-pt", "Ranking"),
        ("pt", "pt-pt", "Ranking"),
        ("pt-AO", "pt-pt", "Ranking"),
        ("pt-BR", "pt-br", "Ranking"),
        ("fr-FR", "en", "Leaderboard"),
    ):
        page = profiles.open(language=asked)
        page.goto("/leaderboard/")
        expect_language(page, code)
        expect(page.locator("h1")).to_have_text(heading)
        assert bool(english_on(page)) == (code == "en")
        assert_fits_width(page)
        page.close()


def test_a_chosen_language_keeps_the_seat_and_outlasts_the_browser(profiles, page):
    play_bots(page)
    table = page.url
    from_menu(page, "Preferences")
    press(page, "Português (Brasil)")
    expect(page.locator(".status-line")).to_contain_text("Sua vez")
    assert page.url == table

    lasting = [cookie for cookie in page.context.cookies() if cookie["expires"] > 0]
    next_day = profiles.open(language="pt-PT", storage_state={"cookies": lasting})
    next_day.goto("/")
    expect_language(next_day, "pt-br")
    press(next_day, "English")
    expect_language(next_day, "en")


def test_two_players_at_one_table_each_read_their_own_language(profiles):
    lisbon, rio = profiles.open(language="pt-PT"), profiles.open(language="pt-BR")
    join(rio, host_table(lisbon, "Ana"), "Rui", 1)
    for page in (lisbon, rio):
        assert_portuguese_and_fitting(page)
    start(lisbon)
    rio.wait_for_selector(".hand button[data-card]")

    for page, refusal in ((lisbon, "Uma mensagem tem de 1 a 200"), (rio, "A mensagem deve ter de 1 a 200")):
        page.click("#chat-tool")
        page.fill("#chat-text", "n" * 201)
        page.press("#chat-text", "Enter")
        expect(page.locator("#toasts")).to_contain_text(refusal)
        assert_portuguese_and_fitting(page)
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    press(lisbon, "Olá!")
    expect(lisbon.locator("#chat-log")).to_have_text("Ana Olá!")
    expect(rio.locator("#chat-log")).to_have_text("Ana Oi!")


@each_variety
def test_each_lesson_of_the_guided_deal_is_in_portuguese_and_needs_no_scrolling(profiles, language):
    page = profiles.open(language=language)
    page.clock.install()
    page.goto("/learn/tutorial/")
    too_long = []
    while not page.locator(".summary").is_visible():
        if page.locator(NEXT_MOVE).count():
            assert_portuguese_and_fitting(page)
            too_long += page.locator("#coach-words").evaluate(_TEXT_IF_IT_SCROLLS)
            page.locator(NEXT_MOVE).dispatch_event("click")
        page.clock.run_for(2000)
    assert_portuguese_and_fitting(page)
    assert too_long + page.locator("#coach-words").evaluate(_TEXT_IF_IT_SCROLLS) == []


@each_variety
def test_the_pages_have_no_english_left_and_fit_a_small_phone(profiles, language):
    profiles.allow("status of 40[04]")
    page = profiles.open(language=language)
    for path in (*PAGES, "/no-such-page/", "/replays/import/"):
        page.goto(path)
        assert_portuguese_and_fitting(page)

    for record, shown in ((RECORD.replace("7C", "9C", 1), "#import-error"), (RECORD, "#board[data-phase]")):
        page.fill("textarea", record)
        page.locator("#import button").click()
        page.wait_for_selector(shown)
        assert_portuguese_and_fitting(page)
