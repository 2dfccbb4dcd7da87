"""How long after the fourth player's tap all four hold cards: `python -m benchmarks.seating`."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from tests.clients import Tab, Visitor
from tests.servers import Server

TABLES = 20


def _join(visitor: Visitor) -> Tab:
    visitor.post("/play/online/")
    queue: Tab = visitor.socket("/ws/queue/")
    return queue


def _be_dealt(visitor: Visitor, queue: Tab) -> tuple[float, float, Tab]:
    url = queue.next("seated")["url"]
    seated = time.perf_counter()
    visitor.get(url)
    table = visitor.open_table(url)
    table.until(lambda view: view["you"]["hand"])
    return seated, time.perf_counter(), table


def _one_table(url: str) -> tuple[float, float]:
    visitors = [Visitor(url) for _ in range(4)]
    queues = [_join(visitor) for visitor in visitors[:3]]
    visitors[3].get("/")
    tapped = time.perf_counter()
    queues.append(_join(visitors[3]))
    with ThreadPoolExecutor(4) as threads, ExitStack() as tabs:
        seated, dealt, tables = zip(*threads.map(_be_dealt, visitors, queues), strict=True)
        for tab in (*queues, *tables):
            tabs.enter_context(closing(tab))
    return max(seated) - tapped, max(dealt) - tapped


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder, SUECA_PAUSE_SCALE="1") as server:
        times = [_one_table(server.url) for _ in range(TABLES)]
    for label, seconds in zip(("seated", "dealt"), zip(*times, strict=True), strict=True):
        print(f"{label}: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
