"""Fills a scratch database and times whole requests. Set SUECA_TEST_POSTGRES to a server's URL to use PostgreSQL."""

import argparse
import time
from statistics import median

from django.test import Client

from benchmarks.scratch import scratch_database

LIMIT_MS = 50
STANDINGS = [f"/daily/?standings={which}" for which in ("day", "week", "friends")]


def time_page(client: Client, address: str, rounds: int) -> tuple[float, float]:
    """Median milliseconds: elapsed, and of this process's CPU, which includes SQLite and leaves out PostgreSQL."""
    samples = []
    for _ in range(rounds + 1):
        elapsed, cpu = time.perf_counter(), time.process_time()
        response = client.get(address)
        samples.append((time.perf_counter() - elapsed, time.process_time() - cpu))
        if response.status_code != 200:
            raise SystemExit(f"{address} answered {response.status_code}")
    return 1000 * median(each[0] for each in samples[1:]), 1000 * median(each[1] for each in samples[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    with scratch_database() as product:
        from .population import populate

        readers = {"a stranger": Client(), "the last in the table": Client()}
        user = populate(options.entries).user
        assert user is not None
        readers["the last in the table"].force_login(user, "django.contrib.auth.backends.ModelBackend")
        pages = [(who, address) for who in readers for address in STANDINGS]
        pages += [("the last in the table", address) for address in ("/form/", "/privacy/")]  # the second for scale
        timings = {(who, address): time_page(readers[who], address, options.rounds) for who, address in pages}

    print(f"{product}, {options.entries:,} entries")
    for (who, address), (elapsed, cpu) in timings.items():
        print(f"{elapsed:6.1f} ms ({cpu:4.1f} of CPU)  {address}, for {who}")
    if max(elapsed for (_, address), (elapsed, _) in timings.items() if address in STANDINGS) >= LIMIT_MS:
        raise SystemExit(f"The slowest table takes over {LIMIT_MS} ms.")


main()
