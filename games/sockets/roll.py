"""The sockets of this process: their presence is leased, and word for one player finds them here."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Any

from django.contrib.sessions.models import Session
from django.db import Error
from django.utils import timezone

from games import events
from games.codes import new_id
from games.models import Player
from games.tables import presence
from games.threads import in_thread, with_database

from .hub import hub

if TYPE_CHECKING:
    from .base import Socket

logger = logging.getLogger(__name__)

NODE_ID = new_id()
ROUND_SECONDS = 2
_ROUNDS_BETWEEN_RIGHTS_CHECKS = 15

_lease_thread = ThreadPoolExecutor(1, "lease")  # behind a crowd of new sockets, the lease would lapse

sockets: dict[str, "Socket"] = {}  # by the id of their presence
# What makes up for lost events. Each is awaited in every round.
checks: list[Callable[[], Awaitable[None]]] = []


async def start() -> None:
    await guarded(_renew_lease)
    events.spawn(_keep_lease())
    events.spawn(_keep_checking())
    await hub.listen(events.EVERYONE, _deliver)


async def _keep_lease() -> None:
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        await guarded(_renew_lease)


async def _keep_checking() -> None:
    rounds = 0
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        rounds += 1
        for check in (_correct_presence, *checks):
            await guarded(check)
        if rounds % _ROUNDS_BETWEEN_RIGHTS_CHECKS == 0:
            await guarded(_check_rights)


async def guarded(check: Callable[[], Awaitable[None]]) -> None:
    try:
        await check()
    except Error as error:
        logger.warning("The database is down (%s)", type(error).__name__)
    except Exception:
        logger.exception("A check of the sockets failed")


async def _renew_lease() -> None:
    await asyncio.get_running_loop().run_in_executor(_lease_thread, with_database, partial(presence.renew, NODE_ID))


async def _correct_presence() -> None:
    before = {key for key, socket in sockets.items() if socket.admitted}
    stored = await in_thread(presence.stored_sockets, NODE_ID)
    missing = [sockets[key].presence for key in before - stored if key in sockets]
    if missing or stored - sockets.keys():
        await in_thread(presence.correct, missing, stored - sockets.keys())


async def _check_rights() -> None:
    """Signing out and bans are announced at once; this catches an announcement that was lost."""
    known = [(socket, socket.player.pk) for socket in sockets.values() if socket.admitted and socket.player]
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


async def _deliver(event: dict[str, Any]) -> None:
    for socket in list(sockets.values()):
        if event["player"] not in (None, socket.presence.player_id):
            continue
        if event["type"] == "notice":
            await socket.answer({"type": "notice", "message": event["texts"][socket.language]})
        else:
            await socket.ask_to_reconnect()
