"""Telling tables who has come and gone. After an outage everyone does both at once, so they share a roll call."""

import asyncio

from games.events import spawn
from games.models import Presence
from games.tables import presence
from games.threads import in_thread


class _RollCall:
    """Gathers names for as long as the call before it is being taken."""

    gathering: "_RollCall | None" = None
    _one_at_a_time = asyncio.Lock()

    def __init__(self) -> None:
        self.arrived: list[Presence] = []
        self.departed: list[Presence] = []
        self.taken = spawn(self._take())

    async def _take(self) -> None:
        async with self._one_at_a_time:
            _RollCall.gathering = None
            await in_thread(presence.take_roll, self.arrived, self.departed)


async def report(socket: Presence, *, arrived: bool) -> None:
    """Returns when the socket's table knows."""
    call = _RollCall.gathering = _RollCall.gathering or _RollCall()
    (call.arrived if arrived else call.departed).append(socket)
    await asyncio.shield(call.taken)
