"""Play with no line, with the server really stopped, and upgrades of a site that phones keep a copy of."""

import re
import shutil
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.cards import MATCH_OVER, PLAYABLE, autoplay, hand, play_card, play_until
from tests.browser.profiles import Profiles
from tests.browser.webdriver import open_window
from tests.line import Line
from tests.programs import require_program
from tests.servers import ROOT, Server, wait_for

_HAS_COPY = """async () => Boolean(await caches.match("/offline/contents/",
  {cacheName: `copy-${document.documentElement.dataset.release}`}))"""
_COPIES = 'async () => (await caches.keys()).filter((name) => name.startsWith("copy-")).length'
_RELEASE = "() => document.documentElement.dataset.release"
_STATIC_VERSIONS = """() => [...new Set(performance.getEntriesByType("resource")
  .map(({name}) => name.match(/\\/static\\/(\\w+)\\//)?.[1]).filter(Boolean))]"""
_SAVED_TEXT = """async () => {
  const texts = [];
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) texts.push(request.url, await (await cache.match(request)).text());
  }
  return texts.join();
}"""
_ONE_DEAL = """() => localStorage.setItem("sueca.usual", '{"rules": {"deals": 1}}')"""
PASSWORD = "seven of trumps"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "server") as own:
        yield own


@pytest.fixture
def profiles(browser, server):
    made = Profiles(browser, server.url)
    made.allow("net::ERR_|WebSocket connection to .* failed")
    yield made
    made.close()
    assert made.errors == []


@pytest.fixture
def page(profiles):
    return profiles.open(service_workers="allow")


def visit(page, address="/"):
    page.goto(address)
    wait_for(lambda: page.evaluate(_HAS_COPY), "the copy", 90)


def play_bots(page, level="Club"):
    page.goto("/")
    page.get_by_role("radio", name=level).check()
    page.get_by_role("button", name="Play with bots").click()
    page.wait_for_selector(PLAYABLE)


def play_a_card(page):
    """Returns the hand, once it is the player's turn again."""
    card = play_card(page)
    page.wait_for_selector(f'.hand [data-card="{card}"]', state="detached")
    page.wait_for_selector(PLAYABLE)
    return hand(page)


@pytest.mark.journey
def test_after_one_visit_a_match_is_played_with_no_server_and_sent_when_it_returns(page, server):
    visit(page)
    server.kill()
    page.goto("/")
    expect(page.get_by_text("No connection. You can still play with bots.")).to_be_visible()
    page.get_by_role("button", name="Play with bots", exact=True).click()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Rules and bots").click()
    page.select_option("#deals", "2")
    page.locator("#settings").get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Menu").click()
    page.locator("#menu").get_by_role("button", name="New match").click()
    page.locator("#question").get_by_role("button", name="New match").click()
    held = play_a_card(page)

    page.goto("/")
    page.get_by_role("link", name="On this device").click()
    page.wait_for_selector(PLAYABLE)
    assert hand(page) == held
    page.click("#hint")
    expect(page.locator(".status-note")).to_contain_text("The Club bot would play: ")
    play_until([page])
    expect(page.locator("#par-text")).to_contain_text("against par in 2 deals")
    expect(page.get_by_text("this match will be in “My matches”")).to_be_visible()

    server.start()
    page.get_by_role("link", name="Watch the replay").click()
    expect(page).to_have_url(re.compile(r"/replays/\w{12}/"))
    page.goto("/matches/")
    expect(page.get_by_text("Played on the phone")).to_have_count(1)


