"""This process's one subscription to the channel layer, shared by all its sockets."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.layers import get_channel_layer

from games.events import spawn

logger = logging.getLogger(__name__)

Listener = Callable[[dict[str, Any]], Awaitable[None]]
_RETRY_SECONDS = 1


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, list[Listener]] = {}
        self._changed: set[str] = set()
        self._settled = asyncio.Event()
        self._work = asyncio.Event()

    def start(self) -> None:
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

    def _change(self, group: str) -> None:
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
            for listener in list(self._listeners.get(event["group"], ())):
                try:
                    await listener(event)
                except Exception:
                    logger.exception("An event for %s could not be shown", event["group"])


hub = Hub()
