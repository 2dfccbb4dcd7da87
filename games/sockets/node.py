"""What a web process does for all its sockets together: its lease, their rights, and making up for lost events."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import Player
from games.runtime import events
from games.runtime.events import NODE_ID
from games.runtime.threads import in_thread, log_failure, run_low_priority, spawn, with_database

from . import presence
from .consumers import open_sockets

ROUND_SECONDS = 2
_ROUNDS_BETWEEN_RIGHTS_CHECKS = 15

_lease_thread = ThreadPoolExecutor(1, "lease")  # behind a crowd of new sockets, the lease would lapse


async def start() -> None:
    await log_failure(_renew_lease)
    spawn(_keep_lease())
    spawn(_keep_checking())
    await events.hub.listen(events.RECHECK, _recheck)


async def _keep_lease() -> None:
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        await log_failure(_renew_lease)


async def _keep_checking() -> None:
    rounds = 0
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        rounds += 1
        for check in (_correct_presence, *{socket.catch_up for socket in open_sockets.values()}):
            await log_failure(check)
        if rounds % _ROUNDS_BETWEEN_RIGHTS_CHECKS == 0:
            await log_failure(_check_rights)


async def _renew_lease() -> None:
    await asyncio.get_running_loop().run_in_executor(_lease_thread, with_database, partial(presence.renew, NODE_ID))


async def _correct_presence() -> None:
    before = {key for key, socket in open_sockets.items() if socket.admitted}
    were_known = open_sockets.keys() | presence.leaving
    stored = await in_thread(presence.stored_sockets, NODE_ID)
    missing = [open_sockets[key].presence for key in before - stored if key in open_sockets]
    stale = stored - open_sockets.keys() - presence.leaving - were_known
    if missing or stale:
        await run_low_priority(presence.correct, missing, stale)


async def _check_rights() -> None:
    """Signing out and bans are announced at once; this catches an announcement that was lost."""
    known = [(socket, socket.player.pk) for socket in open_sockets.values() if socket.admitted and socket.player]
    if known:
        keys, ids = {socket.session_key or "" for socket, _ in known}, {player for _, player in known}
        keys, ids = await in_thread(_still_valid, keys, ids)
        for socket, player in known:
            if socket.session_key not in keys or player not in ids:
                await socket.ask_to_reconnect()


def _still_valid(keys: set[str], ids: set[int]) -> tuple[set[str], set[int]]:
    sessions = Session.objects.filter(pk__in=keys).values_list("pk", flat=True)
    players = Player.objects.filter(pk__in=ids).exclude(banned_until__gt=timezone.now()).values_list("pk", flat=True)
    return set(sessions), set(players)


async def _recheck(event: dict[str, Any]) -> None:
    for socket in list(open_sockets.values()):
        if socket.presence.player_id == event["player"]:
            await socket.ask_to_reconnect()
