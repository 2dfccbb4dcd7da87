"""Where a crowd waits. Whoever would wait too long is turned away before any work is done for them."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.urls import is_valid_path
from django.utils.translation import gettext_lazy as _

from games.common.pages import in_every_language
from games.runtime import metrics
from games.runtime.threads import spawn
from games.sockets.consumers import RECONNECT

Application = Callable[..., Awaitable[None]]
Scope = dict[str, Any]

_SILENT_SECONDS, _MOST_HEARD = 3, 20

# Their POSTs check a password, which takes half a second of CPU, or go through all of a player's data.
_SLOW_VIEWS = {
    "login",
    "signup",
    "password-change",
    "password-reset",
    "account-email",
    "account-delete",
    "account-download",
    "admin:login",
    "admin:password_change",
}
# For a large tournament these are seconds of Python, which takes turns with every card in the process.
_SHEET_VIEWS = {"desk-export", "desk-print", "desk-import"}


class Queue:
    def __init__(self, name: str, places: int, patience: float) -> None:
        self._name, self._places, self._patience = name, asyncio.Semaphore(places), patience

    async def take_place(self, patience: float | None = None) -> bool:
        try:
            with metrics.WAITING.labels(self._name).track_inprogress():
                async with asyncio.timeout(patience or self._patience):
                    return await self._places.acquire()
        except TimeoutError:
            metrics.TURNED_AWAY.labels(self._name).inc()
            return False

    def leave(self) -> None:
        self._places.release()


def queued_pages(application: Application) -> Application:
    """Django gives each request a thread and a database connection. A slow client holds no place: Daphne has read
    the whole request by now, and buffers the answer.
    """
    pages, passwords, sheets = Queue("pages", 8, 15), Queue("passwords", 2, 60), Queue("sheets", 1, 60)
    for_reading = {
        "healthz": Queue("checks", 1, 15),
        "sitemap": Queue("sitemap", 1, 15),  # every puzzle in every language: half a second of Python
        **dict.fromkeys(_SHEET_VIEWS, sheets),
    }
    for_posting = for_reading | dict.fromkeys(_SLOW_VIEWS, passwords)

    async def answer(scope: Scope, receive: Any, send: Any) -> None:
        if (scope["path"], scope["query_string"]) == ("/healthz", b"part=web"):
            await application(scope, receive, send)  # needs no database
            return
        queue = (for_posting if scope.get("method") == "POST" else for_reading).get(_view_of(scope), pages)
        if not await queue.take_place():
            await _too_busy(send)
            return
        try:
            await application(scope, receive, send)
        finally:
            queue.leave()

    return answer


def queued_sockets(application: Application) -> Application:
    """A player's socket keeps its place for as long as it stays, since another try would cost another handshake."""
    door = Queue("sockets", 48, 60)

    async def let_in(scope: Scope, receive: Any, send: Any) -> None:
        socket = _WaitingSocket(receive, send)
        has_played = settings.SESSION_COOKIE_NAME in scope["cookies"]
        if not await socket.wait_for(door.take_place(None if has_played else 1)):
            await ask_to_reconnect(socket.send)
            return
        holding = [door]

        def leave() -> None:
            while holding:
                holding.pop().leave()

        try:
            if not socket.gone:
                await application({**scope, "leave_queue": leave}, *socket.as_if_new())
        finally:
            leave()

    return let_in


class _WaitingSocket:
    """A browser gives up on ten seconds of silence, so one that waits is accepted and spoken to meanwhile."""

    def __init__(self, receive: Any, send: Any) -> None:
        self._receive, self._send = receive, send
        self._heard: list[dict[str, Any]] = []
        self._accepted = False

    @property
    def gone(self) -> bool:
        return any(message["type"] == "websocket.disconnect" for message in self._heard)

    async def wait_for(self, place: Coroutine[Any, Any, bool]) -> bool:
        company = spawn(self._keep_company())
        try:
            return await place
        finally:
            company.cancel()

    def as_if_new(self) -> tuple[Any, Any]:
        return (self.receive, self.send) if self._accepted else (self._receive, self._send)

    async def receive(self) -> Any:
        return self._heard.pop(0) if self._heard else await self._receive()

    async def send(self, message: dict[str, Any]) -> None:
        if not (self._accepted and message["type"] == "websocket.accept"):
            await self._send(message)

    async def _keep_company(self) -> None:
        await asyncio.sleep(_SILENT_SECONDS)
        await self.send({"type": "websocket.accept"})
        self._accepted = True
        while not self.gone and len(self._heard) < _MOST_HEARD:
            await self.send({"type": "websocket.send", "text": '{"type":"pong"}'})
            with suppress(TimeoutError):
                async with asyncio.timeout(_SILENT_SECONDS):
                    self._heard.append(await self._receive())


async def ask_to_reconnect(send: Any) -> None:
    await send({"type": "websocket.accept"})  # a failed handshake would make Firefox wait ever longer
    await send({"type": "websocket.close", "code": RECONNECT})


def _view_of(scope: Scope) -> str:
    route = is_valid_path(scope["path"])
    return route.view_name if route else ""


async def _too_busy(send: Any) -> None:
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"10")]
    body = in_every_language(_("The site is very busy. Please try again in a moment."))
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})
