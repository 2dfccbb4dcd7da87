"""The queue, with its players spread over two web processes."""

import statistics
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from websockets.exceptions import ConnectionClosed

from tests.clients import Visitor
from tests.queueing import join_queue, standing


def join_and_be_seated(visitor):
    """It asks again if the site is too busy, and like the page connects again if the server asks it to."""
    answers = (visitor.post("/play/online/").status for _ in range(5))
    assert next(status for status in answers if status != 503) == 200
    for _ in range(5):
        with suppress(ConnectionClosed), closing(visitor.socket("/ws/queue/")) as tab:
            return tab.next("seated")["table"]
    raise AssertionError("a player was lost")


def test_two_hundred_who_join_at_once_are_each_seated_exactly_once(cluster):
    visitors = [Visitor(cluster.urls[number % 2]) for number in range(200)]
    visitors[0].get("/")
    [csrf_cookie] = visitors[0].jar
    for visitor in visitors:
        visitor.jar.set_cookie(csrf_cookie)  # saves each of them loading a page first
    with ThreadPoolExecutor(len(visitors)) as threads:
        told = Counter(threads.map(join_and_be_seated, visitors))

    seats = cluster.query(
        """SELECT table_id, player_id FROM games_membership WHERE player_id IN
           (SELECT player_id FROM games_membership WHERE table_id = ANY(%s))""",
        list(told),
    )
    assert Counter(table for table, _ in seats) == told
    assert len({player for _, player in seats}) == 200
    # All are full, unless the machine is so slow that someone's wait for bots runs out.
    assert statistics.median(told.values()) == max(told.values()) == 4
    assert not cluster.query("SELECT 1 FROM lobby_ticket WHERE player_id = ANY(%s)", [player for _, player in seats])


def test_the_worker_starts_those_who_have_waited_long_enough_with_bots(cluster):
    with (
        closing(join_queue(Visitor(cluster.urls[0]))) as one,
        closing(join_queue(Visitor(cluster.urls[1]))) as other,
    ):
        standing(one, lambda news: news["waiting"] == 2)
        cluster.query("UPDATE lobby_ticket SET since = since - interval '20 seconds'")
        assert one.next("seated")["table"] == other.next("seated")["table"]


def test_four_are_seated_and_told_so_when_no_event_gets_through(cluster):
    visitors = [Visitor(cluster.urls[number // 3]) for number in range(4)]
    cluster.redis.kill()
    try:
        tabs = [join_queue(visitor) for visitor in visitors]
        assert len({tab.next("seated")["table"] for tab in tabs}) == 1
    finally:
        cluster.redis.start()
