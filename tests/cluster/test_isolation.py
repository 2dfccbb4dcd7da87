"""A table that someone holds locked stops no other."""

import subprocess
import time

from tests.clients import Visitor, play_until
from tests.servers import ROOT, wait_for

WAITING = "SELECT query FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
HANG = """
import os, signal
from django.db import transaction
from games.tables.store import pass_gate
with transaction.atomic():
    pass_gate("{}", lambda table: None, always=True)
    print(flush=True)
    os.kill(os.getpid(), signal.SIGSTOP)
"""


def tricks(view):
    return len(view["match"]["deal"]["tricks"]) if view["match"]["deal"] else 0


def at_own_turn(cluster):
    visitor = Visitor(cluster.urls[0])
    tab = visitor.play_bots()
    tab.until(lambda view: view["you"]["legal"])
    return visitor, tab, tab.view["table"]["id"]


def test_no_thread_waits_for_a_locked_table_whether_for_a_card_a_socket_or_the_clock(cluster):
    (visitor, held, table_id), (_, other, _) = at_own_turn(cluster), at_own_turn(cluster)
    undealt = Visitor(cluster.urls[0]).play_friends()
    undealt.fair = False  # so the clock has a second to wait, and then to deal
    undealt.send("start")
    locked = [table_id, undealt.until(lambda view: view["match"])["table"]["id"]]
    rotating = Visitor(cluster.urls[0]).play_friends()
    locked.append(rotating.view["table"]["id"])
    with cluster.postgres.connect() as connection, connection.transaction():
        connection.execute("SELECT 1 FROM games_table WHERE id = ANY(%s) FOR NO KEY UPDATE", [locked])
        time.sleep(1)
        held.play_if_able()
        rotating.send("rotate", once="first")
        late = visitor.socket(f"/ws/table/{table_id}/")
        play_until([other], lambda view: tricks(view) >= 2)
        assert cluster.query(WAITING) == []
    held.until(lambda view: tricks(view) >= 1)
    undealt.until(lambda view: view["match"]["deal"])
    assert rotating.next("done")["command"] == "rotate"
    for tab in held, other, late, undealt, rotating:
        tab.close()


def test_a_process_that_hangs_in_a_transaction_loses_the_table(cluster):
    _, tab, table_id = at_own_turn(cluster)
    command = ["python", "manage.py", "shell", "--no-imports", "-c", HANG.format(table_id)]
    with subprocess.Popen(command, cwd=ROOT, env=cluster.environment, stdout=subprocess.PIPE) as hung:
        try:
            hung.stdout.readline()
            tab.play_if_able()
            tab.until(lambda view: tricks(view) >= 1)
            assert hung.poll() is None
        finally:
            hung.kill()
    wait_for(lambda: "idle-in-transaction timeout" in cluster.postgres.log, "PostgreSQL to say why")
    tab.close()
