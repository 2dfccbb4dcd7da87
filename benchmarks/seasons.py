"""Times the pages around a friends' table with a long season. Set SUECA_TEST_POSTGRES to a server's URL to use that."""

import argparse
import time
from datetime import timedelta
from random import Random
from statistics import median

from django.test import Client
from django.utils import timezone

from benchmarks.scratch import scratch_database

LIMIT_MS = 100


def populate(matches: int, people: int) -> tuple[Client, str, int]:
    """Partners are drawn, everyone has changed phones once, and the latest matches are not in the scorebook's copy."""
    from django.contrib.auth.models import User

    from games.models import Match, Participant, Player
    from lobby.models import Handover
    from lobby.tables import invites, noticeboards, scorebook

    lot, now = Random(1), timezone.now()
    phones = [[Player.objects.create(name=f"Primo {number}") for number in range(people)] for _ in range(2)]
    host = phones[1][0]
    host.user = User.objects.create_user("host")
    host.save()
    table_id = invites.create_table_with_invite(host).table_id
    noticeboards.store(table_id, {"day": now.date(), "time": "21:00", "zone": "Europe/Lisbon", "weekly": True})
    for old, new in zip(*phones, strict=True):
        Handover.objects.create(table_id=table_id, giver=old.pk, taker=new.pk)
    uncopied = matches - scorebook.MOST_UNCOPIED
    for numbers in (range(uncopied), range(uncopied, matches)):
        scorebook.renew_copy(table_id)
        rows = Match.objects.bulk_create(
            Match(
                table_id=table_id,
                kind="private",
                ending="won",
                ended_at=now - timedelta(hours=matches - number),
                winner=number % 2,
                score_0=4 - 3 * (number % 2),
                score_1=1 + 3 * (number % 2),
            )
            for number in numbers
        )
        Participant.objects.bulk_create(
            Participant(match=match, seat=seat, player=player, name=player.name, starter=True)
            for number, match in zip(numbers, rows, strict=True)
            for seat, player in enumerate(lot.sample(phones[2 * number // matches], 4))
        )
    client = Client()
    client.force_login(host.user, "django.contrib.auth.backends.ModelBackend")
    return client, table_id, host.pk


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
        pages = ("standings/", "standings/?by=pairs", f"standings/matches/?who={host}&figure=won", "calendar.ics")
        addresses = [*(f"/t/{table_id}/{page}" for page in pages), "/tables/", "/"]
        timings = {address: time_page(client, address) for address in addresses}
    print(f"{product}, {options.matches:,} matches of {options.people} people")
    for address, (elapsed, cpu) in timings.items():
        print(f"{elapsed:6.1f} ms ({cpu:4.1f} of CPU)  {address}")
    if max(elapsed for elapsed, _cpu in timings.values()) >= LIMIT_MS:
        raise SystemExit(f"The slowest page takes over {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
