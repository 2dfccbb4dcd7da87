"""How soon a review shows something, and what reviews cost a card, with and without a greedy visitor."""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from games.bots import Level, choose
from games.records import Record, write_record
from games.rules import PACK, Count, Deal, HouseRules, Match
from tests.clients import Tab, Visitor, is_over
from tests.servers import Server

POLL_SECONDS = 0.4  # as the page does
BETWEEN_CARDS = 0.2
LONGEST_MATCH = 20


def record_of(deals: int, seed: int) -> tuple[str, Deal]:
    """A match among beginners, and its first deal."""
    lot, match = random.Random(seed), Match(HouseRules(deals=deals, count=Count.POINTS))
    for number in range(deals):
        deal = Deal.from_pack(lot.sample(PACK, len(PACK)), number % 4)
        while not deal.is_over:
            deal = deal.play(deal.trick.turn, choose(Level.BEGINNER, deal.view(deal.trick.turn)))
        match = match.add(deal)
    return write_record(Record(match)), match.deals[0]


def read_a_review(reader: Visitor, seed: int) -> tuple[float, float, float]:
    """Seconds until there is a verdict on the reader's last five cards, on all ten, and on the whole deal."""
    text, deal = record_of(1, seed)
    own = [index for index, card in enumerate(deal.played) if card in deal.hands[0]]
    address, marks = reader.post("/replays/import/", text=text).path + "review/", dict[str, float]()
    started = time.monotonic()
    review = reader.post(address, deal=1, seat=1).json()
    while review["state"] == "running":
        time.sleep(POLL_SECONDS)
        review = reader.get(address).json()
        unjudged = set(review["deals"][0]["unjudged"] if review["deals"] else own)
        for name, cards in (("late", own[5:]), ("all", own)):
            if unjudged.isdisjoint(cards):
                marks.setdefault(name, time.monotonic() - started)
    return marks["late"], marks["all"], time.monotonic() - started


def keep_playing(tab: Tab, stop: Event) -> list[float]:
    waits = []
    while not stop.wait(BETWEEN_CARDS):
        view = tab.until(lambda view: view["you"]["legal"] or is_over(view))
        version, started = view["match"]["version"], time.monotonic()
        if is_over(view):
            tab.send("start")
        else:
            tab.send("play", card=view["you"]["legal"][0], version=version)
        tab.until(lambda view, before=version: view["match"]["version"] > before)
        waits += [] if is_over(view) else [1000 * (time.monotonic() - started)]
    return waits


@contextmanager
def timing_cards(tab: Tab, label: str) -> Iterator[None]:
    stop = Event()
    with ThreadPoolExecutor(1) as player:
        playing = player.submit(keep_playing, tab, stop)
        try:
            yield
        finally:
            stop.set()
    waits = playing.result()
    print(f"{label}: {len(waits)} cards took {statistics.median(waits):.0f} ms, and {max(waits):.0f} ms at most")


def time_reviews(reader: Visitor, seeds: range) -> None:
    times = zip(*(read_a_review(reader, seed) for seed in seeds), strict=True)
    for label, seconds in zip(("the last five cards", "all ten", "the whole deal"), times, strict=True):
        print(f"  {label}: {statistics.median(seconds):.1f} s, and {max(seconds):.1f} s at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reviews", type=int, default=9, choices=range(1, 11), help="of one deal, in each setting")
    count = parser.parse_args().reviews
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        reader, greedy, tab = Visitor(server.url), Visitor(server.url), Visitor(server.url).play_bots()
        with timing_cards(tab, "No review"):
            time.sleep(2 * count + 5)
        with timing_cards(tab, "One reader"):
            time_reviews(reader, range(count))
        for seed in range(100, 200):
            replay = greedy.post("/replays/import/", text=record_of(LONGEST_MATCH, seed)[0]).path
            if greedy.post(replay + "review/").status != 200:
                break
        with timing_cards(tab, "With a greedy visitor"):
            time_reviews(reader, range(count))


main()
