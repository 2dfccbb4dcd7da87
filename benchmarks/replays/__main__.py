"""Fills a scratch database and times the list. Set SUECA_TEST_POSTGRES to a server's URL to use PostgreSQL."""

import argparse
import logging
import os
from statistics import median

import django

TARGET_MS = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    logging.disable(logging.INFO)

    from django.db import connection

    from .population import populate
    from .timing import time_pages

    name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        timings = sorted(time_pages(populate(options.matches), options.rounds), reverse=True)
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)

    print(f"{connection.display_name}, {options.matches:,} matches, {len(timings)} addresses")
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
