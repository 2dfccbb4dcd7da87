"""Fills a scratch database and times the admin. Set SUECA_TEST_POSTGRES to a server's URL to use PostgreSQL."""

import argparse
from statistics import median

from benchmarks.scratch import scratch_database


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with scratch_database() as product:
        from .population import populate
        from .timing import time_bans, time_pages

        populate(options.rows)
        pages = time_pages(options.rounds)

    print(f"{product}, {options.rows:,} rows in each list, {len(pages)} addresses")
    for label, times in (("Elapsed", [page[0] for page in pages]), ("CPU", [page[1] for page in pages])):
        print(f"{label}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")
    for elapsed, cpu, address in pages[:8]:
        print(f"{elapsed:6.0f} ms ({cpu:.0f} of CPU)  {address}")
    bans = time_bans(20)
    print(f"A ban closes the player's socket within: median {median(bans):.0f} ms, slowest {max(bans):.0f} ms")


main()
