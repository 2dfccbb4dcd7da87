"""Every combination of the list's filters, as whole requests through Django's test client."""

import time
from collections.abc import Iterator
from itertools import product
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

from django.test import Client

from games.models import Player
from games.replays.listing import bookmark_of
from tests.world import sign_in_guest

from .population import COMMON, NOBODY, OLD, RARE, SPAN, START, UNLISTED


class Timing(NamedTuple):
    elapsed_ms: float
    cpu_ms: float  # this process's, which includes SQLite and leaves out PostgreSQL
    address: str


def addresses() -> Iterator[str]:
    early = (START + SPAN / 20).date()
    choices: list[list[dict[str, object]]] = [
        [{"player": name} if name else {} for name in ("", COMMON, "rit", OLD, UNLISTED, RARE, NOBODY)],
        [{}, {"who": "people"}, {"who": "bots"}],
        [{}, {"sweep": "on"}],
        [{}, {"mine": "on"}],
        [{}, {"since": early, "until": early}, {"since": START.date(), "until": (START + SPAN).date()}],
        [{}, {"before": bookmark_of(START + SPAN / 20, 1)}],  # 95% of the way down
    ]
    for parts in product(*choices):
        yield "/replays/?" + urlencode({name: value for part in parts for name, value in part.items()})


def time_pages(reader: Player, rounds: int) -> list[Timing]:
    """Each address's median. Its rounds are far apart, so that no cache or busy moment serves them all."""
    client = sign_in_guest(Client(headers={"Accept-Encoding": "gzip"}), reader)
    client.get("/replays/")
    samples: dict[str, list[tuple[float, float]]] = {address: [] for address in addresses()}
    for _, address in product(range(rounds), samples):
        elapsed, cpu = time.perf_counter(), time.process_time()
        response = client.get(address)
        samples[address].append((time.perf_counter() - elapsed, time.process_time() - cpu))
        if response.status_code != 200:
            raise SystemExit(f"{address} answered {response.status_code}")
    return [
        Timing(1000 * median(each[0] for each in times), 1000 * median(each[1] for each in times), address)
        for address, times in samples.items()
    ]
