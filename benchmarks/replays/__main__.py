"""Fills a scratch database and times the list. Set SUECA_TEST_POSTGRES to a server's URL to use PostgreSQL."""

import argparse
from statistics import median

from benchmarks.scratch import scratch_database

TARGET_MS = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with scratch_database() as product:
        from .population import populate
        from .timing import time_pages

        timings = sorted(time_pages(populate(options.matches), options.rounds), reverse=True)

    print(f"{product}, {options.matches:,} matches, {len(timings)} addresses")
    for label, times in (
        ("Elapsed", [each.elapsed_ms for each in timings]),
        ("CPU", [each.cpu_ms for each in timings]),
    ):
        print(f"{label}: median {median(times):.1f} ms, slowest {max(times):.1f} ms")
    for each in timings[:5]:
        print(f"{each.elapsed_ms:6.1f} ms ({each.cpu_ms:.1f} of CPU)  {each.address}")
    if timings[0].elapsed_ms >= TARGET_MS:
        raise SystemExit(f"The slowest page misses the target of {TARGET_MS} ms.")


main()
