"""Matches go on while each part is killed in turn. benchmarks/faults is the long version."""

import signal
import time

import pytest

from tests.clients import Visitor
from tests.cluster.crowd import Crowd, cards_of
from tests.cluster.faults import EMBEDDED, EMPTY_REDIS, RECOVERY_SECONDS, inflict
from tests.cluster.ledger import audit
from tests.servers import Server, wait_for

THINK_SECONDS = 0.1
NAMED_AS = {"postgres": "database"}


@pytest.mark.parametrize("fault", ["web-1", "web-2", "worker", "slow-worker", "beat", "redis", EMPTY_REDIS, "postgres"])
def test_no_card_is_lost_and_no_table_stalls_when_a_part_dies_and_healthz_names_it(cluster, fault):
    def while_down():
        if not fault.startswith("web"):
            named = [NAMED_AS.get(fault, fault)]
            wait_for(lambda: cluster.parts_down() == named, f"/healthz to name {named}")
        assert cluster.passes_health_check("web")

    with Crowd(cluster.urls, tables=3, think_seconds=THINK_SECONDS) as crowd:
        assert inflict(fault, cluster, crowd, while_down).card < RECOVERY_SECONDS
        assert audit(cluster, crowd)


def test_no_card_is_lost_and_no_table_stalls_when_the_embedded_server_dies(tmp_path):
    with Server(tmp_path) as server, Crowd([server.url], tables=4, think_seconds=THINK_SECONDS) as crowd:
        for _ in range(2):
            assert inflict(EMBEDDED, server, crowd, while_down=lambda: None).card < RECOVERY_SECONDS
        assert audit(server, crowd)


def test_every_web_process_listens_again_once_redis_is_back(cluster):
    """Tables would still move without, but each card would wait for the next look at the database."""
    host = Visitor(cluster.urls[0]).play_friends()
    cluster.redis.kill()
    try:
        latecomer = Visitor(cluster.urls[1]).open_table(host.path)
    finally:
        cluster.redis.start()
    group = f"asgi__group__table.{latecomer.view['table']['id']}"
    expected = [(group, 2), ("asgi__group__recheck", 4)]
    wait_for(lambda: cluster.redis.client.pubsub_numsub(*dict(expected)) == expected, "the subscriptions")
    host.close()
    latecomer.close()


def test_a_card_does_not_wait_for_a_redis_that_hangs(cluster):
    """The card sets a timer for the next bot, and sending that waits for Redis for five seconds."""
    tab = Visitor(cluster.urls[0]).play_bots()
    card = tab.until(lambda view: view["you"]["legal"])["you"]["legal"][0]
    cluster.redis.process.send_signal(signal.SIGSTOP)
    try:
        sent_at = time.monotonic()
        tab.play_if_able()
        tab.send("ping")  # answered only once the card's command is done
        tab.next("pong")
        assert time.monotonic() - sent_at < 5
        tab.until(lambda view: card in cards_of(view["match"]["deal"]))
    finally:
        cluster.redis.process.send_signal(signal.SIGCONT)
    tab.until(lambda view: view["you"]["legal"])
    tab.close()


def test_the_first_request_after_the_database_is_back_is_served(cluster):
    """Every connection that was kept has died, and the pool would try them one by one with ever longer waits."""
    visitor = Visitor(cluster.urls[3])
    tab = visitor.play_friends()
    cluster.postgres.kill()
    cluster.postgres.start()
    cluster.wait_until_healthy()
    tab.send("configure", pace="slow")
    assert tab.until(lambda view: view["table"]["pace"] == "slow")
    assert visitor.get(tab.path).status == 200
    tab.close()
