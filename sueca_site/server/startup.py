"""Daphne, as this site runs it."""

import asyncio
import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne.server import Server

from games.players import limits

from . import background
from .connections import GuardedChannel, GuardedSocket


def _allow_many_sockets() -> None:
    """A shell's usual limit of 1,024 open files would stop the site at about 250 tables."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 65536 if hard < 0 else min(hard, 65536)), hard))


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, announce: Callable[[int], None]) -> None:
        interface = host.replace(":", r"\:")
        super().__init__(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=2048"],
            ping_interval=15,  # of silence, so someone who plays in every trick is seldom asked
            ping_timeout=15,
            websocket_handshake_timeout=15,  # longer than a socket queues
            websocket_max_message_size=0,  # GuardedSocket limits what comes in
            websocket_max_frame_size=limits.SOCKET_FRAME_BYTES,
            ready_callable=self._ready,
        )
        self.failure: str | None = None
        self._announce = announce

    def listen_error(self, failure: Any) -> None:
        """Daphne would log this and exit 0."""
        cause = getattr(failure.value, "socketError", failure.value)
        self.failure = getattr(cause, "strerror", None) or str(cause)
        self.stop()

    def _ready(self) -> None:
        self.http_factory.protocol, self.ws_factory.protocol = GuardedChannel, GuardedSocket
        _allow_many_sockets()
        # With thousands of sockets, full collections are what players would feel.
        gc.freeze()
        gc.set_threshold(20_000, 20, 50)
        sys.setswitchinterval(0.001)  # a card changes threads often, and waits this long each time behind slow work
        self._starting = asyncio.get_event_loop().create_task(self._start())

    async def _start(self) -> None:
        await asyncio.wait([background.start()], timeout=5)
        self._announce(self.listening_addresses[0][1])
