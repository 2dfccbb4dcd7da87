"""Play at many tables while parts of the site are killed, and check that no card is lost and no table stalls."""

import argparse
import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from statistics import median

from tests.alerts.service import PushService
from tests.cluster.crowd import Crowd
from tests.cluster.faults import EMBEDDED, EMPTY_REDIS, RECOVERY_SECONDS, Recovery, inflict
from tests.cluster.harness import Cluster
from tests.cluster.ledger import audit
from tests.servers import Server

from .beside import AlertsAndBackups

THINK_SECONDS = 0.6
PAUSE_SCALE = "0.5"
SECONDS_DOWN = (0, 0, 0, 0, 0, 1, 1, 1, 2, 12)  # the longest outlasts a web process's lease


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def run(
    site: Cluster | Server, crowd: Crowd, beside: AlertsAndBackups, options: argparse.Namespace
) -> dict[str, list[Recovery]]:
    kinds = [EMBEDDED] if isinstance(site, Server) else [*site.parts, EMPTY_REDIS]
    recoveries, chance = defaultdict(list), random.Random(options.seed)
    stop_at = time.monotonic() + 60 * options.minutes
    for number in range(options.faults):
        if time.monotonic() > stop_at:
            sys.stderr.write(f"Out of time after {number} faults.\n")
            break
        if number % len(kinds) == 0:
            chance.shuffle(kinds)
        fault, down = kinds[number % len(kinds)], chance.choice(SECONDS_DOWN)
        beside.begin()
        recovery = inflict(fault, site, crowd, while_down=lambda down=down: time.sleep(down))
        recoveries["web" if fault.startswith("web") else fault].append(recovery)
        print(f"{number + 1} {fault}: {recovery.card:.1f} s, {recovery.trick:.1f} s", file=sys.stderr)
    return recoveries


def report(recoveries: dict[str, list[Recovery]]) -> None:
    print("| Fault | Times | One card: median | worst | Four cards: median | worst |\n|---|---|---|---|---|---|")
    for fault, times in sorted(recoveries.items()):
        figures = [f"{figure(seconds):.1f} s" for seconds in zip(*times, strict=True) for figure in (median, max)]
        print(f"| {fault} | {len(times)} | {' | '.join(figures)} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("mode", choices=["cluster", "embedded"])
    parser.add_argument("--faults", type=positive, default=100)
    parser.add_argument("--tables", type=positive, default=50)
    parser.add_argument("--minutes", type=positive, default=60, help="after which no new fault is started")
    parser.add_argument("--seed", type=int, default=1, help="for the order and the length of the faults")
    options = parser.parse_args()

    folder = tempfile.mkdtemp(prefix="sueca-faults-")
    print(f"The logs are in {folder}", file=sys.stderr)
    mode = Cluster if options.mode == "cluster" else Server
    with (
        PushService(delay=0.3) as service,
        mode(folder, SUECA_PAUSE_SCALE=PAUSE_SCALE, SUECA_TEST_PUSH_SERVICES=service.url) as site,
    ):
        urls = site.urls if isinstance(site, Cluster) else [site.url]
        beside = AlertsAndBackups(site, urls[0], service)
        with Crowd(urls, options.tables, THINK_SECONDS) as crowd:
            started = time.monotonic()
            recoveries = run(site, crowd, beside, options)
            report(recoveries)
            deals = audit(site, crowd)
            print(beside.check())
    print(
        f"\n{len(crowd.players)} players were shown {sum(len(deal.played) for deal in deals)} cards in {len(deals)} "
        f"deals over {time.monotonic() - started:.0f} s: none lost, none twice. Load average {os.getloadavg()[2]:.1f}."
    )
    if late := sum(recovery.card >= RECOVERY_SECONDS for times in recoveries.values() for recovery in times):
        sys.exit(f"After {late} faults, a table took {RECOVERY_SECONDS} s or more to move.")


if __name__ == "__main__":
    main()