def test_the_rules_and_the_guided_deal_work_in_each_language_and_other_pages_come_back_by_themselves(page, server):
    visit(page, "/privacy/")
    server.kill()
    for button, language in (("Português (Portugal)", "pt-pt"), ("Português (Brasil)", "pt-br"), ("English", "en")):
        page.goto("/learn/")
        with page.expect_navigation():
            page.locator("footer").get_by_role("button", name=button).click()
        for path, ready in (("/learn/tutorial/", "#coach-next"), ("/play/device/", PLAYABLE)):
            page.goto(path)
            page.wait_for_selector(ready)
            expect(page.locator("html")).to_have_attribute("lang", language)
            assert (page.evaluate("django.gettext('Club bot')") == "Club bot") == (language == "en")
    page.goto("/leaderboard/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    server.start()
    expect(page.get_by_role("heading", name="Leaderboard")).to_be_visible()


def test_a_form_that_found_no_line_is_sent_only_on_the_players_word(page, server):
    visit(page)
    server.kill()
    page.get_by_role("button", name="Play with friends").click()
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    server.start()
    expect(page.get_by_text("You are online again.")).to_be_visible()
    assert "POST /play/friends/" not in server.log
    page.get_by_role("button", name="Try again").click()
    expect(page).to_have_url(re.compile("/j/"))


def test_a_line_that_only_hangs_counts_as_none(profiles, server):
    with Line(server.port) as line:
        page = profiles.open(url=line.url, service_workers="allow")
        visit(page)
        line.hold("GET / |POST /play/bots/|HEAD /")
        play_bots(page)
        assert page.url.endswith("/play/device/")


def test_when_the_line_dies_in_the_servers_match_the_phone_deals_meanwhile(page, server):
    visit(page)
    play_bots(page)
    table, held = page.url, hand(page)
    assert "/t/" in table
    server.kill()
    page.get_by_role("link", name="Play with bots meanwhile").click()
    play_a_card(page)
    server.start()
    page.get_by_role("link", name="Back to your table").click()
    page.wait_for_selector(PLAYABLE)
    assert (page.url, hand(page)) == (table, held)


def test_a_player_may_choose_the_phone_even_with_no_service_worker_and_a_second_window_takes_over(profiles):
    page = profiles.open(plain_http=True)
    page.goto("/")
    page.get_by_role("button", name="Preferences").click()
    page.get_by_text("This device", exact=True).click()
    play_bots(page, "Beginner")
    assert page.url.endswith("/play/device/")
    expect(page.get_by_role("group", name="Chico, Beginner bot")).to_be_visible()
    other = page.context.new_page()
    other.goto("/play/device/")
    held = play_a_card(other)
    play_card(page)
    expect(page.get_by_text("This match is open in another window.")).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    page.wait_for_selector(PLAYABLE)
    assert hand(page) == held


def test_a_match_survives_a_killed_browser(browser, server, tmp_path):
    [program], folder = require_program("Chromium"), tmp_path / "profile"

    def start():
        options = {"executable_path": program, "base_url": server.url, "args": ["--no-proxy-server"]}
        return browser.browser_type.launch_persistent_context(folder, reduced_motion="reduce", **options).new_page()

    page = start()
    page.goto("/play/device/")
    held = play_a_card(page)
    ours = [each for each in psutil.Process().children(recursive=True) if str(folder) in " ".join(each.cmdline())]
    for process in ours:
        process.kill()
    psutil.wait_procs(ours, timeout=10)
    page = start()
    page.goto("/play/device/")
    page.wait_for_selector(PLAYABLE)
    assert hand(page) == held
    page.context.close()


def test_an_upload_that_is_cut_or_refused_loses_nothing(profiles, server):
    profiles.allow("status of 400")
    with Line(server.port) as line:
        page = profiles.open(url=line.url)
        page.goto("/")
        page.evaluate(_ONE_DEAL)
        line.lose("POST /play/device/matches/", answer_only=True)
        page.goto("/play/device/")
        play_until([page])
        wait_for(lambda: "POST /play/device/matches/ 200" in server.log, "the match to arrive")
        page.goto("/matches/")
        expect(page.get_by_text("is still only on this device")).to_be_visible()
        line.mend()
        page.reload()
        expect(page.get_by_text("Played on the phone")).to_have_count(1)

        refusal = {"code": "bad_match", "message": "Not so."}
        page.route("**/play/device/matches/", lambda route: route.fulfill(status=400, json=refusal))
        page.goto("/play/device/")
        play_until([page])
        page.goto("/matches/")
        expect(page.locator("#unsent")).to_contain_text("Not so.")
        with page.expect_download() as saved:
            page.get_by_role("link", name="Save its record").click()
        assert server.manage("score", saved.value.path()).returncode == 0


def test_the_next_user_of_the_phone_finds_no_name_and_no_hand(page, server):
    page.goto("/play/device/")
    held = play_a_card(page)
    page.goto("/account/signup/")
    page.fill("[name=username]", "Bernardete")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "signup" not in url)
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name); }")
    visit(page)
    page.get_by_role("link", name="On this device").click()
    page.wait_for_selector(PLAYABLE)
    assert hand(page) == held
    play_bots(page)
    page.goto("/account/")
    page.get_by_role("button", name="Sign out", exact=True).click()
    page.wait_for_url("/")
    assert "Bernardete" not in page.evaluate(_SAVED_TEXT)
    server.kill()
    play_bots(page)
    assert len(hand(page)) == 10


