"""The deals of the day after a week switched off, on each kind of real site."""

from tests.clients import Visitor, play_until
from tests.cluster.ledger import query
from tests.servers import Server, wait_for

LAST_ON_EIGHT_DAYS_AGO = """
from django.utils import timezone
from games.common.days import today
from games.models import Pulse
from lobby.daily import days
days.ensure_day(today() - 8 * days.A_DAY)
Pulse.objects.filter(name="days").update(at=timezone.now() - 8 * days.A_DAY)
"""


def switch_off_for_a_week(site):
    site.manage("shell", "--no-imports", "--command", LAST_ON_EIGHT_DAYS_AGO).check_returncode()


def assert_the_days_come(site, url):
    wait_for(lambda: query(site, "SELECT count(*) FROM lobby_day") == [(8,)], "the week's days", seconds=90)
    latest = "SELECT bot_deals FROM lobby_day ORDER BY date DESC LIMIT 1"
    wait_for(lambda: query(site, latest)[0][0], "the bots to begin today's deals", seconds=90)
    query(site, "UPDATE lobby_day SET bot_deals = 8")  # spares them the rest
    visitor = Visitor(url)
    tab = visitor.open_table(visitor.post("/daily/").path)
    play_until([tab], lambda view: view["match"]["results"])
    tab.close()
    match, points = tab.view["match"]["id"], tab.view["match"]["results"][0]["points"][0]
    judged = "SELECT points, par FROM games_par JOIN games_match m ON m.id = match_id"
    judged += f" WHERE replay_id = '{match}' AND number = 1 AND judged_at IS NOT NULL"
    [stored] = wait_for(lambda: query(site, judged), "the slow queue to set par", seconds=90)
    shown = visitor.get(f"/par/{match}/1/").json()["comparison"]
    assert stored == (points, shown["par"])


def test_embedded(tmp_path):
    with Server(tmp_path) as server:
        server.kill()
        switch_off_for_a_week(server)
        assert_the_days_come(server.start(), server.url)


def test_in_a_cluster(cluster):
    cluster.parts["beat"].kill()
    try:
        switch_off_for_a_week(cluster)
    finally:
        cluster.parts["beat"].start()
    assert_the_days_come(cluster, cluster.urls[0])
