"""Times the pages around a friends' table with a long season. Set SUECA_TEST_POSTGRES to a server's URL to use that."""

import argparse
import time
from random import Random
from statistics import median

from django.test import Client
from django.utils import timezone

from benchmarks.scratch import scratch_database

LIMIT_MS = 100


def populate(matches: int, people: int) -> tuple[Client, str, int]:
    """Partners are drawn, and everyone has two rows that were joined."""
    from django.contrib.auth.models import User

    from games.models import Match, Player
    from games.tables.state import Person
    from lobby.models import SeasonResult
    from lobby.tables import invites, noticeboards, owning
    from lobby.tables.members import Family

    lot, now = Random(1), timezone.now()
    phones = [[Player.objects.create(name=f"Primo {number}") for number in range(people)] for _ in range(2)]
    host = phones[0][0]
    host.user = User.objects.create_user("host")
    host.save()
    family = Family(invites.create_table_with_invite(host).table_id)
    table_id = family.table_id
    noticeboards.store(table_id, {"day": now.date(), "time": "21:00", "zone": "Europe/Lisbon", "weekly": True})
    rows = [[family.enrol(Person.of(player)) for player in players] for players in phones]
    for old, new in zip(*rows, strict=True):
        owning.join(old, new)
    played = Match.objects.bulk_create(
        Match(table_id=table_id, kind="private", ending="won", ended_at=now) for _ in range(matches)
    )
    SeasonResult.objects.bulk_create(
        SeasonResult(
            table_id=table_id,
            season=1,
            match=match,
            seats=[member.pk for member in lot.sample(rows[2 * number // matches], 4)],
            winner=number % 2,
            **{f"{name}_{pair}": 4 if pair == number % 2 else 1 for name in ("score", "games") for pair in (0, 1)},
        )
        for number, match in enumerate(played)
    )
    client = Client()
    client.force_login(host.user, "django.contrib.auth.backends.ModelBackend")
    return client, table_id, rows[0][0].pk


def time_page(client: Client, address: str) -> tuple[float, float]:
    """Median milliseconds: elapsed, and of this process's CPU."""
    samples = []
    for _ in range(9):
        elapsed, cpu = time.perf_counter(), time.process_time()
        if (status := client.get(address).status_code) != 200:
            raise SystemExit(f"{address} answered {status}")
        samples.append((time.perf_counter() - elapsed, time.process_time() - cpu))
    return 1000 * median(each[0] for each in samples), 1000 * median(each[1] for each in samples)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--people", type=int, default=12)
    options = parser.parse_args()
    with scratch_database() as product:
        client, table_id, host = populate(options.matches, options.people)
        pages = (
            "standings/",
            "standings/?by=pairs",
            f"standings/matches/?who={host}&figure=won",
            "noticeboard/",
            "calendar.ics",
        )
        addresses = [*(f"/t/{table_id}/{page}" for page in pages), "/tables/", "/"]
        timings = {address: time_page(client, address) for address in addresses}
    print(f"{product}, {options.matches:,} matches of {options.people} people")
    for address, (elapsed, cpu) in timings.items():
        print(f"{elapsed:6.1f} ms ({cpu:4.1f} of CPU)  {address}")
    if max(elapsed for elapsed, _cpu in timings.values()) >= LIMIT_MS:
        raise SystemExit(f"The slowest page takes over {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
