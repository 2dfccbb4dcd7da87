"""A table as the load sees it, and the two references' tables."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from msgspec import json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 60


class Table(ABC):
    def __init__(self, url: str, number: int) -> None:
        self.url, self.number = url, number
        self.sockets: dict[int, ClientConnection] = {}
        self._tasks: list[asyncio.Task[None]] = []
        self._news = asyncio.Event()

    @abstractmethod
    async def open(self) -> None:
        """Seat four players."""

    @abstractmethod
    async def play_card(self) -> float:
        """Play one legal card, and return the seconds from sending it until all four have it."""

    @abstractmethod
    async def hear(self, seat: int, text: str) -> None:
        """Take in one message."""

    async def connect(self, seat: int, path: str, *, greeted: bool = False, **headers: str) -> None:
        """With `greeted`, it waits for a first message."""
        if earlier := self.sockets.get(seat):
            earlier.transport.abort()
        self.sockets[seat] = socket = await connect(
            self.url.replace("http", "ws", 1) + path,
            additional_headers=headers,
            compression=None,
            ping_interval=None,
            open_timeout=PATIENCE,
            proxy=None,
        )
        if greeted:
            await self.hear(seat, str(await socket.recv()))
            self._news.set()
        self.in_background(self._listen(seat, socket))

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.append(asyncio.create_task(work))

    def drop(self) -> None:
        """Cut every connection with no goodbye."""
        for task in self._tasks:
            task.cancel()
        for socket in self.sockets.values():
            socket.transport.abort()
        self._tasks, self.sockets = [], {}

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def timed(self, seat: int, text: str, arrived: Callable[[], object]) -> float:
        sent = time.perf_counter()
        await self.sockets[seat].send(text)
        await self.until(arrived)
        return time.perf_counter() - sent

    async def _listen(self, seat: int, socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            async for text in socket:
                await self.hear(seat, str(text))
                self._news.set()


class FanOutTable(Table):
    async def open(self) -> None:
        self._cards, self._heard = 0, [0] * 4
        for seat in range(4):
            await self.connect(seat, f"/{self.number}")

    async def hear(self, seat: int, text: str) -> None:
        self._heard[seat] = json.decode(text)["card"]

    async def play_card(self) -> float:
        self._cards += 1
        return await self.timed(self._cards % 4, str(self._cards), lambda: min(self._heard) == self._cards)


class BoardgameTable(Table):
    """Speaks Socket.IO over a WebSocket, as boardgame.io's own client does."""

    async def open(self) -> None:
        self._states: dict[int, dict[str, Any]] = {}
        for seat in range(4):
            await self.connect(seat, "/socket.io/?EIO=4&transport=websocket")
            await self.until(lambda: len(self._states) == len(self.sockets))

    async def hear(self, seat: int, text: str) -> None:
        if text.startswith("42"):
            event, _match, payload, *_ = json.decode(text.partition(",")[2])
            if event in ("sync", "update"):
                self._states[seat] = payload["state"] if event == "sync" else payload
        elif text.startswith("40"):
            await self.sockets[seat].send(self._event("sync", str(self.number), str(seat), None, 4))
        elif text[0] in "02":
            await self.sockets[seat].send("40/sueca," if text[0] == "0" else "3")

    async def play_card(self) -> float:
        seat = int(self._states[0]["ctx"]["currentPlayer"])
        state = self._states[seat]
        hand, trick, number = state["G"]["players"][str(seat)]["hand"], state["G"]["trick"], state["_stateID"]
        card = next((card for card in hand if trick and card[1] == trick[0][1]), hand[0])
        move = {"type": "MAKE_MOVE", "payload": {"type": "play", "args": [card], "playerID": str(seat)}}
        text = self._event("update", move, number, str(self.number), str(seat))
        return await self.timed(seat, text, lambda: all(seen["_stateID"] > number for seen in self._states.values()))

    @staticmethod
    def _event(*arguments: object) -> str:
        return f"42/sueca,{json.encode(arguments).decode()}"
