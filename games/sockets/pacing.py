"""Doing something once for any number of requests, and waiting for a table without holding a thread."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from games.runtime.threads import log_failure, spawn
from games.tables.store import TableBusyError

T = TypeVar("T")

_PAUSES = (0.005, 0.01, 0.02, 0.05, 0.1, *[0.25] * 30)  # longer in all than PostgreSQL lets a hung process keep a row


async def when_free(attempt: Callable[[], Awaitable[T]]) -> T:
    for pause in _PAUSES:
        try:
            return await attempt()
        except TableBusyError:
            await asyncio.sleep(pause)
    return await attempt()


class Paced:
    """Runs its work at once when asked, and once more after a rest if it was asked again meanwhile."""

    def __init__(self, work: Callable[[], Awaitable[None]], rest_seconds: float) -> None:
        self._work, self._rest_seconds = work, rest_seconds
        self._wanted = self._running = False

    async def ask(self, _event: dict[str, Any] | None = None) -> None:
        self._wanted = True
        if not self._running:
            self._running = True
            spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._wanted:
                self._wanted = False
                await log_failure(self._work)
                await asyncio.sleep(self._rest_seconds)
        finally:
            self._running = False
