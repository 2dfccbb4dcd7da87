"""A crowd at one door holds up no other, and whoever would wait too long costs no work."""

import asyncio

import pytest

from sueca_site.server import queues


class Crowd:
    """Requests for an application that answers nobody until it is told to."""

    def __init__(self, queued):
        self.served, self.sent, self.tasks, self.go = [], [], [], asyncio.Event()
        self.said = asyncio.Queue()
        self._application = queued(self._serve)

    async def _serve(self, scope, receive, send):
        self.served.append(scope)
        await self.go.wait()

    async def _send(self, message):
        self.sent.append(message)

    async def come(self, count, path="/", method="GET", **more):
        scope = {"path": path, "method": method, "query_string": b"", **more}
        self.tasks += [asyncio.create_task(self._application(scope, self.said.get, self._send)) for _ in range(count)]
        await asyncio.sleep(0)


async def until(condition):
    for _ in range(3000):
        await asyncio.sleep(0.01)
        if condition():
            return
    raise TimeoutError


@pytest.fixture
def impatient(monkeypatch):
    """Every wait is a hundredth as long."""
    timeout = asyncio.timeout
    monkeypatch.setattr(asyncio, "timeout", lambda seconds: timeout(seconds / 100))


def test_sign_ins_take_no_place_from_pages_and_pages_none_from_healthz():
    async def served():
        crowd = Crowd(queues.queued_pages)
        await crowd.come(20, "/account/login/", "POST")
        await crowd.come(20, "/admin/login/", "POST")
        await crowd.come(20)
        await crowd.come(1, "/healthz")
        return [scope["path"] for scope in crowd.served]

    assert asyncio.run(served()) == ["/account/login/"] * 2 + ["/"] * 8 + ["/healthz"]


def test_a_tournaments_sheets_are_made_one_at_a_time_and_take_no_place_from_its_desk():
    async def served():
        crowd = Crowd(queues.queued_pages)
        for page in ("export/xlsx/", "print/draw/", "import/", ""):
            await crowd.come(4, f"/tournaments/abc/desk/{page}")
        return [scope["path"].partition("desk/")[2] for scope in crowd.served]

    assert asyncio.run(served()) == ["export/xlsx/", "", "", "", ""]


def test_crawlers_take_no_place_from_pages():
    async def served():
        crowd = Crowd(queues.queued_pages)
        await crowd.come(20, "/sitemap.xml")
        await crowd.come(1)
        return [scope["path"] for scope in crowd.served]

    assert asyncio.run(served()) == ["/sitemap.xml", "/"]


def test_a_page_that_would_wait_too_long_is_told_so(impatient):
    async def answer():
        crowd = Crowd(queues.queued_pages)
        await crowd.come(9)
        await crowd.tasks[-1]
        return crowd.sent

    start, body = asyncio.run(answer())
    assert (start["status"], b"very busy" in body["body"]) == (503, True)


def test_sockets_without_a_cookie_are_turned_away_first_and_a_place_is_freed_once(impatient):
    async def check():
        crowd = Crowd(queues.queued_sockets)
        await crowd.come(50, cookies={"sessionid": "known"})
        await crowd.come(1, cookies={})
        first, _waiting = await asyncio.wait(crowd.tasks, return_when=asyncio.FIRST_COMPLETED)
        assert crowd.tasks[-1] in first
        assert crowd.sent[:2] == [{"type": "websocket.accept"}, {"type": "websocket.close", "code": 4001}]
        await asyncio.wait(crowd.tasks[-3:])

        for _ in range(2):
            crowd.served[0]["leave_queue"]()
        await crowd.come(2, cookies={"sessionid": "known"})
        assert len(crowd.served) == 49

    asyncio.run(check())


@pytest.mark.parametrize("leaves", [False, True])
def test_a_socket_that_waits_is_kept_company_and_costs_nothing_if_it_leaves(monkeypatch, leaves):
    monkeypatch.setattr(queues, "_SILENT_SECONDS", 0.01)

    async def served():
        crowd = Crowd(queues.queued_sockets)
        await crowd.come(49, cookies={"sessionid": "known"})
        await until(lambda: len(crowd.sent) >= 3)
        assert [message.get("text") for message in crowd.sent[:3]] == [None, *['{"type":"pong"}'] * 2]
        if leaves:
            crowd.said.put_nowait({"type": "websocket.disconnect"})
            await until(crowd.said.empty)
        crowd.go.set()
        await asyncio.wait(crowd.tasks)
        return len(crowd.served)

    assert asyncio.run(served()) == 49 - leaves
