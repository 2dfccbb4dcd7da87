"""The loads, and what is measured under each."""

import asyncio
import gc
import random
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from numpy import percentile

from tests.clients import Visitor
from tests.servers import Server

from .sites import Site
from .sueca_tables import FriendsTable, SoloTable
from .tables import Table

T = TypeVar("T", bound=Table)

CARD_SECONDS = 3


@dataclass
class Steady:
    cards: int
    cpu_ms: dict[str, float]  # a card, for each part
    p50_ms: float
    p99_ms: float
    megabytes: float

    @property
    def total_cpu_ms(self) -> float:
        return sum(self.cpu_ms.values())


@contextmanager
def _no_collections() -> Iterator[None]:
    """The load's own pauses would be counted as the server's."""
    gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def _a_few_at_a_time(tables: Sequence[T], work: Callable[[T], Awaitable[None]]) -> None:
    slots = asyncio.Semaphore(8)

    async def in_turn(table: T) -> None:
        async with slots:
            await work(table)

    await asyncio.gather(*map(in_turn, tables))


async def open_tables(kind: type[T], site: Site, count: int) -> list[T]:
    """Each is played on to another point of its deal, so that deals end at an even rate."""

    async def prepare(table: T) -> None:
        await table.open()
        for _ in range(1 + table.number % 40):
            await table.play_card()

    tables = [kind(site.url, number) for number in range(count)]
    await _a_few_at_a_time(tables, prepare)
    return tables


async def steady(site: Site, tables: Sequence[Table], seconds: int) -> Steady:
    """A card every three seconds at each table."""
    latencies: list[float] = []
    phases = random.Random(1)

    async def keep_playing(table: Table, first: float) -> None:
        for turn in range(seconds // CARD_SECONDS):
            await asyncio.sleep(first + turn * CARD_SECONDS - time.monotonic())
            latencies.append(await table.play_card())

    await asyncio.sleep(2)
    with _no_collections():
        before, start = site.cpu_seconds(), time.monotonic()
        await asyncio.gather(*(keep_playing(table, start + phases.uniform(0, CARD_SECONDS)) for table in tables))
        after = site.cpu_seconds()
    cpu_ms = {part: (after[part] - before[part]) * 1000 / len(latencies) for part in after}
    p50, p99 = percentile(latencies, [50, 99]) * 1000
    return Steady(len(latencies), cpu_ms, p50, p99, site.megabytes())


async def reconnect_all(tables: Sequence[FriendsTable]) -> float:
    """Seconds from cutting every socket until every table has played a card again."""

    async def come_back(table: FriendsTable) -> None:
        await table.reconnect()
        await table.play_card()

    start = time.monotonic()
    for table in tables:
        table.drop()
    await asyncio.gather(*map(come_back, tables))
    return time.monotonic() - start


class AmongBots(NamedTuple):
    lateness: list[float]  # how long after its pause each bot's card arrived
    peoples_cards: int
    cpu_ms: dict[str, float]  # in all, for each part


async def among_bots(site: Site, people: int, seconds: int) -> AmongBots:
    """Every person takes one to three seconds over a card."""
    played = 0
    thinking = random.Random(1)

    async def keep_playing(table: SoloTable) -> None:
        nonlocal played
        while True:
            await table.wait_for_turn()
            await asyncio.sleep(thinking.uniform(1, 3))
            await table.play_card()
            played += 1

    tables = [SoloTable(site.url, number) for number in range(people)]
    await _a_few_at_a_time(tables, SoloTable.open)
    for table in tables:
        table.in_background(keep_playing(table))
    with _no_collections():
        await asyncio.sleep(5)
        for table in tables:
            table.lateness.clear()
        played, before = 0, site.cpu_seconds()
        await asyncio.sleep(seconds)
        cpu_ms = {part: (cpu - before[part]) * 1000 for part, cpu in site.cpu_seconds().items()}
    for table in tables:
        table.drop()
    return AmongBots([late for table in tables for late in table.lateness], played, cpu_ms)


async def memory_over_matches(site: Site, matches: int) -> list[float]:
    """Megabytes after each tenth of the matches. Each is a new guest's, at a new table, against bots."""
    megabytes = []
    for number in range(1, matches + 1):
        table = SoloTable(site.url, number)
        await table.open()
        await table.wait_for_turn()
        while not table.match_is_over:
            await table.play_card()
            await table.wait_for_turn()
        table.drop()
        if number % max(matches // 10, 1) == 0:
            megabytes.append(site.megabytes())
    return megabytes


def second_start() -> float:
    """Seconds from the command to the whole home page, on data that a first run made."""
    with TemporaryDirectory() as folder:
        server = Server(folder)
        server.start().kill()
        start = time.monotonic()
        with server:
            assert Visitor(server.url).get("/").status == 200
            return time.monotonic() - start
