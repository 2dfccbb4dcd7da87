"""What players and hosts are told when something breaks, on a real server."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.clients import Visitor, play_until
from tests.cluster.processes import free_port
from tests.programs import require_program
from tests.servers import MANAGE, Server, wait_for


def test_the_players_of_an_unreadable_table_are_told(server):
    host = Visitor(server.url).play_friends()
    with closing(sqlite3.connect(server.data_dir / "sueca.sqlite3", timeout=20)) as database, database:
        database.execute("UPDATE games_table SET state = '{' WHERE id = ?", [host.view["table"]["id"]])
    assert Visitor(server.url).get(host.path).status == 409
    assert host.next("bye")["code"] == "set_aside"


def test_a_full_disk_is_named_to_players_in_the_log_and_by_healthz_and_loses_nothing(tmp_path):
    (tmp_path / "data").mkdir()
    small_disk = [*require_program("unshare"), "sh", "-c", 'mount -t tmpfs -o size=32m disk data && exec "$@"', "sh"]
    with Server(tmp_path, command=[*small_disk, *MANAGE]) as server:
        visitor = Visitor(server.url)
        tab = visitor.play_friends()
        filler = Path(f"/proc/{server.process.pid}/root{server.data_dir}/filler")
        with suppress(OSError):
            filler.write_bytes(bytes(32 * 2**20))

        def refusal():
            """The write-ahead log may have room for a few more."""
            tab.send("configure", pace="fast" if tab.view["table"]["pace"] == "slow" else "slow")
            return tab.receive().get("message")

        assert "disk is full" in wait_for(refusal, "a refusal")
        pace = tab.view["table"]["pace"]
        wait_for(lambda: visitor.get("/healthz").json()["down"] == ["disk"], "/healthz to name the disk")
        refused = visitor.post("/play/bots/")
        assert (refused.status, "disk is full" in refused.json()["message"]) == (503, True)
        assert "A command was refused (the disk is full)" in server.log

        filler.unlink()
        wait_for(lambda: visitor.get("/healthz").status == 200, "the site to recover")
        assert visitor.open_table(tab.path).view["table"]["pace"] == pace


def test_metrics_are_on_a_port_of_their_own_and_count_what_happened(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    with Server(tmp_path, SUECA_METRICS_ADDRESS=address) as server:
        tab = Visitor(server.url).play_bots()
        play_until([tab], lambda view: view["you"]["legal"] and len(view["you"]["hand"]) == 8)
        deal = tab.view["match"]["deal"]
        bots_cards = 6 + len(deal["trick"]["cards"])

        def counted():
            families = text_string_to_metric_families(Visitor(f"http://{address}").get("/metrics").text)
            found = {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}
            return found["sueca_cards_total", "bot"] == bots_cards and found

        found = wait_for(counted, "the bots' cards to be counted")
        assert found["sueca_cards_total", "person"] == found["sueca_card_seconds_count",] == 2
        assert found["sueca_clock_lateness_seconds_count",] == bots_cards + 1
        assert (found["sueca_tables", "solo"], found["sueca_sockets",], found["sueca_set_aside",]) == (1, 1, 0)
        assert ("sueca_queue_depth", "clock") in found
        assert Visitor(server.url).get("/metrics").status == 404
