"""Times every admin list with each filter, ordering and a search; and times a ban on a real server."""

import re
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from statistics import median

from django.test import Client
from websockets.exceptions import ConnectionClosed

from tests.clients import Visitor
from tests.moderation.staff import Moderator, client_of, make_moderator
from tests.servers import Server

LISTS = ("lobby/case", "lobby/decision", "games/player", "games/table", "games/chatline", "games/match")


def addresses(client: Client) -> Iterator[str]:
    yield "/admin/"
    for name in LISTS:
        path = f"/admin/{name}/"
        page = client.get(path).text
        links = {unescape(link) for link in re.findall(r'href="(\?[^"]+)"', page)}  # the last page is among them
        yield from (path + query for query in ("", "?q=player+4242", "?q=nobody", "?q=e", *sorted(links)))
        yield re.findall(rf"{path}\w+/(?<!site/)", page)[0]


def time_pages(rounds: int) -> list[tuple[float, float, str]]:
    """Each address's median in milliseconds, elapsed and of this process's CPU, the slowest first."""
    client, timings = client_of(make_moderator()), []
    for address in addresses(client):
        samples = []
        for _ in range(rounds):
            started, cpu = time.perf_counter(), time.process_time()
            assert client.get(address).status_code == 200, address
            samples.append((time.perf_counter() - started, time.process_time() - cpu))
        elapsed_ms, cpu_ms = (1000 * median(each) for each in zip(*samples, strict=True))
        timings.append((elapsed_ms, cpu_ms, address))
    return sorted(timings, reverse=True)


def time_bans(count: int) -> list[float]:
    """Milliseconds from sending the form until the moderator has the next page and the player's socket is closed."""
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        moderator, timings = Moderator(server), []
        for _ in range(count):
            tab = Visitor(server.url).play_bots()
            started = time.perf_counter()
            moderator.decide_about(tab, "ban")
            with suppress(ConnectionClosed):
                tab.next("nothing")
            timings.append(1000 * (time.perf_counter() - started))
    return timings
