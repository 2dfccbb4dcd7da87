"""Our own tables, played as browsers play them: guests, an invite, heartbeats, fair shuffles and rematches."""

import asyncio
import secrets
import time
from contextlib import suppress
from hashlib import sha256
from typing import Any

from msgspec import json
from websockets.exceptions import WebSocketException

from games.tables.duties import AFTER_DEALING, AFTER_TRICK, BOT_PAUSE
from tests.clients import Visitor

from .tables import Table

PING_SECONDS, OPENING_SECONDS = 5, 10
RETRY_SECONDS = (0.2, 0.7, 1.5, *[2.5] * 10)


class FriendsTable(Table):
    people = 4
    retries = 0

    async def open(self) -> None:
        self.views: dict[int, dict[str, Any]] = {}
        self._secrets: dict[int, str] = {}
        self._asked: dict[int, tuple[str, str]] = {}
        await asyncio.to_thread(self._meet)
        await self.reconnect()
        for seat in range(1, self.people):
            await self._send(seat, "sit", seat=seat)
        await self.until(lambda: sum(bool(seat["player"]) for seat in self.views[0]["seats"]) == self.people)

    async def reconnect(self) -> None:
        self.views.clear()
        await asyncio.gather(*(self._connect_seat(seat) for seat in range(self.people)))
        await self.until(lambda: len(self.views) == self.people)

    async def hear(self, seat: int, text: str) -> None:
        view = json.decode(text)
        if view["type"] != "view":
            return
        self.views[seat] = view
        if step := view["you"]["shuffle"]:
            await self._shuffle(seat, step, view["match"]["shuffle"]["server_hash"])

    async def play_card(self) -> float:
        if self.match_is_over or not self.views[0]["match"]:
            await self._send(0, "start")
        await self.until(lambda: self._mover() is not None)
        seat = self._mover() or 0
        version = self.views[seat]["match"]["version"]
        text = json.encode({"type": "play", "card": self.views[seat]["you"]["legal"][0], "version": version}).decode()
        return await self.timed(seat, text, lambda: all(self._version(view) > version for view in self.views.values()))

    @property
    def match_is_over(self) -> bool:
        return bool(self.views[0]["match"]) and self.views[0]["match"]["phase"] == "over"

    def _make_table(self, host: Visitor) -> str:
        return str(host.post("/play/friends/").path)

    def _meet(self) -> None:
        """Each table comes from an address of its own, by way of the benchmark as a trusted proxy."""
        self._address = f"198.18.{self.number // 256}.{self.number % 256}"
        self._visitors = [Visitor(self.url, **{"X-Forwarded-For": self._address}) for _ in range(self.people)]
        path = self._make_table(self._visitors[0])
        for visitor in self._visitors:
            self._socket_path = visitor.post(path).json()["socket"]

    async def _connect_seat(self, seat: int) -> None:
        """As a browser does, it tries again if it is turned away or hears nothing."""
        cookie = f"sessionid={self._visitors[seat].cookies['sessionid']}"
        headers = {"Cookie": cookie, "Origin": self.url, "X-Forwarded-For": self._address}
        for pause in RETRY_SECONDS:
            with suppress(TimeoutError, OSError, WebSocketException):
                async with asyncio.timeout(OPENING_SECONDS):
                    await self.connect(seat, self._socket_path, greeted=True, **headers)
                self.in_background(self._keep_pinging(seat))
                return
            self.retries += 1
            await asyncio.sleep(pause)
        raise TimeoutError("a socket was never let in")

    async def _keep_pinging(self, seat: int) -> None:
        while True:
            heard = self.views.get(seat)
            await asyncio.sleep(PING_SECONDS)
            if self.views.get(seat) is heard:
                await self._send(seat, "ping")

    async def _shuffle(self, seat: int, step: str, server_hash: str) -> None:
        if self._asked.get(seat) == (step, server_hash):
            return
        self._asked[seat] = step, server_hash
        if step == "commit":
            self._secrets[seat] = secrets.token_hex(32)
            await self._send(seat, step, server_hash=server_hash, hash=sha256(self._secrets[seat].encode()).hexdigest())
        else:
            await self._send(seat, step, server_hash=server_hash, secret=self._secrets[seat])

    async def _send(self, sender: int, command: str, **fields: object) -> None:
        await self.sockets[sender].send(json.encode({"type": command, **fields}).decode())

    def _mover(self) -> int | None:
        return next((seat for seat, view in self.views.items() if view["you"]["legal"]), None)

    @staticmethod
    def _version(view: dict[str, Any]) -> int:
        return int(view["match"]["version"]) if view["match"] else 0


class SoloTable(FriendsTable):
    """One person and three club bots."""

    people = 1

    def __init__(self, url: str, number: int) -> None:
        super().__init__(url, number)
        self.lateness: list[float] = []  # of each bot's card, in seconds
        self._last: tuple[int, float] | None = None

    async def hear(self, seat: int, text: str) -> None:
        now = time.perf_counter()
        await super().hear(seat, text)
        match = self.views[0]["match"] if self.views else None
        if not match or not match["deal"] or (self._last and match["version"] == self._last[0]):
            return
        deal = match["deal"]
        trick = deal["trick"] if deal["trick"]["cards"] or not deal["tricks"] else deal["tricks"][-1]
        count = len(trick["cards"])
        if self._last and count and (trick["leader"] + count - 1) % 4:
            lead_in = 0 if count > 1 else AFTER_TRICK if deal["tricks"] else AFTER_DEALING
            self.lateness.append(now - self._last[1] - lead_in - BOT_PAUSE)
        self._last = match["version"], now
        if match["phase"] == "between" and not match["ready"]:
            await self._send(0, "ready")

    async def wait_for_turn(self) -> None:
        await self.until(lambda: self.match_is_over or self._mover() is not None)

    def _make_table(self, host: Visitor) -> str:
        return str(host.post("/play/bots/", level="club").path)
