"""python -m benchmarks.speed [cards] [bots] [hall] [memory] [start]"""

import asyncio
import resource
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from pathlib import Path

from numpy import percentile

from . import scenarios, sites
from .sueca_tables import FriendsTable
from .tables import BoardgameTable, FanOutTable, Table

Contender = tuple[Callable[..., AbstractContextManager[sites.Site]], type[Table]]
OURS = ("embedded", "cluster")
CONTENDERS: dict[str, Contender] = {
    "fan-out": (sites.fan_out, FanOutTable),
    "boardgame.io": (sites.boardgame_io, BoardgameTable),
    "embedded": (sites.embedded, FriendsTable),
    "cluster": (sites.cluster, FriendsTable),
}


async def measure_cards(contenders: dict[str, Contender], count: int, seconds: int) -> dict[str, float]:
    """They run at the same time, so that whatever else slows the machine slows them alike."""
    with ExitStack() as running:
        loads = {}
        for name, (start, kind) in contenders.items():
            site = running.enter_context(start())
            loads[name] = site, await scenarios.open_tables(kind, site, count)
        results = await asyncio.gather(*(scenarios.steady(site, tables, seconds) for site, tables in loads.values()))
        for (name, (_site, tables)), result in zip(loads.items(), results, strict=True):
            print(
                f"{name:16}{count:4} tables {result.cards:6} cards  CPU {result.total_cpu_ms:5.2f} ms a card"
                f"  p50 {result.p50_ms:5.1f} ms  p99 {result.p99_ms:6.1f} ms  {result.megabytes:4.0f} MB"
            )
            if len(result.cpu_ms) > 1:
                print("   of which", ", ".join(f"{part} {ms:.2f}" for part, ms in result.cpu_ms.items()))
            if ours := [table for table in tables if isinstance(table, FriendsTable)]:
                seconds_away = await scenarios.reconnect_all(ours)
                print(f"   {4 * count} sockets cut at once: all playing again in {seconds_away:.1f} s")
            for table in tables:
                table.drop()
    return {name: result.total_cpu_ms for name, result in zip(loads, results, strict=True)}


async def cards(options: Namespace) -> None:
    for name in options.only:
        start, kind = CONTENDERS[name]
        if name == "embedded":
            start = partial(sites.embedded, fsync_ms=options.fsync_ms)
        contenders = {name: (start, kind)}
        if options.beside and name in OURS:
            contenders[f"{name} beside"] = partial(start, root=options.beside), kind
        options.cpu |= await measure_cards(contenders, options.tables, options.seconds)
    for name, cpu in options.cpu.items():
        if name.startswith(OURS) and "boardgame.io" in options.cpu:
            print(f"{name} costs {cpu / options.cpu['boardgame.io']:.2f} times boardgame.io's CPU a card")


async def hall(options: Namespace) -> None:
    await measure_cards({"embedded": CONTENDERS["embedded"]}, 2 * options.tables, options.seconds)


async def bots(options: Namespace) -> None:
    for name, start in (("embedded", sites.embedded), ("cluster", sites.cluster)):
        if name in options.only:
            with start(pause_scale=1) as site:
                lateness, peoples_cards, cpu_ms = await scenarios.among_bots(site, options.people, options.seconds)
            p50, p99 = percentile(lateness, [50, 99]) * 1000
            cards = len(lateness) + peoples_cards
            print(f"{name:13}{len(lateness)} bots' cards, late by p50 {p50:.0f} ms, p99 {p99:.0f} ms")
            print("   CPU for any card:", ", ".join(f"{part} {ms / cards:.2f} ms" for part, ms in cpu_ms.items()))
            if {name, "boardgame.io"} <= options.cpu.keys():
                each = (sum(cpu_ms.values()) - peoples_cards * options.cpu[name]) / len(lateness)
                times = each / options.cpu["boardgame.io"]
                print(f"   less people's cards: {each:.2f} ms a bot's card, {times:.2f} times boardgame.io's")


async def memory(options: Namespace) -> None:
    with sites.embedded() as site:
        megabytes = await scenarios.memory_over_matches(site, options.matches)
    print(f"MB after each tenth of {options.matches} matches:", " ".join(f"{size:.0f}" for size in megabytes))


async def start(options: Namespace) -> None:
    print(
        "a second serve, from command to first page:", ", ".join(f"{scenarios.second_start():.2f} s" for _ in range(3))
    )


def main() -> None:
    parts = {part.__name__: part for part in (cards, bots, hall, memory, start)}
    parser = ArgumentParser(prog="python -m benchmarks.speed", description="Measure the server. With no part, all run.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--people", type=int, default=100)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=45)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="measure cards on another release at once")
    parser.add_argument("--fsync-ms", type=int, default=0, help="slow the embedded server's disk for cards; needs cc")
    parser.set_defaults(cpu={})  # a card, as `cards` measured it in this run
    options = parser.parse_args()
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"no such part: {unknown.pop()}")
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 16384), hard))
    for name in options.parts or parts:
        asyncio.run(parts[name](options))


if __name__ == "__main__":
    main()
