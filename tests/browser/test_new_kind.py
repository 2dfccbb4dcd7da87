import sys

from playwright.sync_api import expect

from games.records import read_record
from tests.browser.cards import hand, play_card, play_until
from tests.browser.tables import press
from tests.servers import ROOT, Server

WITH_LESSONS = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from sueca_site.apps import SiteConfig
def ready(self, ready=SiteConfig.ready):
    ready(self)
    from tests import lesson
    lesson.install()
SiteConfig.ready = ready
from sueca_site.cli import main
main()
"""
OPEN_LESSON = """
from games.models import Player
from tests.lesson import open_lesson
print(open_lesson(Player.objects.get()).id)
"""


def test_the_tables_page_plays_a_kind_that_it_has_never_heard_of(page, tmp_path):
    with Server(tmp_path, command=[sys.executable, "-c", WITH_LESSONS]) as server:
        page.goto(server.url)
        page.locator('form[action="/play/friends/"] button').first.click()
        page.wait_for_selector("#start")
        table = server.manage("shell", "--no-imports", "--command", OPEN_LESSON, check=True).stdout.strip()
        page.goto(f"{server.url}/t/{table}/")
        first = play_card(page)
        assert {card[1] for card in (first, *hand(page))} == {"C"}

        press(page, "Menu")
        expect(page.locator("#menu").get_by_role("button", name="Pause the match")).to_be_visible()
        for name in ("New match", "Invite friends"):
            expect(page.locator("#menu").get_by_role("button", name=name)).to_have_count(0)
        page.keyboard.press("Escape")
        play_until([page])
        expect(page.locator("#match-actions").get_by_role("link")).to_have_text(["Ask the coach", "Watch the replay"])
        expect(page.locator("#match-actions").get_by_role("button")).to_have_count(0)
        replay = page.get_by_role("link", name="Watch the replay").get_attribute("href")
        assert len(read_record(page.request.get(f"{server.url}{replay}record/").text()).match.deals) == 2
        page.goto("about:blank")
