"""An online tournament to its champion, on one process and on a cluster, killed in the middle of a round."""

import time

import pytest

from games.clock.uptime import GAP
from tests.clients import Visitor, is_over, play_until
from tests.cluster.ledger import query
from tests.pages import words
from tests.servers import Server, wait_for
from tests.tournaments.visitors import call_to_tables, create, sit_down, submit

LONG_AGO = "UPDATE lobby_onlineencounter SET since = '2020-01-01 00:00:00' WHERE status = 'waiting'"


@pytest.fixture(params=["embedded", "cluster"])
def site(request, tmp_path):
    """The site, its address, and the processes to kill."""
    if request.param == "cluster":
        cluster = request.getfixturevalue("cluster")
        yield cluster, cluster.urls[0], [cluster.parts[name] for name in ("web-1", "worker", "slow-worker")]
    else:
        with Server(tmp_path) as server:
            yield server, server.url, [server]


def test_a_knockout_reaches_its_champion_and_the_kill_loses_nothing_and_forfeits_nobody(site):
    running, url, processes = site
    organiser = Visitor(url)
    desk = create(organiser, "P1: Ana e Rui\nP2: Eva e Zé\nP3: Lia e Ivo", "knockout", "online", target=1, grace=5)
    submit(organiser, f"{desk}pairs/", "bots", count=1, level="beginner")
    players = call_to_tables(organiser, desk)

    # The first pair is in mid-deal against the bots. The second waits for the third, whose grace ends in the outage.
    against_bots, waiting = sit_down(players[:2]), sit_down(players[2:4])
    play_until(against_bots, lambda view: view["match"] and view["match"]["deal"] and view["match"]["deal"]["tricks"])
    before = against_bots[0].view["match"]
    for process in processes:
        process.kill()
    try:
        time.sleep(GAP.total_seconds())
        query(running, LONG_AGO)
    finally:
        for process in processes:
            process.start()
    for tab in (*against_bots, *waiting):
        tab.close()

    semi_finals = {"first": sit_down(players[:2])}
    after = semi_finals["first"][0].view["match"]
    assert (after["id"], after["deal"]["tricks"][0]) == (before["id"], before["deal"]["tricks"][0])
    play_until(semi_finals["first"], is_over)
    semi_finals["second"] = sit_down(players[2:])
    play_until(semi_finals["second"], is_over)

    first, second = (tabs[0].view["match"]["winner"] for tabs in semi_finals.values())
    final = sit_down(players[2 + 2 * second :][:2], after=semi_finals["second"][0].path)
    final += sit_down(players[:2], after=semi_finals["first"][0].path) if first == 0 else []
    play_until(final, is_over)
    champion = [["P1", "Bots 1"][first], ["P2", "P3"][second]][final[0].view["match"]["winner"]]
    home = desk.removesuffix("desk/")
    page = wait_for(lambda: 'class="podium"' in (found := organiser.get(home)).text and found, "the champion")
    assert f"Television view 1 {champion} 2 " in words(page)
    assert "no-show" not in words(page)
    for tab in (*semi_finals["first"], *semi_finals["second"], *final):
        tab.close()
