"""Players who behave like browsers: they keep playing, send again what got no answer, and reconnect."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

from websockets.exceptions import WebSocketException

from tests.clients import Visitor
from tests.servers import wait_for

PING_SECONDS = 5
RETRY_SECONDS = 1


def cards_of(deal):
    return tuple(card for trick in (*deal["tricks"], deal["trick"]) for card in trick["cards"])


class Player(threading.Thread):
    """It reconnects only to its own web process, so the recovery of each one is tested."""

    def __init__(self, visitor, tab, think_seconds):
        super().__init__(daemon=True)
        self.visitor, self.tab, self.think_seconds = visitor, tab, think_seconds
        self.view, self.seat, self.table_id = tab.view, tab.view["you"]["seat"], tab.view["table"]["id"]
        self.shown = {}  # (match, deal) to the cards that the server has said were played
        self.sent = set()  # (match, deal, card)
        self.playing, self.leaving, self.failure = True, False, None

    @property
    def version(self):
        return self.view["match"]["version"] if self.view["match"] else 0

    def run(self):
        try:
            while not self.leaving:
                with suppress(OSError, WebSocketException):
                    self.tab = self.tab or self.visitor.socket(f"/ws/table/{self.table_id}/")
                    self._converse()
                if self.tab:
                    self.tab.close()
                self.tab = None
                time.sleep(0 if self.leaving else RETRY_SECONDS)
        except Exception as error:
            self.failure = error

    def _converse(self):
        act_at = ping_at = time.monotonic()
        while not self.leaving:
            if time.monotonic() >= ping_at:
                self.tab.send("ping")
                ping_at = time.monotonic() + PING_SECONDS
            if time.monotonic() >= act_at:
                self._act()
                act_at = time.monotonic() + RETRY_SECONDS
            with suppress(TimeoutError):
                version = self.version
                self._note(self.tab.receive(timeout=max(act_at - time.monotonic(), 0)))
                if self.version != version:
                    act_at = time.monotonic() + self.think_seconds

    def _note(self, message):
        self.tab.messages.clear()
        assert message["type"] != "bye", message
        if message["type"] == "view":
            assert message["revision"] >= self.view["revision"], "the table went back in time"
            self.view, match = message, message["match"]
            if match and match["deal"]:
                key, cards = (match["id"], match["deal"]["number"]), cards_of(match["deal"])
                before, self.shown[key] = self.shown.get(key, ()), cards
                assert cards[: len(before)] == before, "a card was taken back"

    def _act(self):
        you, match = self.view["you"], self.view["match"]
        if not self.playing:
            return
        if not match or match["phase"] == "over":
            if you["host"]:
                self.tab.send("start")
        elif self.view["seats"][self.seat]["away"]:
            self.tab.send("back")
        elif you["legal"]:
            self.sent.add((match["id"], match["deal"]["number"], you["legal"][0]))
            self.tab.send("play", card=you["legal"][0], version=match["version"])
        elif match["phase"] == "between" and self.seat not in match["ready"]:
            self.tab.send("ready")


class Crowd:
    """Tables of four, two, three and one person in turn, with bots in the other seats. They play match after match."""

    def __init__(self, urls, tables, think_seconds):
        self._urls, self._table_count, self._think_seconds = urls, tables, think_seconds
        self.tables = {}

    def __enter__(self):
        with ThreadPoolExecutor(4) as pool:
            self.tables = dict(pool.map(self._seat_table, range(self._table_count)))
        for player in self.players:
            player.start()
        wait_for(lambda: all(player.shown for player in self.players), "every table's first deal", seconds=120)
        return self

    def __exit__(self, *_):
        for player in self.players:
            player.leaving = True
        for player in self.players:
            player.join()

    @property
    def players(self):
        return [player for players in self.tables.values() for player in players]

    def have_reached(self, versions, cards_more):
        self.raise_any_failure()
        return all(player.version >= versions[player.table_id] + cards_more for player in self.players)

    def stop_playing(self):
        for player in self.players:
            player.playing = False

    def raise_any_failure(self):
        for player in self.players:
            if player.failure:
                raise player.failure

    def _seat_table(self, number):
        """One table's players are on different web processes, as far as there are any."""
        urls = (self._urls[turn % len(self._urls)] for turn in count(number))
        visitors = [Visitor(next(urls)) for _ in range((4, 2, 3, 1)[number % 4])]
        host = visitors[0].play_friends()
        tabs = [host, *(friend.open_table(host.path).sit(seat) for seat, friend in enumerate(visitors[1:], start=1))]
        players = [Player(visitor, tab, self._think_seconds) for visitor, tab in zip(visitors, tabs, strict=True)]
        return players[0].table_id, players