def test_a_metered_line_fetches_the_copy_only_when_asked(page, server):
    page.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
    page.goto("/")
    page.get_by_role("button", name="Preferences").click()
    ask = page.get_by_role("button", name="Get it ready")
    expect(ask).to_be_visible()
    assert "/offline/" not in server.log
    ask.click()
    expect(page.get_by_text("Ready on this device.")).to_be_visible(timeout=90_000)


def test_installing_is_offered_once_after_a_match(profiles):
    page = profiles.open()
    page.add_init_script("""addEventListener("load", () => dispatchEvent(
      Object.assign(new Event("beforeinstallprompt"), {prompt: () => document.title = "Installing"})))""")
    page.goto("/")
    page.evaluate(_ONE_DEAL)
    page.goto("/play/device/")
    offer = page.get_by_role("button", name="Put Sueca on your Home Screen")
    play_until([page])
    offer.click()
    expect(page).to_have_title("Installing")
    page.reload()
    play_until([page])
    expect(offer).to_be_hidden()


def test_an_upgrade_mixes_no_releases_and_reloads_no_deal(profiles, server, tmp_path):
    tree = tmp_path / "next"
    for folder in ("games", "lobby", "sueca_site", "templates", "static", "locale"):
        shutil.copytree(ROOT / folder, tree / folder)
    shutil.copy(ROOT / "manage.py", tree)
    with (tree / "static/js/board/board.js").open("a") as script:
        script.write("globalThis.isNext = true;")

    def state_of(page):
        page.wait_for_selector(PLAYABLE)
        assert len(page.evaluate(_STATIC_VERSIONS)) == 1
        return page.evaluate(_RELEASE), page.evaluate("Boolean(globalThis.isNext)")

    with Line(server.port) as line:
        left_open, closed = (profiles.open(url=line.url, service_workers="allow") for _ in range(2))
        for page in (left_open, closed):
            page.goto("/")
            page.evaluate(_ONE_DEAL)
            visit(page, "/play/device/")
        old, held = state_of(closed), play_a_card(closed)
        closed.goto("about:blank")
        server.kill()
        server.command = [sys.executable, str(tree / "manage.py")]
        server.start()

        # With no line, the old release is whole. The next start with a line is the new one, and has the same match.
        with line.down():
            closed.goto("/play/device/")
            assert state_of(closed) == old
        line.requests.clear()
        visit(closed, "/play/device/")
        new = state_of(closed)
        assert (new[0] != old[0], new[1], hand(closed)) == (True, True, held)
        wait_for(lambda: closed.evaluate(_COPIES) == 1, "the old copy to go")
        with line.down():
            closed.reload()
            assert state_of(closed) == new
            play_a_card(closed)

        # Another tab brings the new release while a deal is open. Unchanged files are not fetched again.
        line.requests.clear()
        tab = left_open.context.new_page()
        visit(tab)
        assert not [request for request in line.requests if "weights" in request]
        assert (state_of(left_open), tab.evaluate(_COPIES)) == (old, 2)
        play_until([left_open])
        assert left_open.evaluate(_RELEASE) == old[0]


@pytest.mark.parametrize("name", ["Firefox", "Firefox 107", "WebKit"])
def test_other_browsers_play_with_no_server(server, tmp_path, name):
    with open_window(name, tmp_path) as window:
        visit(window, server.url)
        window.click(".way.first .way-main button")  # through the service worker, to the server
        window.wait_for_selector(PLAYABLE)
        assert "/t/" in window.evaluate("() => location.pathname")
        window.evaluate(_ONE_DEAL)
        server.kill()
        window.goto(server.url)
        window.wait_for_selector("[data-awaits-line]")
        window.click(".way.first .way-main button")
        window.wait_for_selector(PLAYABLE)
        window.screenshot(tmp_path / "table.png")
        autoplay(window)
        window.wait_for_selector(MATCH_OVER)
        window.wait_for_selector("#par:enabled")
        server.start()
        window.click("#device-replay")
        wait_for(lambda: "/replays/" in window.evaluate("() => location.pathname"), "the replay")
