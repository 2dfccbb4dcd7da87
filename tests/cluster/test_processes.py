"""Any number of processes serve one table, and keep their connections."""

import re
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.clients import Visitor, is_over, play_until
from tests.cluster.harness import CELERY_SERVICES
from tests.cluster.ledger import stored_deals
from tests.servers import ROOT, wait_for

CARD = re.compile(r"\b[A7KJQ2-6][CDHS]\b")


def first_deal_is_over(view):
    return view["match"] and view["match"]["results"]


@pytest.mark.journey
def test_four_players_on_four_web_processes_play_a_match_that_the_logs_name_and_do_not_give_away(cluster):
    visitors = [Visitor(url) for url in cluster.urls]
    host = visitors[0].play_friends()
    tabs = [host, *(visitors[seat].open_table(host.path).sit(seat) for seat in (1, 2, 3))]
    table_id = host.view["table"]["id"]
    carry_url = visitors[1].post(f"/t/{table_id}/carry/").json()["url"]
    codes = [host.path.rpartition("/")[2], carry_url.rpartition("/")[2]]
    for path in (f"/carry/{codes[1]}", f"/J/{codes[0].upper()}", f"/{codes[0]}"):
        visitors[0].get(path)
    host.send("start")
    play_until(tabs, is_over)

    match = host.view["match"]
    assert all(tab.view["match"] == match for tab in tabs)
    deals = [deal for (match_id, _), deal in sorted(stored_deals(cluster).items()) if match_id == match["id"]]
    assert [list(deal.points) for deal in deals] == [result["points"] for result in match["results"]]

    for web in cluster.webs:
        assert re.search(rf"POST /j/… 200 \d+ms table={table_id}", web.log)
        assert f"socket opened table={table_id}" in web.log
    logs = "".join(part.log for part in cluster.parts.values())
    secrets = [*codes, *visitors[0].cookies.values(), cluster.environment["SUECA_SECRET_KEY"], "not-for-the-logs"]
    assert not [secret for secret in secrets if secret.lower() in logs.lower()]
    assert not CARD.findall(logs)
    for tab in tabs:
        tab.close()


def test_postgresql_does_not_log_a_failed_statement_with_its_hands(cluster):
    with pytest.raises(Exception, match="no_such_column"):
        cluster.query("UPDATE games_table SET no_such_column = '7H AS'")
    assert "no_such_column" in cluster.postgres.log
    assert "7H" not in cluster.postgres.log


def test_tasks_and_events_reuse_their_connections(cluster):
    def opened():
        statistics = "SELECT pid FROM pg_stat_activity WHERE application_name = 'worker'"
        return set(cluster.query(statistics)), cluster.redis.client.info()["total_connections_received"]

    tab = Visitor(cluster.urls[0]).play_bots()
    play_until([tab], first_deal_is_over)
    database_before, redis_before = opened()
    play_until([tab], lambda view: is_over(view) or len(view["match"]["results"]) > 1)
    database_after, redis_after = opened()
    assert database_before
    assert database_before <= database_after
    assert len(database_after - database_before) <= 3  # each thread may yet make its first
    assert redis_after - redis_before <= 3  # thirty bots' cards later; an idle part may yet make its first
    tab.close()


@contextmanager
def slow_worker_kept_busy(cluster):
    """The hourly cleanup is made due, and then waits for a table that the test has locked."""
    waiting = "SELECT 1 FROM pg_stat_activity WHERE application_name = 'slow-worker' AND wait_event_type = 'Lock'"

    def clean_up():
        cluster.query("DELETE FROM games_pulse WHERE name = 'cleanup'")
        wait_for(lambda: cluster.query("SELECT 1 FROM games_pulse WHERE name = 'cleanup'"), "the sweep")

    with cluster.postgres.connect() as connection, connection.transaction():
        connection.execute("LOCK TABLE games_chatline")
        clean_up()
        wait_for(lambda: cluster.query(waiting), "the slow worker to be busy")
        yield clean_up
        assert cluster.query(waiting)
    cluster.redis.client.delete("sueca:queued:cleanup:")


def test_slow_work_delays_no_bot_and_is_not_queued_again_while_it_waits(cluster):
    tab = Visitor(cluster.urls[0]).play_bots()
    with slow_worker_kept_busy(cluster) as clean_up:
        play_until([tab], first_deal_is_over)
        for _ in range(3):
            clean_up()
        assert sum("'cleanup'" in task for task in cluster.redis.client.lrange("slow", 0, -1)) <= 1
        assert cluster.parts_down() == []
    tab.close()


def test_a_queue_that_nobody_reads_stops_growing(cluster):
    with slow_worker_kept_busy(cluster):
        cluster.send_tasks("sueca.job", "reviews", "", queue="slow", times=3)
        tasks = cluster.redis.client
        assert tasks.lpush("slow", *[tasks.lindex("slow", 0)] * 3000) > 3000
        wait_for(lambda: tasks.llen("slow") <= 2000, "beat to trim the queue")
        tasks.delete("slow")


def test_a_burst_of_events_all_reach_a_socket_that_was_idle(cluster):
    """The list-based channel layer closes a socket after five idle seconds, and drops most of a burst."""
    tab = Visitor(cluster.urls[0]).play_friends()
    burst = """
import sys
from lobby.moderation.site_wide import SITE_NOTICE
from lobby.notifications import outbox
sys.stdin.readline()
for number in range(300):
    outbox.announce(SITE_NOTICE, dict(kind="notice", reason=str(number), details=dict(portuguese="")))
sys.stdin.read()
"""
    command = ["python", "manage.py", "shell", "--no-imports", "-c", burst]
    with subprocess.Popen(command, cwd=ROOT, env=cluster.environment, stdin=subprocess.PIPE) as sender:
        time.sleep(6)
        sender.stdin.write(b"\n")
        sender.stdin.flush()
        assert [tab.next("notice")["message"] for _ in range(300)] == [str(number) for number in range(300)]
    tab.close()


@pytest.mark.parametrize("service", ["web", *CELERY_SERVICES])
def test_a_running_service_passes_its_containers_health_check(cluster, service):
    assert cluster.passes_health_check(service)
