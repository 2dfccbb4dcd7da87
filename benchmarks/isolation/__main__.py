"""python -m benchmarks.isolation [distance] [passwords] [veteran]"""

import asyncio
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.speed import scenarios, sites
from benchmarks.speed.sueca_tables import FriendsTable
from tests import clients
from tests.clients import Visitor
from tests.cluster.harness import Cluster
from tests.servers import Server

from .veteran import NAME, PASSWORD

MATCHES = 5000
clients.PATIENCE = 120  # the last of a crowd waits for all the others' passwords


async def distance() -> None:
    with TemporaryDirectory() as folder, Cluster(folder, webs=1, by_line=True, **sites.settings(0)) as cluster:
        tables = await scenarios.open_tables(FriendsTable, sites.Site(cluster.urls[0], {}), 60)
        cluster.line.delay = 0.02
        seconds = await scenarios.reconnect_all(tables)
        retries = sum(table.retries for table in tables)
        print(f"PostgreSQL 20 ms away, 60 tables cut at once: all play in {seconds:.1f} s, with {retries} retries")


async def passwords() -> None:
    with sites.embedded() as site, ThreadPoolExecutor(40) as crowd:
        visitors = [Visitor(site.url, **{"X-Forwarded-For": f"198.18.0.{number}"}) for number in range(40)]
        for visitor in visitors:
            visitor.get("/")
        reader, started = Visitor(site.url), time.monotonic()
        signing_in = [
            crowd.submit(visitor.post, "/account/login/", username=f"Ana {number}", password=PASSWORD)
            for number, visitor in enumerate(visitors)
        ]
        slowest = 0.0
        while not all(future.done() for future in signing_in):
            slowest = max(slowest, *(_seconds(partial(reader.get, path)) for path in ("/", "/healthz")))
            await asyncio.sleep(0.2)
        answers = {future.result().status for future in signing_in}
        print(
            f"40 sign-ins ({answers}) take {time.monotonic() - started:.0f} s: the slowest other page {slowest:.2f} s"
        )


async def veteran() -> None:
    with TemporaryDirectory() as folder, Server(folder, **sites.settings(0)) as server:
        visitor = Visitor(server.url)
        tab = visitor.play_friends()
        tab.close()
        guest = tab.view["you"]["player"]["id"]
        script = f"from benchmarks.isolation.veteran import populate; populate({guest}, {MATCHES})"
        made = server.manage("shell", "--no-imports", "--command", script)
        assert made.returncode == 0, made.stderr
        tables = await scenarios.open_tables(FriendsTable, sites.Site(server.url, {}), 5)

        await _beside_cards(
            tables, "merging", partial(visitor.post, "/account/login/", username=NAME, password=PASSWORD)
        )
        profile = f"/players/{visitor.play_friends().view['you']['player']['id']}/"
        for path in (profile, "/matches/", "/account/", "/"):
            assert visitor.get(path).status == 200
            print(f"{path}: {median(_seconds(partial(visitor.get, path)) for _ in range(9)) * 1000:.0f} ms")
        await _beside_cards(tables, "deleting", partial(visitor.post, "/account/delete/", sure="on", password=PASSWORD))
        assert visitor.get(profile).status == 404


async def _beside_cards(tables: list[FriendsTable], name: str, work: Callable[[], object]) -> None:
    working, latencies = asyncio.create_task(asyncio.to_thread(_seconds, work)), []

    async def keep_playing(table: FriendsTable) -> None:
        while not working.done():
            latencies.append(await table.play_card())
            await asyncio.sleep(0.2)

    await asyncio.gather(*map(keep_playing, tables))
    slowest = f"the slowest of {len(latencies)} cards {max(latencies) * 1000:.0f} ms"
    print(f"{name} {MATCHES} matches takes {await working:.1f} s: {slowest}")


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    parts = {part.__name__: part for part in (distance, passwords, veteran)}
    parser = ArgumentParser(prog="python -m benchmarks.isolation", description="With no part, all run.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    chosen = parser.parse_args().parts
    if unknown := set(chosen) - parts.keys():
        parser.error(f"no such part: {unknown.pop()}")
    for name in chosen or parts:
        asyncio.run(parts[name]())


if __name__ == "__main__":
    main()
