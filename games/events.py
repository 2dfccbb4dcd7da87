"""Events leave on commit, from any thread, and may be lost: whoever listens also checks the database."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction
from django.utils import translation

logger = logging.getLogger(__name__)

EVERYONE = "everyone"
_MOST_UNSENT = 5000  # or events would fill the memory behind a Redis that has hung

_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = threading.Lock()
_running: set["asyncio.Task[Any]"] = set()


def table_group(table_id: str) -> str:
    return f"table.{table_id}"


def spawn(work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
    """Run in the background; the loop itself would not keep the task alive."""
    task = asyncio.get_running_loop().create_task(work)
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


def use_running_loop() -> None:
    """The in-memory layer is not thread-safe, so a web process sends everything from its own loop."""
    global _loop
    _loop = asyncio.get_running_loop()


def _sending_loop() -> asyncio.AbstractEventLoop:
    """Elsewhere one loop lasts for good, because each new loop opens a new Redis connection."""
    global _loop
    with _loop_lock:
        if _loop is None or _loop.is_closed():
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="events", daemon=True).start()
        return _loop


async def _send(group: str, event: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        if len(_running) > _MOST_UNSENT:
            raise asyncio.QueueFull
        await layer.group_send(group, {"group": group, **event})
    except Exception as error:
        logger.warning("An event for %s was lost (%s)", group, type(error).__name__)


def _hand_over(group: str, event: dict[str, Any]) -> None:
    _sending_loop().call_soon_threadsafe(lambda: spawn(_send(group, event)))


def publish(group: str, event: dict[str, Any]) -> None:
    transaction.on_commit(partial(_hand_over, group, event))


def tell(player_id: int | None, message: Callable[[], str]) -> None:
    """Show a notice on each socket of a player, or with None of everyone, in its own language."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = message()
    publish(EVERYONE, {"type": "notice", "player": player_id, "texts": texts})


def recheck(player_id: int) -> None:
    """Make a player's sockets connect again, and so prove anew who they are and what they may do."""
    publish(EVERYONE, {"type": "recheck", "player": player_id})
