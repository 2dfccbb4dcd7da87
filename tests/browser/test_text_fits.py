"""The main screens on small phones, in Portuguese, in a wide font, with the largest figures and with text at 200%."""

import copy
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.cards import PLAYABLE, play_until
from tests.browser.tables import Wire, host_table, play_bots
from tests.browser.test_family import Relative
from tests.clients import Visitor
from tests.programs import require_program
from tests.servers import Server
from tests.tournaments.visitors import create, submit

PHONES = ((320, 568), (360, 640), (390, 844))
TEXT_SIZES = (16, 32)
NAMES = ["Érica Conceição", "Maria da Conceição S", "Ângelo Albuquerque", "W" * 20]

_FIND_FAULTS = Path(__file__).with_name("text_fit.js").read_text(encoding="utf-8").strip().removesuffix(";")
_WIDE_FONT = """() => ["--font", "--font-display"].forEach((font) =>
  document.documentElement.style.setProperty(font, "DejaVu Sans"))"""
_SETTLE = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
_THE_WORST_DAY = """
from django.utils import timezone
from lobby.models import Attempt, Day
Day.objects.update(par=[120] * 8)
Attempt.objects.update(points=[0] * 8, result=-960, ended_at=timezone.now(), awaits_field=True)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since a day's results are rewritten."""
    require_program("DejaVu Sans")
    with Server(tmp_path_factory.mktemp("fits")) as running:
        yield running


class Walker:
    def __init__(self, page):
        self.page, self.session, self.faults = page, page.context.new_cdp_session(page), {}

    def look(self, screen, root="body"):
        self.page.evaluate(_WIDE_FONT)
        for size, (width, height) in product(TEXT_SIZES, PHONES):
            self.resize(size, width, height)
            found = self.page.locator(root).evaluate(_FIND_FAULTS)
            assert found["words"] > 3, screen
            if found["faults"]:
                self.faults[f"{screen} at {width} px with text of {size} px"] = found["faults"]
        self.resize(TEXT_SIZES[0], *PHONES[1])

    def resize(self, size, width, height):
        self.session.send("Page.setFontSizes", {"fontSizes": {"standard": size}})  # the browser's own setting
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(_SETTLE)

    def visit(self, *paths):
        for path in paths:
            self.page.goto(path)
            self.look(path)

    def assert_all_fitted(self):
        if self.faults:
            pytest.fail("\n".join(f"{where}: {faults}" for where, faults in self.faults.items()))


@pytest.fixture(params=["pt-PT", "pt-BR"])
def walker(request, profiles):
    return Walker(profiles.open(language=request.param))


def test_the_walker_finds_each_kind_of_fault(profiles):
    walker = Walker(profiles.open(bypass_csp=True))
    walker.page.set_content("""<p style="overflow: hidden; line-height: 0.8">Érica</p>
        <button style="width: 20px">1200</button><p>one <b style="margin-left: -20px">two</b> three four</p>
        <p style="width: 20px; overflow-wrap: anywhere">1539</p>""")
    walker.look("faulty")
    kinds = {fault.split(":")[0] for faults in walker.faults.values() for fault in faults}
    assert kinds >= {"clipped", "out of its box", "overlap", "broken"}


def test_the_table_and_its_results(walker):
    page, views = walker.page, []
    wire = Wire(page)
    wire.rewrite = lambda view: views.append(copy.deepcopy(view))
    play_bots(page)
    walker.look("a table with bots")
    play_until([page])
    expect(page.locator("#par")).to_be_enabled()
    walker.look("the end of a match", ".summary")

    wire.silence()
    for phase, root in (("playing", "body"), ("between", ".summary"), ("over", ".summary")):
        view = [each for each in views if each["match"] and each["match"]["phase"] == phase][-1]
        view["match"].update(id=phase, score=[1200, 1200], clock={"left_ms": 60_000, "total_ms": 60_000})
        view["match"]["rules"].update(deals=20, count="points")
        view["match"]["deal"].update(number=20, points=[120, 120])
        view["match"]["results"][-1].update(points=[120, 0], sweep=True)
        view["revision"], view["you"]["shuffle"] = views[-1]["revision"] + 100, None
        for number, (seat, name) in enumerate(zip(view["seats"], NAMES, strict=True)):
            seat.update(player={"id": number, "name": name, "account": False}, bot=None, offline_ms=None)
        view["seats"][1]["offline_ms"] = 5
        page.route("**/par/**", lambda route: route.fulfill(json={"comparison": None}))
        wire.tell(**view)
        page.wait_for_selector(f"#board[data-phase={phase}]:not([data-busy])")
        walker.look(f"the largest figures, {phase}", root)
    walker.assert_all_fitted()


def test_home_and_the_deals_of_the_day(walker, server):
    page = walker.page
    walker.visit("/", "/learn/tutorial/", "/daily/")
    page.locator("#day button").click()
    page.wait_for_selector(PLAYABLE)
    walker.look("a daily table")
    play_bots(page)
    host_table(page, NAMES[1])
    walker.visit("/", "/daily/")
    server.manage("shell", "--no-imports", "--command", _THE_WORST_DAY, check=True)
    walker.visit("/", "/daily/", "/alerts/")
    walker.assert_all_fitted()


def test_the_score_pad_a_familys_room_and_the_desk(walker, server):
    page = walker.page
    page.goto("/pad/")
    page.click('[data-won="0"]')
    walker.look("the pad's question", "#entry")
    page.click('#worths [value="2"]')
    walker.look("the pad")

    link = host_table(page, NAMES[0])
    relatives = [Relative(server, link, name, seat) for seat, name in enumerate(NAMES) if seat]
    relatives.append(Relative(server, link, "Bartolomeu Gonçalves"))
    page.goto(f"/t/{relatives[0].tab.view['table']['id']}/noticeboard/edit/")
    page.fill("main [name=name]", "Os Albuquerque de Guimarães")
    page.fill("[type=date]", f"{datetime.now(UTC) + timedelta(days=3):%Y-%m-%d}")
    page.fill("[type=time]", "21:00")
    page.press("[type=time]", "Enter")
    page.wait_for_selector("#room .line-list li")
    walker.look("a family's room")

    organiser = Visitor(server.url)
    pairs = [f"{name} e Bartolomeu {letter}" for name, letter in zip(NAMES, "ABCD", strict=True)]
    desk = create(organiser, "\n".join(pairs), "all_play_all", "hall", name="Torneio de São Martinho")
    submit(organiser, f"{desk}pairs/", "draw")
    page.context.clear_cookies(name="sessionid")
    page.context.add_cookies([{"name": "sessionid", "value": organiser.cookies["sessionid"], "url": server.url}])
    page.goto(desk)
    for box in page.locator("input.score-box").all():
        box.fill("240")
    walker.look("the desk")
    walker.visit(desk.removesuffix("desk/"))
    walker.assert_all_fitted()
