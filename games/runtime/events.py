"""Events leave on commit, from any thread, and reach each web process's hub, which tells its listeners.

A cluster's travel over the channel layer. Any may be lost, so whoever listens also checks the database.
"""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from games.codes import new_id

from .threads import spawn

logger = logging.getLogger(__name__)

NODE_ID = new_id()  # this process
RECHECK = "recheck"
_MOST_UNSENT = 5000  # or events would fill the memory behind a Redis that has hung
_RETRY_SECONDS = 1

Listener = Callable[[dict[str, Any]], Awaitable[None]]

_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = threading.Lock()
_unsent = 0


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def use_running_loop() -> None:
    """A web process sends its events from the loop that its sockets are on."""
    global _loop
    _loop = asyncio.get_running_loop()


def sending_loop() -> asyncio.AbstractEventLoop:
    """A process with no sockets keeps one loop for good, because each new loop opens a new Redis connection."""
    global _loop
    with _loop_lock:
        if _loop is None or _loop.is_closed():
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="events", daemon=True).start()
        return _loop


async def _send(group: str, event: dict[str, Any]) -> None:
    global _unsent
    layer = get_channel_layer()
    assert layer is not None
    _unsent += 1
    try:
        if _unsent > _MOST_UNSENT:
            raise asyncio.QueueFull
        await layer.group_send(group, {"group": group, **event})
    except Exception as error:
        logger.warning("An event for %s was lost (%s)", group, type(error).__name__)
    finally:
        _unsent -= 1


def publish(group: str, event: dict[str, Any]) -> None:
    _on_commit(_send if settings.CLUSTER else hub.deliver, group, event)


def publish_here(group: str, event: dict[str, Any]) -> None:
    """When only this process listens. The event is not serialised, so it may hold any object."""
    _on_commit(hub.deliver, group, event)


def _on_commit(send: Callable[..., Coroutine[Any, Any, None]], group: str, event: dict[str, Any]) -> None:
    transaction.on_commit(lambda: sending_loop().call_soon_threadsafe(lambda: spawn(send(group, event))))


def recheck(player_id: int) -> None:
    """Make a player's sockets connect again, and so prove anew who they are and what they may do."""
    publish(RECHECK, {"type": "recheck", "player": player_id})


class Hub:
    """Takes a group's event from the channel layer once, however many sockets here wait for it."""

    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._changed: set[str] = set()
        self._settled = asyncio.Event()
        self._settled.set()
        self._work = asyncio.Event()

    def start(self) -> None:
        if settings.CLUSTER:
            spawn(self._keep_subscriptions())

    async def listen(self, group: str, listener: Listener) -> None:
        """With Redis down this returns all the same, and the subscription is made when it is back."""
        self._listeners.setdefault(group, []).append(listener)
        if len(self._listeners[group]) == 1:
            self._change(group)
        if not self._settled.is_set():
            await asyncio.wait([waiting := asyncio.create_task(self._settled.wait())], timeout=_RETRY_SECONDS)
            waiting.cancel()

    def stop_listening(self, group: str, listener: Listener) -> None:
        self._listeners[group].remove(listener)
        if not self._listeners[group]:
            del self._listeners[group]
            self._change(group)

    async def deliver(self, group: str, event: dict[str, Any]) -> None:
        for listener in list(self._listeners.get(group, ())):
            try:
                await listener(event)
            except Exception:
                logger.exception("An event for %s could not be shown", group)

    def _change(self, group: str) -> None:
        if settings.CLUSTER:
            self._changed.add(group)
            self._settled.clear()
            self._work.set()

    async def _keep_subscriptions(self) -> None:
        layer: Any = get_channel_layer()
        channel = None
        while await self._work.wait():
            group = self._changed.pop()
            try:
                if channel is None:
                    channel = await layer.new_channel()
                    spawn(self._relay(layer, channel))
                await (layer.group_add if group in self._listeners else layer.group_discard)(group, channel)
            except Exception as error:
                logger.warning("The channel layer is down (%s)", type(error).__name__)
                self._changed.add(group)
                await asyncio.sleep(_RETRY_SECONDS)
            if not self._changed:
                self._work.clear()
                self._settled.set()

    async def _relay(self, layer: Any, channel: str) -> None:
        while True:
            event = await layer.receive(channel)
            await self.deliver(event["group"], event)


hub = Hub()
