"""What a web process runs beside its requests."""

import asyncio
import threading
from functools import cache

from django.conf import settings

from . import bots, events
from .clock import embedded
from .sockets import roll
from .sockets.hub import hub


@cache
def start() -> "asyncio.Task[None]":
    """Start it, once, on the running loop. The task ends when the process is ready to serve."""
    events.use_running_loop()
    return events.spawn(_start())


async def _start() -> None:
    hub.start()
    await roll.start()
    if not settings.CLUSTER:
        await embedded.start()
    threading.Thread(target=bots.warm_up, name="warm-up", daemon=True).start()
