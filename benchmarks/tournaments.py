"""The largest tournament, ranked, opened, called and exported: `python -m benchmarks.tournaments`."""

import json
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from random import Random
from threading import Event
from typing import Any

import psutil

from lobby.tournaments.engine import drawing, entries, state
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.regulation import MAX_ENTRIES
from lobby.tournaments.engine.standings import Ranking, Result
from lobby.tournaments.sheets.grid import as_csv, grids_of
from lobby.tournaments.sheets.results import read_sheet
from lobby.tournaments.sheets.standings import standings_of
from tests.alerts.service import PushService
from tests.clients import Tab, Visitor, is_over
from tests.pages import Form
from tests.servers import Server, wait_for

RUNS, CARDS = 9, 100
_EVERYONE_HAS_OPENED_THEIR_LINK = """
import json, sys
from base64 import urlsafe_b64decode
players = [each for each in Entrant.objects.all() if each.person % 3 < 2]  # without the substitutes
for entrant, phone in zip(players, json.load(sys.stdin)):
    entrant.player = Player.objects.create(name=f"Ana {entrant.person}")
    entrant.save()
    key, secret = (urlsafe_b64decode(phone[name] + "==") for name in ("p256dh", "auth"))
    at = {"endpoint": phone["endpoint"], "service": "test", "language": "pt-pt", "zone": "UTC"}
    entrant.player.devices.create(public_key=key, secret=secret, **at)
"""


def _report(what: str, work: Callable[[], object]) -> None:
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        work()
        times.append(1000 * (time.process_time() - started))
    print(f"{what}: median {statistics.median(times):.0f} ms of CPU, slowest {max(times):.0f} ms")


def _rank() -> str:
    """Returns the tournament, as it is stored."""
    chance, league = Random(1), state.State("League")
    entries.add(league, [state.Entry(name=f"Pair {number}") for number in range(MAX_ENTRIES)], chance)
    drawing.draw(league, chance)
    sheet: list[list[str | int | None]] = [["Round", "Pair A", "Pair B", "Score A", "Score B"]]
    for key, encounter in TournamentProgress(league).by_key.items():
        score = chance.randint(230, 250)  # so that many need their tie-breaks
        league.results[key] = Result(encounter.meeting, (score, 480 - score))
        names = (league.entries[entry].label for entry in encounter.meeting)
        sheet.append([encounter.pairing.round, *names, score, 480 - score])
    stored, saved = state.encode(league), as_csv(sheet).encode()
    read = read_sheet(grids_of(saved))
    _report(f"{len(read.rows)} results ranked", lambda: standings_of(read, Ranking()))
    _report("The same from a stored tournament", lambda: TournamentProgress(state.decode(stored)).standings)
    _report("The same from a CSV file", lambda: standings_of(read_sheet(grids_of(saved)), Ranking()))
    return stored


def _open_a_round(server: Server, service: PushService) -> None:
    organiser = Visitor(server.url)
    pairs = organiser.post("/tournaments/", name="Large", format="all_play_all", venue="online").path
    desk, names = pairs.removesuffix("pairs/"), "\n".join(f"Ana {n} e Rui {n}" for n in range(MAX_ENTRIES))
    shown = organiser.post(f"{pairs}list/", do="read", text=names).text
    organiser.post(f"{pairs}list/", do="save", **Form(shown, "save").fields)
    organiser.post(pairs, do="draw", seen="1")
    key = organiser.post("/alerts/key/").json()["key"]
    phones = [service.phone(key) for _ in range(2 * MAX_ENTRIES)]
    subscriptions = json.dumps([phone.fields for phone in phones])
    server.manage("shell", "--command", _EVERYONE_HAS_OPENED_THEIR_LINK, input=subscriptions, check=True)
    assert server.process is not None
    process = psutil.Process(server.process.pid)
    with closing(sqlite3.connect(server.data_dir / "sueca.sqlite3")) as database:
        seated = "SELECT count(*) FROM games_membership"
        started, used = time.perf_counter(), sum(process.cpu_times()[:2])
        organiser.post(desk, do="call", seen="2")
        wait_for(lambda: database.execute(seated).fetchone()[0] == 2 * MAX_ENTRIES, "the tables to open", 120)
    seconds, cpu = time.perf_counter() - started, sum(process.cpu_times()[:2]) - used
    print(f"{MAX_ENTRIES // 2} tables opened, everyone seated: {seconds:.2f} s, with {cpu:.2f} s of the server's CPU")
    wait_for(lambda: all(phone.received for phone in phones), "every phone to be called", 120)
    last = max(phone.received[0].at for phone in phones) - started
    print(f"{len(phones)} phones called, by a service that takes {service.delay} s to answer: {last:.2f} s")


def _next_turn(tab: Tab) -> Any:
    """Or the end of the match. Bots deal again only when asked."""
    view = tab.until(lambda view: view["you"]["legal"] or view["match"]["phase"] in {"between", "over"})
    if view["match"]["phase"] != "between":
        return view
    tab.send("ready")
    return tab.until(lambda view: view["you"]["legal"])


def _time_cards(server: Server, when: str) -> None:
    player, times = Visitor(server.url), list[float]()
    while len(times) < CARDS:
        tab = player.play_bots()
        while len(times) < CARDS and not is_over(view := _next_turn(tab)):
            time.sleep(0.1)
            started, version = time.perf_counter(), view["match"]["version"]
            tab.play_if_able()
            while tab.next("view")["match"]["version"] == version:
                pass
            times.append(1000 * (time.perf_counter() - started))
        tab.close()
    print(f"A card {when}: median {statistics.median(times):.0f} ms, 95% in {sorted(times)[CARDS * 95 // 100]:.0f} ms")


def _export_beside_cards(server: Server, stored: str) -> None:
    organiser, enough = Visitor(server.url), Event()
    desk = organiser.post("/tournaments/", name="Large", format="all_play_all", venue="hall").path.removesuffix(
        "pairs/"
    )
    with closing(sqlite3.connect(server.data_dir / "sueca.sqlite3")) as database, database:
        database.execute("UPDATE lobby_tournament SET state = ?", [stored])

    def keep_asking() -> None:
        pages = cycle(("export/xlsx/", "print/draw/?round=all"))
        while not enough.is_set():
            assert organiser.get(desk + next(pages)).status == 200

    _time_cards(server, "alone")
    with ThreadPoolExecutor(2) as threads:
        asking = [threads.submit(keep_asking) for _ in range(2)]
        try:
            _time_cards(server, "while two people export and print it without a break")
        finally:
            enough.set()
    for each in asking:
        each.result()


def main() -> None:
    stored = _rank()
    with (
        tempfile.TemporaryDirectory() as folder,
        PushService(delay=0.3) as service,
        Server(folder, SUECA_PAUSE_SCALE="1", SUECA_TEST_PUSH_SERVICES=service.url) as server,
    ):
        _open_a_round(server, service)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        _export_beside_cards(server, stored)


if __name__ == "__main__":
    main()
