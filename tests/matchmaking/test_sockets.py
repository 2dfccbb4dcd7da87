"""The queue and the lobby over real sockets, on a server of their own so that nobody else is waiting."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from games.sockets.pacing import Paced
from tests.clients import Visitor, play_until
from tests.queueing import join_queue, standing
from tests.servers import Server


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("queue")) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def keep():
    """Closes its tabs when the test ends."""
    with ExitStack() as stack:
        yield lambda tab: stack.enter_context(closing(tab))


def test_four_who_join_are_seated_at_one_table_and_dealt(site, keep):
    visitors = [Visitor(site.url) for _ in range(4)]
    tabs = [keep(join_queue(visitor)) for visitor in visitors[:3]]
    assert 0 < standing(tabs[0], lambda news: news["waiting"] == 3)["left_ms"] <= 20_000
    tabs.append(keep(join_queue(visitors[3])))
    [url] = {tab.next("seated")["url"] for tab in tabs}
    seated = [keep(visitor.open_table(url)) for visitor in visitors]
    play_until(seated, lambda view: view["you"]["hand"])
    assert {tab.view["you"]["seat"] for tab in seated} == {0, 1, 2, 3}
    assert keep(visitors[0].socket("/ws/queue/")).next("seated")["url"] == url


def test_closing_the_tab_or_cancelling_in_another_leaves_the_queue(site, keep):
    visitors = [Visitor(site.url) for _ in range(3)]
    stays, closes, cancels = (keep(join_queue(visitor)) for visitor in visitors)
    standing(stays, lambda news: news["waiting"] == 3)
    closes.close()
    standing(stays, lambda news: news["waiting"] == 2)
    visitors[2].post("/queue/cancel/")
    assert cancels.next("bye")["code"] == "not_queued"
    standing(stays, lambda news: news["waiting"] == 1)
    assert stays.refusal("play") == "malformed"
    stays.send("bots")
    view = keep(visitors[0].open_table(stays.next("seated")["url"])).view
    assert sum(bool(seat["bot"]) for seat in view["seats"]) == 3


def test_a_socket_alone_joins_nothing(site, keep):
    assert keep(Visitor(site.url).socket("/ws/queue/")).next("bye")["code"] == "not_queued"


def test_the_lobby_follows_a_table_from_public_to_private_again(site, keep):
    def until_listed(condition):
        while not condition(entry := {each["id"]: each for each in lobby.next("lobby")["tables"]}.get(table_id)):
            pass
        return entry

    lobby, visitor = keep(Visitor(site.url).socket("/ws/lobby/7/")), Visitor(site.url)
    host = keep(visitor.open_table(visitor.post("/play/public/").path))
    table_id = host.view["table"]["id"]
    entry = until_listed(lambda entry: entry and entry["free_seats"] == 3)
    keep(Visitor(site.url).open_table(entry["url"])).sit(2, "Eva")
    assert until_listed(lambda entry: entry["free_seats"] == 2)["seats"][2]["player"]["name"] == "Eva"
    host.send("configure", public=False)
    until_listed(lambda entry: entry is None)


def test_a_burst_of_changes_is_read_twice_and_the_last_is_never_missed():
    async def burst():
        readings, changes = [], 0

        async def read():
            readings.append(changes)
            await asyncio.sleep(0)

        paced = Paced(read, rest_seconds=0)
        await paced.ask()
        await asyncio.sleep(0)
        while changes < 500:
            changes += 1
            await paced.ask()
        for _ in range(20):
            await asyncio.sleep(0)
        return readings

    with ThreadPoolExecutor(1) as thread:  # the browser tests may hold this one's loop
        assert thread.submit(asyncio.run, burst()).result() == [0, 500]
