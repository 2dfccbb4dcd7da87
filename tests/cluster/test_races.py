"""Two writers that have both read the table meet at its write, where the test holds them until both are there."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from games.tables.duties import SHUFFLE_WAIT
from tests.clients import Visitor
from tests.cluster.ledger import stored_tables
from tests.servers import wait_for

_AT_A_LOCK = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE 'UPDATE%games_table%'"

# They would not wait for a locked row, so a trigger has them queue for a lock of the test's own.
_QUEUE_UP = """
    CREATE OR REPLACE FUNCTION queue_up() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
    CREATE TRIGGER race BEFORE UPDATE ON games_table FOR EACH STATEMENT EXECUTE FUNCTION queue_up()
"""
_LIVE_NODES = "SELECT count(*) FROM games_node"


def _has_nothing_more_to_write(view):
    return view["match"] and view["match"]["deal"] and not view["you"]["shuffle"]


def deal_to_four(visitors):
    host = visitors[0].play_friends()
    tabs = [host, *(visitors[seat].open_table(host.path).sit(seat) for seat in (1, 2, 3))]
    host.send("configure", clock=60)
    host.send("start")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda tab: tab.until(_has_nothing_more_to_write), tabs))
    return tabs


def out_of_time(table):
    table["match"]["since"] = (datetime.now(UTC) - timedelta(seconds=61)).isoformat()
    return json.dumps(table)


class Race:
    """Four players on four web processes, just dealt, with a turn clock."""

    def __init__(self, cluster):
        self.cluster, self.visitors = cluster, [Visitor(url) for url in cluster.urls]
        self.tabs = deal_to_four(self.visitors)
        host = self.tabs[0]
        self.table_id, self.version = host.view["table"]["id"], host.view["match"]["version"]
        self.seat = host.view["match"]["deal"]["turn"]
        self.tab = self.tabs[self.seat]
        self.legal = self.tab.view["you"]["legal"]

    @property
    def stored_deal(self):
        return stored_tables(self.cluster)[self.table_id]["match"]["deal"]

    def run_out_the_clock(self):
        """The stored deadline is left alone, so that the sweep does not join in."""
        time.sleep(3 * SHUFFLE_WAIT.total_seconds())  # or the shuffle's spent timers would join in too
        # No clock runs out until the lease of a web process that another test killed has expired.
        wait_for(lambda: self.cluster.query(_LIVE_NODES) == [(len(self.cluster.webs),)], "old leases to expire")
        state = out_of_time(stored_tables(self.cluster)[self.table_id])
        self.cluster.query("UPDATE games_table SET state = %s WHERE id = %s", state, self.table_id)
        self.cluster.query("DELETE FROM games_pulse WHERE name = 'outage'")

    def deliver_task(self):
        self.cluster.send_tasks("sueca.job", "table", self.table_id, queue="clock")

    def play(self):
        self.tab.send("play", card=self.legal[0], version=self.version)

    def run(self, *racers):
        with self._held_at_the_write():
            for count, racer in enumerate(racers, start=1):
                racer()
                wait_for(lambda count=count: self.cluster.query(_AT_A_LOCK) == [(count,)], "a racer at the row")
        for tab in self.tabs:
            tab.until(lambda view: view["match"]["version"] > self.version)
        time.sleep(0.3)  # the loser tries again at once

    @contextmanager
    def _held_at_the_write(self):
        # The trigger holds every table's writes, so those that other tests left behind must have none to make.
        self.cluster.query("UPDATE games_table SET due_at = NULL WHERE id <> %s", self.table_id)
        self.cluster.query(_QUEUE_UP)
        try:
            with self.cluster.postgres.connect() as connection, connection.transaction():
                connection.execute("SELECT pg_advisory_xact_lock(1)")
                yield
        finally:
            self.cluster.query("DROP TRIGGER race ON games_table")


@pytest.fixture
def race(cluster):
    race = Race(cluster)
    yield race
    for tab in race.tabs:
        tab.close()


def test_a_card_that_beats_its_own_timeout_is_the_only_one_played(race):
    race.run_out_the_clock()
    race.run(race.play, race.deliver_task)
    assert race.stored_deal["played"] == [race.legal[0]]
    assert race.stored_deal["by_bot"] == []


def test_a_card_that_loses_to_its_own_timeout_is_refused(race):
    race.run_out_the_clock()
    race.run(race.deliver_task, race.play)
    assert len(race.stored_deal["played"]) == 1
    assert race.stored_deal["by_bot"] == race.stored_deal["played"]
    assert refusal_of(race.tab) == "stale"


def test_a_task_delivered_twice_plays_one_card(race):
    race.run_out_the_clock()
    race.run(race.deliver_task, race.deliver_task)
    assert len(race.stored_deal["played"]) == 1


def test_two_tabs_on_two_web_processes_play_one_card(race):
    visitor = race.visitors[race.seat]
    visitor.url = race.cluster.urls[race.seat - 1]
    other = visitor.open_table(race.tab.path)
    race.run(race.play, lambda: other.send("play", card=race.legal[1], version=race.version))
    assert race.stored_deal["played"] == [race.legal[0]]
    assert refusal_of(other) == "stale"
    other.close()


def test_in_the_embedded_server_two_tabs_and_the_timeout_play_one_card(server):
    """All three wait for SQLite's one lock, and any of them may get it first."""
    visitors = [Visitor(server.url) for _ in range(4)]
    tabs = deal_to_four(visitors)
    table_id, match = tabs[0].view["table"]["id"], tabs[0].view["match"]
    seat = match["deal"]["turn"]
    racers = [tabs[seat], visitors[seat].open_table(tabs[0].path)]
    state = out_of_time(stored_tables(server)[table_id])
    with closing(sqlite3.connect(server.data_dir / "sueca.sqlite3", timeout=20)) as database, database:
        database.execute("UPDATE games_table SET state = ?, due_at = '2000-01-01' WHERE id = ?", [state, table_id])
        database.execute("DELETE FROM games_pulse WHERE name = 'outage'")
        for tab, card in zip(racers, racers[0].view["you"]["legal"], strict=False):
            tab.send("play", card=card, version=match["version"])
        time.sleep(1.2)  # a sweep starts
    for tab in racers:
        tab.send("ping")
        tab.next("pong")
    time.sleep(0.3)
    assert len(stored_tables(server)[table_id]["match"]["deal"]["played"]) == 1
    assert any(message.get("code") == "stale" for tab in racers for message in tab.messages)
    for tab in {*tabs, *racers}:
        tab.close()


def refusal_of(tab):
    refusals = [message for message in tab.messages if message.get("command") == "play"]
    return (refusals[0] if refusals else tab.next("refused"))["code"]
