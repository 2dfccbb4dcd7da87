"""What a web process runs beside its requests."""

import asyncio
import threading
from functools import cache

from django.conf import settings

from games import bots
from games.clock import embedded
from games.runtime import events
from games.runtime.threads import spawn
from games.sockets import node
from lobby.notifications import sockets


@cache
def start() -> "asyncio.Task[None]":
    """Start it, once, on the running loop. The task ends when the process is ready to serve."""
    events.use_running_loop()
    return spawn(_start())


async def _start() -> None:
    events.hub.start()
    await node.start()
    await sockets.start()
    if not settings.CLUSTER:
        await embedded.start()
    threading.Thread(target=bots.warm_up, name="warm-up", daemon=True).start()
